"""The lines of a recording, or of a folder of tracks, as the game's microphones would have given them."""

import sys
from collections.abc import Generator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from agent.app.speaker_seating import SpeakerSeating
from agent.audio.speakers import sample_of
from agent.audio.speakers.changes import Changes
from agent.audio.stt.model_choice import careful_model
from agent.audio.stt.turns import LAPTOP
from agent.audio.stt.whisper import Transcriber
from agent.importers.recording import listen_to_recording
from agent.models.catalogue import ModelUnavailable
from agent.session.players.support import PlayerSupport
from agent.session.session import Session
from agent.storage.entries import Heard
from agent.storage.errors import BadInput
from agent.storage.text import tidy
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
    names = [owner for owner in owners.values() if owner]
    seating = SpeakerSeating(names, notice)

    def speaker_of(track: Path) -> str | None:
        return (owner := owners[track]) and seating.name_of(owner, session, str(track))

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
