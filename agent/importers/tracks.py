"""A folder with a recording of each player, named as Craig and Zoom name them."""

import mimetypes
import re
from pathlib import Path

from agent.storage.errors import BadInput

MOST_TRACKS = 16
_SOUND_SUFFIXES = {".flac", ".ogg", ".opus", ".m4a", ".mkv", ".webm", ".wma", ".amr", ".caf"}  # not in every MIME table
_ZOOMS_FOLDER = "Audio Record"
_NUMBERING = re.compile(r"^(?:\d+[-_ .]+|audio_only_?\d*_?|audio(?=.*\d$))|[-_#]?\d+$")


def is_sound(path: Path) -> bool:
    """By its name."""
    kind = mimetypes.guess_type(path.name)[0] or ""
    return kind.startswith(("audio/", "video/")) or path.suffix.lower() in _SOUND_SUFFIXES


def tracks_in(folder: Path) -> dict[Path, str]:
    """Each track, and whose it is. Zoom's mix of them all is left out."""
    try:
        inner = folder / _ZOOMS_FOLDER
        files = sorted((inner if inner.is_dir() else folder).iterdir())
    except OSError as error:
        raise BadInput(f"{folder}: this folder can't be read ({error.strerror}).") from error
    named = {path: speaker_of(path.stem) for path in files if is_sound(path) and not path.name.startswith(".")}
    if not any(named.values()):
        raise BadInput(f"{folder}: there are no tracks in this folder. Name each for its player, as in Mark.wav.")
    tracks = {path: name or "Unknown speaker" for path, name in named.items() if name or path.stem[:5] != "audio"}
    if len(tracks) > MOST_TRACKS:
        raise BadInput(f"{folder}: it has {len(tracks)} tracks, and the limit is {MOST_TRACKS}.")
    return tracks


def speaker_of(stem: str) -> str:
    """
    >>> [speaker_of(stem) for stem in ("2-mark", "1-iris_k_0", "audioMarkJones21804716342", "audio1804716342")]
    ['mark', 'iris k', 'Mark Jones', '']
    """
    name = _NUMBERING.sub("", stem)
    if stem.startswith("audio") and " " not in name:
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.split(r"[_.\s]+", name)).strip()
