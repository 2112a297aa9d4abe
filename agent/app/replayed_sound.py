"""The lines of a recording, or of a folder of tracks, as the game's microphones would have given them."""

import sys
from collections.abc import Generator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from agent.app.speaker_seating import NothingToPlay, SpeakerSeating
from agent.audio.speakers import sample_of
from agent.audio.speakers.changes import Changes
from agent.audio.stt.model_choice import careful_model
from agent.audio.stt.turns import LAPTOP
from agent.audio.stt.whisper import Transcriber
from agent.importers.distinct_tracks import distinct
from agent.importers.recording import listen_to_recording
from agent.importers.sound_file import Track, is_silent, tracks_of
from agent.importers.tracks import MOST_TRACKS, tracks_in
from agent.models.catalogue import ModelUnavailable
from agent.session.players.support import PlayerSupport
from agent.session.session import Session
from agent.storage.entries import Heard
from agent.storage.errors import BadInput
from agent.storage.text import harmless, tidy
from agent.ui.inputs import Spoken
from agent.ui.terminal.keyboard import can_redraw
from agent.ui.terminal.progress import ListeningBar, fetch
from agent.ui.terminal.screen import notice


class ReplayedSound:
    def __init__(self, path: Path) -> None:
        """Raises `ValueError` if a file can't be read as sound. No model is loaded yet."""
        self._path = path
        self._owners: Mapping[Path, str] = tracks_in(path) if path.is_dir() else {}
        self._tracks = [track for file in self._owners or [path] for track in tracks_of(file)]
        if not self._owners and len(self._tracks) > MOST_TRACKS:
            raise BadInput(f"{path}: it has {len(self._tracks)} tracks, and the limit is {MOST_TRACKS}.")
        if all(map(is_silent, self._tracks)):
            what = "every track is" if self._owners else "it is"
            raise BadInput(f"{path}: there is no speech, because {what} silent. Check that the microphone was on.")
        self._seating = SpeakerSeating(self._owners.values() or [tidy(each.title) for each in self._tracks], notice)

    def lines(self, session: Session[Any], support: PlayerSupport) -> Generator[Spoken, None, None]:
        redraw = sys.stderr.isatty() and can_redraw()
        bar, get = ListeningBar(redraw=redraw), partial(fetch, redraw=redraw)
        try:
            tracks = self._microphones(session)
            transcriber, changes = Transcriber(careful_model(get, notice)), Changes(get) if LAPTOP in tracks else None
            unheard = {track.path for track in tracks.values()}
            bar(0.0)
            for each in listen_to_recording(
                tracks,
                transcriber,
                lambda: session.game.hint(session.transaction()),
                bar,
                lambda samples: changes.first(samples, support.prints) if changes else None,
            ):
                bar.erase()
                unheard.discard(tracks[each.microphone].path)
                speaker = self._speaker_of(tracks[each.microphone], session)
                heard = Heard(text=tidy(each.text), speaker=speaker, source="recording")
                yield Spoken(heard, None if speaker else sample_of(each.samples), (each.started, each.ended))
                bar.draw()
        except (ValueError, ModelUnavailable) as fault:
            raise BadInput(str(fault)) from None
        finally:
            bar.erase()
        for path in sorted(unheard):
            notice(harmless(f"{path}: no speech was found in it. Listen to check that it has the players' voices."))

    def _microphones(self, session: Session[Any]) -> dict[str, Track]:
        """A misspelt name is better told of before the wait."""
        files = [each.path for each in self._tracks]
        named = [
            each
            for each in self._tracks
            if self._seating.seat_of(self._label(each), session) and (not self._owners or files.count(each.path) == 1)
        ]
        tracks = distinct(self._tracks, named=named)
        speakers = [self._speaker_of(each, session) for each in tracks]
        if self._seating.strangers and all(speakers) and not self._seating.has_a_player:
            raise NothingToPlay(self._seating.no_player(self._path, session))
        if speakers == [None]:
            return {LAPTOP: tracks[0]}
        return {f"{each.path.name} {each.number}": each for each in tracks}

    def _label(self, track: Track) -> str:
        return self._owners.get(track.path) or tidy(track.title)

    def _speaker_of(self, track: Track, session: Session[Any]) -> str | None:
        """A track's title, such as "Mic/Aux", counts only if it is a player's name."""
        if self._owners:
            return self._seating.name_of(self._label(track), session, str(track.path))
        return self._seating.seat_of(self._label(track), session)
