"""The lines of a recording, or of a folder of tracks, as the game's microphones would have given them."""

import sys
from collections.abc import Generator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from agent.audio.speakers import sample_of
from agent.audio.speakers.changes import Changes
from agent.audio.stt.model_choice import careful_model
from agent.audio.stt.turns import LAPTOP
from agent.audio.stt.whisper import Transcriber
from agent.importers.display_names import seating
from agent.importers.recording import listen_to_recording
from agent.models.catalogue import ModelUnavailable
from agent.session.players.support import PlayerSupport
from agent.session.session import Session
from agent.storage.entries import Heard
from agent.storage.errors import BadInput, did_you_mean
from agent.storage.text import harmless, tidy
from agent.ui.inputs import Spoken
from agent.ui.terminal.keyboard import can_redraw
from agent.ui.terminal.progress import ListeningBar, fetch
from agent.ui.terminal.screen import notice


def spoken_lines(
    owners: Mapping[Path, str | None], session: Session[Any], support: PlayerSupport
) -> Generator[Spoken, None, None]:
    """`owners`: whose each file is, or None for one of the whole table."""
    redraw = sys.stderr.isatty() and can_redraw()
    bar, get = ListeningBar(redraw=redraw), partial(fetch, redraw=redraw)
    tracks = {path.name if owner else LAPTOP: path for path, owner in owners.items()}
    names, strangers = {owner for owner in owners.values() if owner}, set[str]()

    def speaker_of(track: Path) -> str | None:
        seats = list(session.game.seats(session.transaction()))
        if not (owner := owners[track]) or (seat := seating(names, seats).seats.get(owner)):
            return owner and seat
        if owner not in strangers and session.game.players(session.state):
            strangers.add(owner)
            advice = did_you_mean(owner, seats)
            notice(harmless(f'{track}: "{owner}" is not a player, so their lines are talk.{advice}'))
        return owner

    for track in owners:
        speaker_of(track)  # A misspelt name is better told of before the wait.
    try:
        transcriber, changes = Transcriber(careful_model(get, notice)), None if names else Changes(get)
        bar(0.0)
        for each in listen_to_recording(
            tracks,
            transcriber,
            lambda: session.game.hint(session.transaction()),
            bar,
            lambda samples: changes.first(samples, support.prints) if changes else None,
        ):
            bar.erase()
            heard = Heard(text=tidy(each.text), speaker=speaker_of(tracks[each.microphone]), source="recording")
            yield Spoken(heard, None if names else sample_of(each.samples), (each.started, each.ended))
            bar.draw()
    except (ValueError, ModelUnavailable) as fault:
        raise BadInput(str(fault)) from None
    finally:
        bar.erase()
