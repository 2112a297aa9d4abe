"""Paper sizes, and which one a user is likely to have."""

import locale
import os
import re
from typing import Literal, NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm

PaperName = Literal["a4", "letter"]

MARGIN = 13 * mm


class Paper(NamedTuple):
    title: str
    width: float
    height: float


PAPERS: dict[PaperName, Paper] = {"a4": Paper("A4", *A4), "letter": Paper("Letter", *LETTER)}

# Windows spells the country out.
LETTER_COUNTRIES = re.compile(r"[_-](US|CA|MX|PH|PR|United States|Canada|Mexico|Philippines|Puerto Rico)\b")


def local_paper() -> PaperName:
    # The variables come first: they say where the user is even when that locale isn't installed.
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), None)
    return "letter" if LETTER_COUNTRIES.search(name or locale.setlocale(locale.LC_CTYPE)) else "a4"
