"""The table may choose another address word."""

import asyncio
import re
import sys
from types import SimpleNamespace

import pytest

from agent.app.options import Options
from agent.app.peripherals import Peripherals
from agent.audio.audio import Audio
from agent.games.decade.kit import crib
from agent.games.decade.kit.kit_file import print_kit
from agent.games.registry import GAMES
from agent.language.address import address_word, answer_to, find_address, taught
from agent.session.players.support import PlayerSupport
from agent.session.speech_hints import hint, near_misses
from agent.storage.entries import Heard
from agent.storage.errors import BadInput
from agent.storage.settings import read_settings, settings_path
from tests.app.test_loop import sitting
from tests.dialogue.moments import at
from tests.games.decade.party import newcomers
from tests.session.players.seated import Seated


@pytest.mark.parametrize(
    ("request_", "word"),
    [
        ("Facilitator, answer to Jeeves.", "Jeeves"),
        ("Facilitator, can we call you game master?", "Game Master"),
        ("Change your name to Marvin, Facilitator.", "Marvin"),
        ("Facilitator, from now on answer to Jeeves, please.", "Jeeves"),
        ("Facilitator, we'll call you Jeeves from now on.", "Jeeves"),
        ("Facilitator, answer to J-E-E-V-E-S.", "Jeeves"),
    ],
)
def test_it_answers_to_the_new_word_and_the_old(request_, word):
    table = Seated(game := at("party"))
    assert table.say(request_) == f"I'll answer to {word}, and still to Facilitator."
    for line in (f"{word}, what time is it?", f"What time is it, {word}?", "Facilitator, what time is it?"):
        table.say(line)
        assert (game.outcome, game.session.history.entries[-1].heard.text) == ("answered", line)
    table.say(f"{word}, answer to Facilitator.", f"{word}, what time is it?")
    assert game.outcome == "talk"


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("Raoul", "too like Raoul"),
        ("Lynda", "too like Linda"),
        ("Hal", "too short"),
        ("beautiful", "too often"),
        ("Challenge", "word of the game"),
        ("Confidence", "word of the game"),
        ("Lord High Executioner", "one or two words"),
    ],
)
def test_a_poor_word_is_refused_with_the_reason(word, reason):
    assert reason in (table := Seated(at("party"))).say(f"Facilitator, answer to {word}.")
    assert (table.game.outcome, address_word()) == ("refused", "Facilitator")


def test_misheard_forms_count_and_like_words_do_not():
    answer_to("Jeeves")
    ours = ["Geeves, undo.", "Jeves undo", "Okay Jives, undo.", "I summon a crab! Jeeve's, undo."]
    talk = ["Leaves are falling.", "Gives me the creeps.", "Jeez, that's harsh.", "Jesus, Mark.", "Reeves left early."]
    assert [line for line in (*ours, *talk, "We never had a Jeeves.") if find_address(line)] == ours


def test_whisper_expects_it_and_near_misses_keep_the_word_that_was_said():
    answer_to("Jeeves")
    audio, session = Audio(print), at("party").session
    audio._ears = SimpleNamespace(recogniser=SimpleNamespace())
    audio.expect(hint(session), {}, dictating=False)
    assert {"Jeeves.", "Facilitator."} <= set(audio._recogniser.hint.split())
    for word in ("Jeeves", "Facilitator"):
        assert f"{word}, I stake Envy." in near_misses(session, f"{word}, I stay in V.")


def test_every_line_that_teaches_a_phrase_has_it():
    answer_to("Jeeves")
    lines = {taught(way) for game in GAMES.values() for ways in game.script.values() for way in ways}
    left = [line for line in lines if re.search(r"(?<!the )(?<!your )(?<!as )\bFacilitator", line)]
    assert (left, sum("Jeeves" in line for line in lines) > 40) == ([], True)


def test_it_is_what_is_spoken_shown_and_journalled():
    async def scene():
        async with sitting(game=at("joined")) as room:
            room.hear("Facilitator, answer to Jeeves.", "Jeeves, what can I do?")
            await room.until_shown("Jeeves, start the scene")
            assert room.spoken[-1] == room.shown[-1] == room.game.session.history.entries[-1].said[-1].text
            room.hear("Jeeves, pause the game.", "Jeeves, what can I do?")
            await room.until_shown("Jeeves, resume")
            assert not [line for line in room.shown[1:] if "Facilitator" in line]

    asyncio.run(scene())


def test_it_is_kept_for_later_games_and_their_crib(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    settings_path().write_text('{"llm": "ollama"}')
    controls = Peripherals(Options(typed=True, plain=True)).controls
    PlayerSupport(at("party").session, controls).hear(Heard(text="Facilitator, answer to Wondrous Mammoth"))
    assert (read_settings().address_word, read_settings().llm) == ("Wondrous Mammoth", "ollama")
    answer_to("Facilitator")
    Peripherals(Options(typed=True, plain=True))
    assert address_word() == "Wondrous Mammoth"

    answer_to("Facilitator")
    printed, paragraph = [], crib.Paragraph
    monkeypatch.setattr(crib, "Paragraph", lambda text, style: printed.append(text) or paragraph(text, style))
    for paper in ("a4", "letter"):
        print_kit(tmp_path / f"{paper}.pdf", None, None, 4, paper, save_ink=True)
    assert ("Wondrous Mammoth, " in " ".join(printed), "Facilitator" in " ".join(printed)) == (True, False)


def test_a_variable_sets_it_and_a_bad_one_is_named(monkeypatch):
    monkeypatch.setenv("SPARECHAIR_ADDRESS_WORD", "jeeves")
    Peripherals(Options(typed=True, json=True))
    assert address_word() == "Jeeves"
    monkeypatch.setenv("SPARECHAIR_ADDRESS_WORD", "Al")
    with pytest.raises(BadInput, match=r"SPARECHAIR_ADDRESS_WORD won't do\. Al is too short"):
        Peripherals(Options(typed=True, json=True))


def test_a_player_of_that_name_keeps_it():
    answer_to("Marvin")
    table = Seated(newcomers("Jane", "Mark", "Marvin", "Iris"))
    assert (
        table.say("Marvin, what time is it?") == "Marvin is in this game, so for now I'll answer only to Facilitator."
    )
    assert (table.game.outcome, table.say("Marvin, hello.")) == ("talk", "")
