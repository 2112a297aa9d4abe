"""Which slow work is done ahead of the reply that needs it."""

import asyncio

import pytest

from agent.app.prefetch import Prefetcher, likely_starts
from tests.games.decade.party import Party
from tests.playing import Game


class Endpointer:
    """A judge that only notes which cards it was asked to look into."""

    def __init__(self):
        self.followed = []

    async def follow(self, cases, llm):
        self.followed.append([case.emotion for case in cases])


@pytest.mark.parametrize(("patient", "in_scene"), [(False, 1), (True, 0)])
def test_a_live_table_gets_a_head_start_and_a_script_only_what_is_needed(patient, in_scene):
    party, staked = Party().in_scene(), ["Envy", "Fear", "Anger", "Love"]
    party.session.adjust(models={"claim_judge": (judge := Endpointer())})
    prefetcher = Prefetcher(party.session, None, asyncio.create_task, scripted=patient)

    async def idle():
        for _ in range(2):  # The second look finds that nothing has changed.
            await prefetcher.ready()
            await asyncio.sleep(0)

    asyncio.run(idle())
    assert judge.followed == [staked] * in_scene
    party.hear("Mark: End scene.")
    asyncio.run(idle())
    assert judge.followed == [staked] * (in_scene + 1)


def test_the_reply_to_any_roll_is_got_ready():
    game = Game().hear("Facilitator, time to duel with Skill.")
    ready = [line.text for line in likely_starts(game.session)]
    assert game.hear("I rolled five and two.").reply.entry.said[0].text in ready
