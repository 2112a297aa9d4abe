"""Makes voiceprints from the recordings that a table file names."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from agent.games.api import Game
from agent.storage.errors import BadInput


def table_voices(game: Game[Any], prepared: Any, table: Path | None) -> dict[str, bytes]:
    """Each recorded player's print, as a save keeps it."""
    if not (table and (recordings := game.recordings(prepared))):
        return {}
    from agent.audio.speakers import Voiceprints, ways_in  # Most games never need NumPy.
    from agent.importers.sound_file import read_sound

    prints = Voiceprints()
    for place, player, file in recordings:
        path, where = table.parent / file, f"{table}: {place}, voice"
        found = False
        with suppress(OSError, RuntimeError):  # The name is too long, or its ~user unknown.
            found = (path := table.parent / Path(file).expanduser()).is_file()
        if not player:
            raise BadInput(f"{where}: this needs a `player`, whose voice it is.")
        if not found:
            raise BadInput(f"{where}: {path}: there is no such file.")
        try:
            ways = ways_in(read_sound(path))
        except ValueError as fault:
            raise BadInput(f"{where}: {fault}.") from None
        if not ways:
            raise BadInput(f"{where}: {path}: it has no speech in it, or less than a second.")
        for takes in ways:
            prints.enrol(player, takes)
    return {name: prints.stored(name) for name in prints.names}
