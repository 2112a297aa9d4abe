"""Finds a table file's faults before anything is asked."""

import mimetypes
from contextlib import suppress
from pathlib import Path
from random import Random

from agent.games.hearts.setup import cast_list, stock
from agent.games.hearts.setup.draft import Draft, DraftCharacter
from agent.games.shared import our_name
from agent.language.dictation import titled
from agent.refusals import Cause
from rules.game import Refused
from rules.hearts.tournament import check_duel, check_link, check_ties

_SOUND_SUFFIXES = {".flac", ".m4a", ".oga", ".ogg", ".wma"}  # Whether the MIME table has them depends on the system.


def checked(draft: Draft, folder: Path, *, practice: bool) -> Draft:
    """The draft with its songs' files found. Raises ValueError, naming the entry at fault."""
    our_name.check_table(draft)
    players = {each.name: each.player or each.name for each in draft.characters if each.name}
    characters = []
    for at, each in enumerate(draft.characters):
        try:
            friends, rivals = ([draft.spelled(name) for name in names or ()] for names in (each.friends, each.rivals))
            if each.name:
                check_ties(each.name, friends, rivals, players)
            if each.name and None not in (each.friends, each.rivals) and not (practice or draft.duels):
                check_link(each.name, friends + rivals, players)
            characters.append(_with_song_file(each, folder))
        except Refused as fault:
            raise ValueError(f"characters, entry {at + 1}: {fault}") from None
    ready = stock.characters()[0]
    complete = tuple(
        each.but(stats=ready.stats, special=ready.special, finisher=ready.finisher) for each in characters if each.name
    )
    for at, duel in enumerate(draft.duels):
        try:
            game = cast_list.begin(draft.but(characters=complete, duels=(duel,)), lambda *_: Random(0), practice=True)
            check_duel(game.setup, game.plan[0])
        except (Refused, ValueError) as fault:
            raise ValueError(f"duels, entry {at + 1}: {fault}") from None
    return draft.but(characters=tuple(characters))


def _with_song_file(character: DraftCharacter, folder: Path) -> DraftCharacter:
    song = character.song or ""
    sound = Path(song).suffix.lower() in _SOUND_SUFFIXES or (mimetypes.guess_type(song)[0] or "").startswith("audio/")
    if sound and not character.song_file:
        character = character.but(song=titled(Path(song).stem.replace("_", " ").replace("-", " ")), song_file=song)
    if not character.song_file:
        return character
    path, found = folder / character.song_file, False
    with suppress(OSError, RuntimeError):  # The name is too long, or its ~user unknown.
        path = (folder / Path(character.song_file).expanduser()).absolute()
        found = path.is_file()
    if not found:
        raise Refused(f"the song's file is missing: {path}", Cause.INVALID)
    return character.but(song=character.song or titled(path.stem), song_file=str(path))
