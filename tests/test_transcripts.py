"""The example games are golden tests. To regenerate them: python -m tests.golden"""

import re

import pytest

from tests.golden import needs_a_model, played, transcripts


def tallies(text):
    return re.findall(
        r"Drive: [^.]*|(?:rises to|drops to|is back on) \d+|\w+ wins the Duel", re.sub(r"\n# +", " ", text)
    )


def case(path):
    spots_moves = "--no-offers" not in path.read_text(encoding="utf-8").partition("\n")[0]
    marks = [pytest.mark.real] if spots_moves else [pytest.mark.thorough] * (path.stem == "decade-campaign")
    return pytest.param(path, id=path.stem, marks=marks)


@pytest.mark.parametrize("path", [case(path) for path in transcripts()])
def test_an_example_game_plays_as_written(path):
    written = path.read_text(encoding="utf-8")
    if needs_a_model(path):  # Its words vary from machine to machine; its numbers must not.
        assert tallies(played(path, "--llm", "off")) == tallies(written) != []
    else:
        assert played(path) == written
