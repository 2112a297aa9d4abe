"""Numbered voices, and files with no player or no speech in them."""

import pytest

from agent.app.options import Options
from agent.games.decade.judge.cases import read_cases
from agent.games.decade.judge.claims_file import judge_file
from agent.storage.errors import BadInput
from agent.storage.saves import saves


def outcomes(records):
    return [(each["speaker"], each["outcome"]) for each in records if each["text"]]


@pytest.mark.parametrize("label", ["SPEAKER_01", "Speaker B"])
def test_a_numbered_voice_plays_and_is_shown_by_its_number(replayed, label):
    records, told = replayed(f"{label}: Time to duel with Skill.\n{label}: I rolled three and four.")
    assert (outcomes(records), told) == ([(label, "applied")] * 2, "")


def test_a_numbered_voice_is_a_stranger_if_every_player_is_named(replayed):
    records, told = replayed("Speaker 2: Time to duel with Skill.\nAna: Hello.")
    assert outcomes(records) == [("Speaker 2", "talk"), ("Ana", "talk")]
    assert '"Speaker 2" is not a player' in told


def test_numbered_voices_among_several_players_are_pointed_out_once(replayed):
    _, told = replayed("Speaker 1: Hello.\nSpeaker 2: Hello.", "carnival.toml")
    assert told.count("unknown voices. Replace each with its player's name") == 1


@pytest.mark.parametrize("cue", ["", "00:01.000 --> 00:02.000\n"], ids=["transcript", "captions"])
def test_a_file_with_no_player_is_refused_and_leaves_no_save(replayed, cue):
    with pytest.raises(BadInput, match=r'call\.txt: no player speaks.*"Bob" and "Sue".* has Ana\. Use the same names'):
        replayed(f"{cue}Bob: Hello.\n\n{cue}Sue: Time to duel with Skill.", save="friday")
    assert not saves()


@pytest.mark.parametrize(
    ("words", "message"), [("<v Bob>No way!", "no player speaks in it"), ("Hello.", "names no player and has no move")]
)
def test_captions_of_nothing_but_talk_are_pointed_out(replayed, words, message):
    assert message in replayed(f"00:01.000 --> 00:02.000\n{words}")[1]


def test_times_that_may_be_of_day_are_pointed_out(replayed):
    _, told = replayed("".join(f"[20:0{at}] Ana: My dragon flaps about over the stalls.\n" for at in range(4)))
    assert "20:00 is read as minutes and seconds. If it is the time of day, write 20:00:00." in told


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "it is empty"),
        ("# Mark: Hello.", "every line starts with #"),
        ("[BLANK_AUDIO]", "only names, times, sounds"),
        ("3/3/26, 20:00 - Mark: <Media omitted>", "an app's notices"),
        ("WEBVTT\n", "no cues"),
        ("00:01.000 --> 00:02.000\n[Music]", "only music"),
    ],
)
def test_a_file_with_no_speech_is_refused(read, text, cause):
    with pytest.raises(BadInput, match=rf"call\.txt: nothing is said.*{cause}"):
        read(text)


def test_a_claim_keeps_nothing_that_a_terminal_would_obey(tmp_path):
    scene = r'[{"speaker": "Mark", "text": "\u001b[31mLucky\u0000 you.\u0007"}, {"text": "As  it\twas."}]'
    (tmp_path / "claims").write_text(rf'{{"player": "\u001b[1mMark", "emotion": "Envy", "scene": {scene}}}')
    [case] = read_cases(tmp_path / "claims")
    assert (case.player, [line.text for line in case.scene]) == ("Mark", ["Lucky you.", "As  it\twas."])


def test_a_file_of_no_claims_is_pointed_out(tmp_path, capsys):
    (tmp_path / "claims").write_text("```json\n# None yet.\n```")
    judge_file(tmp_path / "claims", Options(llm="off"))
    assert capsys.readouterr() == ("", f"{tmp_path / 'claims'}: there are no claims in it. Put one on each line.\n")


@pytest.mark.parametrize(("other", "trap"), [("Speaker 2", "refused"), ("Speaker 1", "applied")])
def test_a_numbered_voice_that_has_rolled_for_a_player_makes_no_move_for_another(replayed, other, trap):
    lines = ["Time to duel with Skill.", "I rolled six and six.", "Trap card!"]
    records, _ = replayed("\n".join([f"{other}: Hello.", *(f"Speaker 1: {line}" for line in lines)]), "carnival.toml")
    assert outcomes(records)[-2:] == [("Speaker 1", "applied"), ("Speaker 1", trap)]


def test_a_replay_does_not_say_that_the_microphone_is_on(replayed):
    records, _ = replayed("Mark: Happy New Year!", "lighthouse.toml")
    assert records[0]["said"]
    assert "microphone" not in " ".join(records[0]["said"])
