"""Each game from launch to its end with no screen or keyboard: a real microphone, speaker, Whisper and Piper."""

import asyncio
import re
import secrets
import subprocess

import pytest

from agent.storage.settings import Settings, write_settings
from tests.aloud import aloud
from tests.command import PRACTICE, records
from tests.playing import TRANSCRIPTS
from tests.ui.web.page import opened

pytestmark = [pytest.mark.real, pytest.mark.live]


@pytest.fixture(autouse=True)
def brisk():
    write_settings(Settings(llm="off", pace=1.5))


def ending():
    return records("games")[0]["state"]


def test_a_duel_is_played_from_the_menu_with_the_speaker_feeding_the_microphone():
    with aloud(feedback=True) as table:
        table.listen_for("practice", "campaign")
        table.say("A practice duel.", until="Will you play")
        table.say("Facilitator, yes please.", until="starts in control")
        table.say("Facilitator, where are we?", until="control")
        table.say("Facilitator, call the duel.", until="finishing move")
        table.say("Facilitator, finishing move.", until="Cue ")
        if ending()["waiting"]:  # Drive could improve the roll.
            table.say("Facilitator, I spend no Drive.", until=" wins")
        table.say("Facilitator, slower.", until="more slowly")
        table.say("Facilitator, quit.", until="Goodbye")
        assert table.process.wait(60) == 0
    assert len(ending()["results"]) == 1


def test_decade_is_played_from_the_menu():
    with aloud() as table:
        table.say("Facilitator, learn Decade.", until="first name")
        table.room.wait_until_sound(after=table.room.last_sound)
        table.room.wait_until_quiet(1.5)
        # Any word may be a name, so play goes on with whichever was heard.
        table.say("Facilitator, my name is Robert.", until="Hello, ")
        table.say("Facilitator, open hands.", until="Hands are open")
        table.say("Facilitator, my hand.", until="holds")
        table.listen_for("holds")
        table.say("Facilitator, skip to midnight.", until="whom do you kiss")
        table.say("Facilitator, I kiss nobody.", until="New Year")
        table.say("Facilitator, end the practice.", until="whole year")
        table.say("Facilitator, quit.", until="Goodbye")
        assert table.process.wait(60) == 0
    assert ending()["phase"] == "over"


def test_two_players_enrol_and_are_then_known_by_their_voices(tmp_path):
    talk = (
        "I had porridge with honey this morning, and a rather disappointing sandwich for lunch at the railway station, "
        "followed by two apples, a slice of ginger cake and far too much strong black coffee on the way here."
    )
    pair = (TRANSCRIPTS / "tables" / "lighthouse.toml").read_text().partition('[[players]]\nname = "Linda"')[0]
    (tmp_path / "pair.toml").write_text(pair)
    with aloud("decade", "--table", tmp_path / "pair.toml") as table:
        table.wait_for("Shall I learn your voices")
        table.say("Facilitator, yes please.", until="Jane, may I keep")
        for name, voice, shout in (
            ("Jane", "voice-kristin", "Who ate my sandwich? It had my name on it!"),
            ("Mark", "voice-bryce", "Get that goat out of my kitchen, right now!"),
        ):
            table.say("Facilitator, yes please.", until=f"{name}, in two")
            table.say(talk, until="Shout this", voice=voice)
            table.say(shout, until="Sob this", voice=voice)
            table.say("Facilitator, skip that.", until="in character")
            table.say("Facilitator, same voice.", until=f"Thank you, {name}")
        table.say("Facilitator, I pick up my cards.", until="> Mark:")
    assert [ending()["players"][name]["hand"] for name in ("Jane", "Mark")] == [0, 7]


def test_in_screen_reader_mode_only_what_is_said_with_a_key_or_a_phones_button_counts():
    board = ("--phones", "--address", "127.0.0.1", "--port", 0)
    with aloud("duel", "--table", PRACTICE, "--screen-reader", "--llm", "off", *board, stdin=subprocess.PIPE) as table:
        table.wait_for("starts in control")
        table.speak("Facilitator, call the duel.")
        table.press_enter()
        table.speak("Time to duel with Skill.")
        table.press_enter()
        table.wait_for("dice for Skill")
        asyncio.run(said_while_holding(table, "What a lovely evening for a card game."))
        table.wait_for("> Ana: What a lovely evening")
    assert (ending()["announced"], ending()["waiting"]) == (None, {"who": "Mira", "for": "dice"})


async def said_while_holding(table, words):
    origin, code = re.search(r"(https://\S+)/#(\S+)", "".join(table.printed)).groups()
    async with opened(f"{origin}/#{secrets.token_hex(16)}", code=code) as phone:
        assert not await phone.do("join", name="Ana")
        await phone.send("hold", down=True)
        await asyncio.to_thread(table.speak, words)
        await phone.send("hold", down=False)
