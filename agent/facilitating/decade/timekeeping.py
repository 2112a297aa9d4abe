"""What falls due as the clock runs: the Scene's chime, the glasses, the last minute and the countdown (D35)."""

from collections.abc import Callable, Iterator
from functools import partial

from agent.facilitating.decade import playing
from agent.facilitating.decade.playing import Play
from agent.storage.entries import CHIME
from rules.decade import commands as c
from rules.decade.state import LAST_MINUTE, LAST_SCENE, MIDNIGHT, THE_HOUR
from rules.game import listed

_HALF_PAST = 30
_DUTIES = {40: "glasses", 50: "pour"}


def deadline(turn: Play) -> int | None:
    return min((wait for wait, _ in _coming(turn)), default=None)


def tick(turn: Play) -> None:
    min(_coming(turn), key=lambda each: each[0])[1]()


def _coming(turn: Play) -> Iterator[tuple[int, Callable[[], None]]]:
    """Each thing still to do, with the seconds of play until then. A cue isn't repeated after an undo."""
    view = turn.state.view
    if view.phase not in THE_HOUR or view.toasted:
        return

    def until(seconds: int) -> int:
        return max(0, -(-seconds * view.setup.minutes // 60) - view.played)

    if view.last_minute:
        if view.setup.house_rules.unstoppable_clock:
            yield until(60 * MIDNIGHT), partial(playing.play, turn, c.KeepTime())
        elif (wait := playing.toast_due(turn)) is not None:
            yield wait, partial(playing.play, turn, c.Toast())
        return
    if view.phase == "scene" and view.scene and not turn.has_happened(chime := f"chime/{turn.recall('scene_began')}"):
        yield until(view.scene.ends), partial(_chime, turn, chime)
    for minute, duty in _DUTIES.items():
        if not turn.has_happened(cue := f"{duty}/{view.year}"):
            yield until(60 * minute), partial(_duty, turn, cue, duty)
    if view.phase == "party":  # These wait for a Scene to end.
        if view.minute < LAST_SCENE and not turn.has_happened(cue := f"no_scene_yet/{view.year}"):
            yield until(60 * _HALF_PAST), partial(_name_the_waiting, turn, cue)
        if view.scene or not turn.has_happened(f"no_more_scenes/{view.year}"):
            yield until(60 * LAST_SCENE), partial(_close_scenes, turn)
    yield until(60 * LAST_MINUTE), partial(playing.play, turn, c.KeepTime())


def _chime(turn: Play, cue: str) -> None:
    turn.first_time(cue)
    turn.reply.append(turn.line("scene_time").but(sound=CHIME))


def _duty(turn: Play, cue: str, duty: str) -> None:
    turn.first_time(cue)
    turn.say(duty, host=turn.state.view.host)


def _name_the_waiting(turn: Play, cue: str) -> None:
    turn.first_time(cue)
    view = turn.state.view
    casting = view.scene.guests if view.scene else ()
    if names := [name for name in view.people if not view.players[name].scenes and name not in casting]:
        turn.say("no_scene_yet" if view.minute == _HALF_PAST else "no_scene_still", names=listed(names))


def _close_scenes(turn: Play) -> None:
    if turn.first_time(f"no_more_scenes/{turn.state.view.year}"):
        turn.say("no_more_scenes")
    playing.give(turn, c.KeepTime())
