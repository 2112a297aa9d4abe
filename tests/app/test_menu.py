"""`sparechair` with no command."""

import asyncio
from contextlib import closing

import pytest

from agent.app.loop import Loop
from agent.app.menu import choices
from agent.audio.audio import Audio
from agent.cli.app import app
from agent.cli.games import menu_entries
from agent.storage.saves import new_save
from tests.playing import Game


@pytest.fixture
def type_in(monkeypatch):
    """Runs it without sound or models, on these lines and then the end of the input."""
    monkeypatch.setenv("SPARECHAIR_LLM", "off")
    monkeypatch.setattr("agent.app.home_page.prepare", lambda *_: None)
    monkeypatch.setattr("agent.app.sound_check.device_names", lambda _: ())
    monkeypatch.setattr(Audio, "open", lambda *_: None)
    monkeypatch.setattr("agent.app.live_game.start_meaning", lambda _: asyncio.sleep(0))
    monkeypatch.setattr("agent.app.live_game.allow_fetching", lambda _: None)

    def typed(words, *lines):
        monkeypatch.setattr(
            "agent.app.peripherals.read_lines", lambda on_line, on_end: [*map(on_line, lines), on_end()]
        )
        app(words, standalone_mode=False)

    return typed


def test_the_chosen_game_is_put_on_the_board_and_outlasts_the_keyboard(type_in, monkeypatch, capsys):
    waiting = []

    async def run(table, on_fault):
        waiting.extend(table.inbox.get_nowait().text for _ in range(table.inbox.qsize()))

    monkeypatch.setattr(Loop, "run", run)
    type_in(["--web"], "a practice duel", "Mira")
    assert "The board is at http://127.0.0.1" in capsys.readouterr().err
    assert waiting == ["Mira"]


def test_it_ends_with_its_input_if_nothing_was_chosen(type_in, capsys):
    type_in([])
    assert "Nothing chosen" in capsys.readouterr().out


@pytest.mark.parametrize(("answer", "repaired"), [("yes", True), ("no", False), ("", False)])
def test_a_damaged_save_is_offered_and_repaired_only_after_a_yes(type_in, capsys, answer, repaired):
    path = new_save("cup", "")
    Game(path=path).hear("Mira: I summon a crab.").session.journal.close()
    path.write_bytes(damaged := path.read_bytes().replace(b"a crab", b"a crib", 1))
    new_save("rubbish", "").write_bytes(b"rubbish")
    type_in([], "1", answer)
    shown = capsys.readouterr()
    assert "1. Repair cup" in shown.out
    assert "costs about one line of play" in shown.out
    assert "rubbish.sqlite: the save is damaged" in shown.err
    assert (path.read_bytes() != damaged, "Repaired" in shown.err) == (repaired, repaired)


def test_only_games_that_have_more_to_play_are_offered():
    with closing(Game(path=new_save("begun", "")).session.journal):
        pass
    with closing((duel := Game(mode="duel", path=new_save("duel", ""))).session.journal):
        duel.hear("Mira: I summon a crab.", "Call the duel.", "Finishing move.", "I rolled six and four.")
    assert duel.state["phase"] == "over"
    assert [choice.title.split()[1] for choice in choices(menu_entries()) if choice.kind == "resume"] == ["begun"]
