"""What falls due as the clock runs: the Scene's chime, the glasses, the last minute and the countdown (D35)."""

from collections.abc import Callable, Iterator
from functools import partial

from agent.games.decade import execution, notes
from agent.games.decade.intents import Play
from agent.storage.entries import CHIME
from rules.decade import commands as c
from rules.decade.state import LAST_MINUTE, LAST_SCENE, MIDNIGHT, THE_HOUR
from rules.game import listed

_HALF_PAST = 30
_DUTIES = {40: "glasses", 50: "pour"}


def deadline(tx: Play) -> int | None:
    return min((wait for wait, _ in _coming(tx)), default=None)


def tick(tx: Play) -> None:
    min(_coming(tx), key=lambda each: each[0])[1]()


def _coming(tx: Play) -> Iterator[tuple[int, Callable[[], None]]]:
    """Each thing still to do, with the seconds of play until then. A cue isn't repeated after an undo."""
    view = tx.state.view
    if view.phase not in THE_HOUR or view.toasted:
        return

    def until(seconds: int) -> int:
        return max(0, -(-seconds * view.setup.minutes // 60) - view.played)

    if view.last_minute:
        if view.setup.house_rules.unstoppable_clock:
            yield until(60 * MIDNIGHT), partial(execution.play, tx, c.KeepTime())
        elif (wait := execution.toast_due(tx)) is not None:
            yield wait, partial(execution.play, tx, c.Toast())
        return
    if view.phase == "scene" and view.scene and not tx.has_happened(chime := f"chime/{tx.recall(notes.SCENE_BEGAN)}"):
        yield until(view.scene.ends), partial(_chime, tx, chime)
    for minute, duty in _DUTIES.items():
        if not tx.has_happened(cue := f"{duty}/{view.year}"):
            yield until(60 * minute), partial(_duty, tx, cue, duty)
    if view.phase == "party":  # These wait for a Scene to end.
        if view.minute < LAST_SCENE and not tx.has_happened(cue := f"no_scene_yet/{view.year}"):
            yield until(60 * _HALF_PAST), partial(_name_the_waiting, tx, cue)
        if view.scene or not tx.has_happened(f"no_more_scenes/{view.year}"):
            yield until(60 * LAST_SCENE), partial(_close_scenes, tx)
    yield until(60 * LAST_MINUTE), partial(execution.play, tx, c.KeepTime())


def _chime(tx: Play, cue: str) -> None:
    tx.first_time(cue)
    tx.reply.append(tx.line("scene_time").but(sound=CHIME))


def _duty(tx: Play, cue: str, duty: str) -> None:
    tx.first_time(cue)
    tx.say(duty, host=tx.state.view.host)


def _name_the_waiting(tx: Play, cue: str) -> None:
    tx.first_time(cue)
    view = tx.state.view
    casting = view.scene.guests if view.scene else ()
    if names := [name for name in view.people if not view.players[name].scenes and name not in casting]:
        tx.say("no_scene_yet" if view.minute == _HALF_PAST else "no_scene_still", names=listed(names))


def _close_scenes(tx: Play) -> None:
    if tx.first_time(f"no_more_scenes/{tx.state.view.year}"):
        tx.say("no_more_scenes")
    execution.give(tx, c.KeepTime())
