"""Lines that come from sound, with the times at which they were said."""

import asyncio
import json

from agent.app.loop import Loop
from agent.audio.audio import Audio
from agent.audio.stt.second_hearing import Rewording
from agent.storage.entries import Heard
from agent.ui.inputs import Reheard, Spoken
from agent.ui.terminal.screen import JsonScreen
from tests.playing import Game


class Ears(Audio):
    def __init__(self):
        super().__init__(print)
        self.again = []

    def hear_again(self, position, text, sound, hint):
        self.again.append(Rewording(position, text, text.upper()))


def spoken(speaker, text, start, end):
    return Spoken(Heard(text=text, speaker=speaker, source="microphone"), None, (start, end), sound=[0.0])


def played(*lines):
    game, ears = Game("lighthouse"), Ears()

    async def play():
        loop = Loop(game.session, JsonScreen(), ears, None, asyncio.Queue(), 60, scripted=False)
        for line in lines:
            await loop.hear(line)
        entries = len(game.session.history.entries)
        loop.inbox.put_nowait(Reheard(ears.again))
        running = asyncio.create_task(loop.run())
        async with asyncio.timeout(20):
            while ears.again and len(game.session.history.entries) == entries:
                await asyncio.sleep(0.01)
        running.cancel()
        await loop.close()

    asyncio.run(play())
    return [moment.text for moment in game.session.history.story if not moment.ours]


def test_each_has_its_times_in_the_json_and_a_second_hearing_adds_no_record(capsys):
    played(
        spoken("Mark", "Lovely teapot.", 1.234, 2.5),
        Heard(text="Typed."),
        spoken("Jane", "Pause the game.", 4, 5),
        spoken("Jane", "Facilitator, resume.", 8, 9),
    )
    records = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(each.get("start"), each.get("end")) for each in records][:4] == [(1.23, 2.5), (None, None), (4, 5), (8, 9)]
    assert not any(each["text"] for each in records[4:])


def test_only_talk_on_the_record_is_heard_again():
    lines = [
        ("Mark", "Lovely teapot."),
        ("Jane", "We all pick up our cards."),
        ("Jane", "Off the record."),
        ("Mark", "My divorce is final."),
        ("Jane", "Facilitator, resume."),
    ]
    assert played(*(spoken(*line, at, at + 0.5) for at, line in enumerate(lines))) == ["LOVELY TEAPOT."]


BEGUN_OFF_THE_RECORD = (
    spoken("Jane", "Off the record.", 1, 2),
    spoken("Jane", "Facilitator, resume.", 8, 9),
    spoken("Mark", "My divorce is final.", 3, 12),
)


def test_a_speech_begun_off_the_record_is_not_kept_though_it_ends_after_resuming():
    assert played(*BEGUN_OFF_THE_RECORD, spoken("Mark", "Lovely teapot.", 13, 14)) == ["LOVELY TEAPOT."]


def test_forgetting_a_speech_that_was_begun_off_the_record_takes_nothing_earlier():
    earlier, forget = spoken("Mark", "Lovely teapot.", 0, 1), spoken("Mark", "Facilitator, forget that.", 13, 14)
    assert played(earlier, *BEGUN_OFF_THE_RECORD, forget) == ["LOVELY TEAPOT."]
