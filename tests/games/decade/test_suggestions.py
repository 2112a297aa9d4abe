import json

import pytest

from agent.games.decade.judge.claim_judge import ClaimJudge
from agent.games.decade.judge.findings import Finding, Judge
from tests.command import records
from tests.games.decade.judge.test_judge import NO_CONTEXT, WISH, read
from tests.games.decade.party import SCENE, Party
from tests.playing import TRANSCRIPTS

ENVIOUS = "It must be lovely, having so much talent. I'd give anything for what you have."


class Literal:
    """Finds an emotion wherever the claimant names it."""

    def find(self, case):
        player, emotion, scene, card, _ = case
        found = [said.text for said in scene if said.speaker == player and emotion.lower() in said.text]
        if not any(said.speaker for said in scene):
            return Finding("unsure", None, "unknown_speakers", 0.5, moments=tuple(said.text for said in scene))
        if len(found) >= card:
            return Finding("keep", found[card - 1], "shown", 1.0)
        return Finding("doubt", None, "one_moment" if found else "nothing", 0.0)


def played(*lines, party=None, **changes):
    party = party or Party(**changes).in_scene()
    party.session.adjust(models={"claim_judge": ClaimJudge(Literal(), None)})
    return party.hear(*lines, "Mark: End scene.")


def test_a_suggestion_quotes_the_scene_and_moves_no_card():
    party = played("Mark: I am sick with envy.").hear(
        "Mark: My fear is that the dip has run out.", "Mark: I claim Envy."
    )
    assert party.said.startswith('Mark claims Envy. I\'d keep it: Lionel said, "I am sick with envy." Agreed?')
    assert party.player("Mark")["kept"] == {}
    assert "Where did we see the Fear? Agreed?" in party.hear("Mark: I claim Fear.").said
    assert party.hear("Jane: Seconded.").state["discard"] == 0
    assert party.hear("Jane: I object.").state["discard"] == 0
    assert party.hear("Linda: Agreed.").player("Mark")["kept"] == {"Envy": 1, "Fear": 1}


def test_a_whole_stake_is_judged_card_by_card_and_a_second_card_needs_a_second_moment():
    party = Party().started().hear("Mark: I stake Envy.", "Mark: I invite Iris and Jane.", "We both join.")
    party.hear("Mark: I stake Envy and Fear.", "Start the scene.")
    party = played("Mark: Such envy.", "Mark: Such fear.", party=party).hear("Mark: I claim them all.")
    assert 'keep Envy: Lionel said, "Such envy." I heard one moment of Envy.' in party.said
    assert 'keep Fear: Lionel said, "Such fear."' in party.said


def test_it_can_be_had_on_request_or_not_at_all():
    party = played("Mark: Such envy.", suggestions="asked")
    assert "I'd keep Envy" in party.hear("Mark: Facilitator, did I show Envy?").said
    assert "keep it:" not in party.hear("Mark: I claim Envy.").said
    assert "keep it:" in party.hear("Facilitator, what do you think?").said
    assert party.hear("Facilitator, suggestions off.", "Facilitator, what do you think?").outcome == "refused"


def test_it_says_when_it_could_not_tell_who_spoke_and_only_once_that_it_heard_nothing():
    assert "couldn't tell who was speaking" in played("Such envy.").hear("Mark: I claim Envy.").said
    party = played()
    assert ["heard nothing" in party.hear(f"Mark: I claim {card}.").said for card in ("Envy", "Fear")] == [True, False]


def test_an_unknown_voice_is_taken_for_whoever_staked_the_emotion_and_that_is_said():
    party = Party().in_scene()
    party.session.adjust(models={"claim_judge": ClaimJudge(Judge(read, NO_CONTEXT), None)})
    party.hear(WISH, "Mark: End scene.", "Mark: I claim Envy.")
    assert f'I\'d keep it: I think it was Lionel who said, "{WISH}"' in party.said


@pytest.mark.parametrize("words", ["X-card.", "Forget that."])
def test_struck_words_are_not_quoted_before_or_after(words):
    party = played("Mark: I envy your wasps.").hear("Mark: I claim Envy.", words, "Facilitator, resume.")
    party.hear("Facilitator, what do you think?")
    assert "wasps" not in str(list(party.session.history.told()))


@pytest.mark.real
def test_the_real_judge_speaks_in_a_game_and_for_a_file(tmp_path):
    opening = ("We all pick up our cards.", "Facilitator, start the party with Mark.", *SCENE, "Start the scene.")
    talk = (f"Mark: {ENVIOUS}", "Iris: Is there any more ice?", "Mark: The buses were late again.", "End scene.")
    (tmp_path / "scene.txt").write_text("\n".join([*opening, *talk, "I claim Envy."]))
    played = records(
        "replay", tmp_path / "scene.txt", "--table", TRANSCRIPTS / "tables" / "lighthouse.toml", "--llm", "off"
    )
    assert played[-1]["said"][1].startswith("I'd keep it: Lionel said")
    scene = [{"speaker": line[:4], "text": line[6:]} for line in talk[:3]]
    claims = [json.dumps({"player": "Mark", "emotion": emotion, "scene": scene}) for emotion in ("Envy", "Shame")]
    (tmp_path / "claims.jsonl").write_text("\n".join(claims))
    kept, doubted = records("judge", tmp_path / "claims.jsonl")
    assert (kept["suggestion"], kept["quote"] in ENVIOUS, doubted["suggestion"]) == ("keep", True, "doubt")
    assert doubted["reason"].endswith("?")
