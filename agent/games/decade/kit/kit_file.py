"""Writes Decade's paper kit to a file."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import cast

from agent.app.sessions import prepare_game
from agent.games.decade.kit.kit import make_kit
from agent.games.decade.kit.paper import PAPERS, PaperName, local_paper
from agent.games.decade.setup.draft import Draft
from agent.language.address import answer_to
from agent.storage.errors import BadInput
from agent.storage.settings import kept_address_word
from agent.ui.terminal.screen import notice
from rules.decade.cards import FEWEST_PLAYERS, MIXES, MOST_PLAYERS, Mix, counted, deck
from rules.decade.state import View

DEFAULT_NAME = "decade-cards"


def print_kit(
    out: Path | None, table: Path | None, mix: str | None, players: int | None, paper: str | None, *, save_ink: bool
) -> None:
    draft: Draft = prepare_game("decade", "cards", table, mix=mix)[1]
    premise = "; ".join(str(part) for _, part in draft.premise if part)
    players = players or len(draft.names) or FEWEST_PLAYERS
    write_cards(
        out, draft.mix or MIXES["classic"], players, draft.names, premise, cast(PaperName | None, paper), save_ink
    )


def kit_pdf(view: View | None, players: int) -> bytes:
    """For a campaign's own table, or else for any with so many players."""
    names = list(view.seated) if view else [""] * players
    if not 1 <= len(names) <= MOST_PLAYERS:
        raise BadInput(f"The kit is for 1 to {MOST_PLAYERS} players.")
    cards = deck(view.setup.copies if view else MIXES["classic"], len(names))
    premise = "; ".join(str(part) for _, part in view.setup.premise if part) if view else ""
    return make_kit(cards, names, premise, PAPERS[local_paper()], False).pdf


def write_cards(
    out: Path | None,
    mix: Mix,
    players: int,
    names: Sequence[str],
    premise: str,
    paper: PaperName | None,
    save_ink: bool,
) -> None:
    """Players beyond the names get a sheet with the name left blank."""
    if not 1 <= players <= MOST_PLAYERS:
        raise BadInput(f"The kit is for 1 to {MOST_PLAYERS} players, not {players}.")
    if len(names) > players:
        raise BadInput(f"There are {len(names)} names for {counted(players, 'player')}.")
    if not (cards := deck(mix, players)):
        raise BadInput("The mix has no cards in it.")
    answer_to(kept_address_word())
    size = PAPERS[paper or local_paper()]
    kit = make_kit(cards, [*names, *[""] * (players - len(names))], premise, size, save_ink)
    path = _save(kit.pdf, out)
    for text in kit.left_blank:
        notice(f'The typeface can\'t print all of "{text}", so the sheet has a blank to write it in.')
    print(
        f"Wrote {path}: a crib, {counted(players, 'character sheet')} and {counted(len(cards))}, "
        f"on {kit.pages} {size.title} pages."
    )


def _save(pdf: bytes, out: Path | None) -> Path:
    numbers = count(2)
    path = out or Path(f"{DEFAULT_NAME}.pdf")
    while True:
        try:
            if out and out.is_dir():
                raise BadInput(f"{out} is a folder. Name a file, such as {out / DEFAULT_NAME}.pdf")
            _create(path, pdf)
        except FileExistsError:
            if out:
                raise BadInput(f"{out} already exists. Choose another name, or delete it first.") from None
            path = Path(f"{DEFAULT_NAME}-{next(numbers)}.pdf")
        except FileNotFoundError:
            raise BadInput(f"Can't write {path}: there is no folder {path.parent}.") from None
        except OSError as fault:
            raise BadInput(f"Can't write {path}: {fault.strerror}.") from None
        else:
            return path


def _create(path: Path, pdf: bytes) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(pdf)
    except OSError:
        path.unlink()  # Half a file would stand in the way of the next try.
        raise
