"""Takes a damaged game back to its last good point."""

import json
from collections.abc import Callable
from pathlib import Path

from agent.app.saves import agreed, look_at
from agent.app.sessions import DamagedSave, readable, saved_session
from agent.session.lasting_topics import carry_over
from agent.storage import management
from agent.storage.database import check_writable
from agent.storage.errors import BadInput
from agent.storage.saves import find_save, program, quoted
from agent.storage.text import harmless
from agent.ui.terminal.keyboard import at_keyboard
from agent.ui.terminal.screen import aside, notice
from prompts import fill, load


def repair(path: Path) -> tuple[Path | None, str]:
    """Where the damaged file is kept, if it was damaged, and what to tell the player."""
    from agent.app.last_good_point import rehearse

    with management.held(path):
        try:
            game, history, _ = look_at(path)
            with readable(path):
                check_writable(path)
                rehearse(game, history, 0)
        except DamagedSave as damaged:
            if not (point := damaged.point):
                raise
            kept = management.replace_damaged(path, point.contents)
        else:
            return None, f'"{path.stem}" is not damaged. Nothing has changed.'
    if point.topics:
        with saved_session(path) as session:
            carry_over(session, point.topics)
    return kept, fill(load("menu")["repair"]["done"], {"name": path.stem, "summary": point.summary, "aside": kept})


def repair_game(name: str, as_json: bool) -> None:
    kept, done = repair(path := find_save(name))
    if as_json:
        aside(harmless(done))
        print(json.dumps({"name": path.stem, "damaged": kept and str(kept)}))
    else:
        print(f"{harmless(done)}\nTo go on: {program()} resume {quoted(path.stem)}")


def offering_repair(command: Callable[[], None]) -> None:
    """At a terminal, a command that meets a damaged save asks, and is run again after a yes."""
    try:
        command()
    except DamagedSave as damaged:
        if not (damaged.point and at_keyboard()):
            raise
        if not agreed(f"{damaged.path}: {damaged.offer}\n{load('menu')['repair']['question']}"):
            raise BadInput(f"Nothing has changed. {damaged.command}") from None
        notice(harmless(repair(damaged.path)[1]))
        command()
