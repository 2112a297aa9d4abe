"""Reads the PDF back, with a library other than the one that wrote it."""

import errno
import locale
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pytest
from pypdfium2 import PdfDocument, PdfPage
from reportlab.lib.colors import Color

from agent.games.decade.kit.colours import PALETTES, WHITE
from agent.games.decade.kit.kit import Kit, make_kit
from agent.games.decade.kit.kit_file import write_cards
from agent.games.decade.kit.paper import PAPERS, PaperName, local_paper
from agent.storage.errors import BadInput
from prompts import load
from rules.decade.cards import FACES, MIXES, Emotion, Mix

MM = 72 / 25.4
TINY = {Emotion.PITY: 1}


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def write(
    out: Path | None = None, mix: Mix = TINY, players: int = 1, names: Sequence[str] = (), premise: str = ""
) -> None:
    write_cards(out, mix, players, names, premise, "a4", save_ink=False)


def written() -> list[str]:
    return [text(page) for page in PdfDocument(Path("decade-cards.pdf").read_bytes())]


def text(page: PdfPage) -> str:
    return " ".join(page.get_textpage().get_text_range().split())


def cards_on(pages: list[str]) -> Counter[Emotion]:
    """Each card names its colour once."""
    words = Counter(" ".join(pages).split())
    return +Counter({emotion: words[face.colour.upper()] for emotion, face in FACES.items()})


def sampler(paper: PaperName = "a4", save_ink: bool = False) -> Kit:
    """A crib, a sheet, and one of each card."""
    return make_kit(tuple(Emotion), ["Iris"], "", PAPERS[paper], save_ink)


def ink(page: PdfPage, scale: float = 0.5) -> np.ndarray:
    return 1 - page.render(scale=scale, grayscale=True).to_numpy().squeeze() / 255


@pytest.fixture(scope="module")
def samplers() -> dict[PaperName, Kit]:
    return {paper: sampler(paper) for paper in PAPERS}


@pytest.fixture
def ready_made(samplers: dict[PaperName, Kit], monkeypatch: pytest.MonkeyPatch) -> None:
    """Saves the time of drawing, where only the file matters."""
    monkeypatch.setattr("agent.games.decade.kit.kit_file.make_kit", lambda *_: samplers["a4"])


def test_D2_the_kit_is_a_crib_a_sheet_for_each_player_and_the_deck(capsys):
    write(mix=MIXES["classic"], players=4, names=["Jane", "Mark"], premise="Art-school graduates, from 1996")
    crib, *rest = written()
    sheets, cards = rest[:4], rest[4:]
    assert "Jessica Hammer" in crib
    assert [sheet.split("Player")[1].split("Character")[0].strip() for sheet in sheets] == ["Jane", "Mark", "", ""]
    assert all("Art-school graduates, from 1996" in sheet and "Ten" in sheet for sheet in sheets)
    assert cards_on(cards) == dict.fromkeys(Emotion, 8)
    assert len(cards) == 8
    assert capsys.readouterr() == (
        "Wrote decade-cards.pdf: a crib, 4 character sheets and 96 cards, on 13 A4 pages.\n",
        "",
    )


@pytest.mark.parametrize(
    ("mix", "players", "sets", "total"),
    [
        ("beginner", 2, 4, 76),
        pytest.param("friendship", 5, 5, 90, marks=pytest.mark.real),
        pytest.param("backstabbing", 8, 8, 160, marks=pytest.mark.real),
    ],
)
def test_the_cards_follow_the_mix_and_the_players(mix, players, sets, total):
    write(mix=MIXES[mix], players=players)
    cards = cards_on(written()[1 + players :])
    assert cards == {emotion: copies * sets for emotion, copies in MIXES[mix].items() if copies}
    assert cards.total() == total


def test_a_card_has_its_name_on_four_edges_its_sense_and_its_opposite(samplers):
    page = text(PdfDocument(samplers["a4"].pdf)[2]).replace("’", "'")
    words = Counter(page.split())
    for emotion, face in FACES.items():
        assert (words[emotion.upper()], words[emotion]) == (2, 3)  # The third is on its opposite's card.
        assert face.sense in page
        assert f"opposite of {face.opposite}" in page


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (216, 279))])
def test_the_crib_is_one_page_and_every_page_suits_the_printer(samplers, paper, size):
    pages = list(PdfDocument(samplers[paper].pdf))
    assert len(pages) == samplers[paper].pages == 3
    crib = text(pages[0])
    for step in load("decade/crib")["crib"]["steps"]:
        assert all(words in crib for words in (step["title"], step["rules"].replace("*", ""), *step["say"]))
    for page in pages:
        assert tuple(round(side / MM) for side in page.get_size()) == size
        marks, edge = ink(page) > 0, round(5 * MM * 0.5)  # Home printers can't reach the outer 5 mm.
        assert marks[edge:-edge, edge:-edge].sum() == marks.sum()


def test_cut_marks_are_a_card_apart(samplers):
    marks = ink(PdfDocument(samplers["a4"].pdf)[2], scale=1) > 0.05
    across, down = marks[round(26 * MM)], marks[:, round(8 * MM)]
    for margin, gaps in ((across, [47] * 4), (down, [80] * 3)):
        starts = np.flatnonzero(margin[1:] & ~margin[:-1])
        assert list(np.diff(starts) / MM) == pytest.approx(gaps, abs=0.5)


def test_saving_ink_uses_about_a_third_and_loses_no_words(samplers):
    full, saving = PdfDocument(samplers["a4"].pdf)[2], PdfDocument(sampler(save_ink=True).pdf)[2]
    assert ink(saving, 1.5).sum() < 0.4 * ink(full, 1.5).sum()  # Any coarser, and hairlines count as thick.
    assert text(saving) == text(full)


def test_lettering_has_the_contrast_that_wcag_asks_for():
    def light(colour: Color) -> float:
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.rgb()]
        return 0.05 + float(np.dot(linear, (0.2126, 0.7152, 0.0722)))

    for palette in PALETTES.values():
        for pair in ((palette.fill, palette.lettering), (palette.deep, WHITE)):
            assert max(map(light, pair)) / min(map(light, pair)) >= 4.5


def test_the_same_input_gives_the_same_bytes(samplers):
    assert sampler().pdf == samplers["a4"].pdf


def test_a_name_is_printed_whole_or_left_blank_with_a_notice(capsys):
    write(players=3, names=["Zoe\u0308 Łucja Nguyễn", "Дарья <b> Σοφία", "美咲 Ito"], premise="ليلى")
    sheets = written()[1:4]
    assert "Player Zoë Łucja Nguyễn Character" in sheets[0]
    assert "Player Дарья <b> Σοφία Character" in sheets[1]
    assert "Player Character Premise Year" in sheets[2]
    notices = capsys.readouterr().err.splitlines()
    assert [line.split('"')[1] for line in notices] == ["美咲 Ito", "ليلى"]


def test_a_long_name_and_premise_are_cut_short():
    write(names=["Maximiliana " * 9], premise="old friends " * 60)
    assert written()[1].count("…") == 2


def test_an_existing_file_is_never_overwritten(ready_made):
    mine = Path("decade-cards.pdf")
    mine.write_text("mine")
    write()
    with pytest.raises(BadInput, match="already exists"):
        write(mine)
    assert mine.read_text() == "mine"
    assert Path("decade-cards-2.pdf").read_bytes().startswith(b"%PDF")


def test_a_place_that_cannot_be_written_is_named(ready_made, monkeypatch):
    with pytest.raises(BadInput, match="there is no folder nowhere"):
        write(Path("nowhere/kit.pdf"))
    with pytest.raises(BadInput, match="is a folder"):
        write(Path())

    def refuse(*_: object) -> None:
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr("agent.games.decade.kit.kit_file._create", refuse)
    with pytest.raises(BadInput, match=r"Can't write decade-cards\.pdf: Permission denied"):
        write()


@pytest.mark.parametrize(
    ("given", "cause"),
    [({"players": 0}, "1 to 8"), ({"players": 9}, "1 to 8"), ({"names": "AB"}, "2 names"), ({"mix": {}}, "no cards")],
)
def test_a_kit_that_makes_no_sense_is_refused(given, cause):
    with pytest.raises(BadInput, match=cause):
        write(**given)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("variables", "system", "paper"),
    [
        ({"LANG": "en_US.UTF-8"}, "C", "letter"),
        ({"LANG": "fr_CA"}, "C", "letter"),
        ({"LANG": "ca_ES.UTF-8"}, "C", "a4"),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "de_DE.UTF-8"}, "C", "a4"),
        ({}, "English_United States.1252", "letter"),
        ({}, "English_United Kingdom.1252", "a4"),
        ({}, "C", "a4"),
    ],
)
def test_the_paper_follows_the_locale(monkeypatch, variables, system, paper):
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr(locale, "setlocale", lambda _: system)
    assert local_paper() == paper
