"""What a game may bring besides its play: a look for its pages, small models, and a test for language models."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agent.llm.language_model import LanguageModel

if TYPE_CHECKING:
    from agent.language.embedding import Embedder


@dataclass(frozen=True)
class Theme:
    """How the board, the phones and the keepsake look. Whatever it leaves out is drawn plainly."""

    templates: Path | None = None
    """A folder, which templates know as `game/`. It may hold any of these:

    - `board.html`, with a block for each region that it draws, and `board.css`;
    - `parts.html`, whose macros the board knows as `own`. One called `face` draws an option of a button;
    - `keepsake.html` and `keepsake.md`, which extend `page.html` and `page.md`, and `keepsake.css`;
    - `symbols.html`, with SVG symbols for both.
    """
    values: Mapping[str, object] = field(default_factory=dict)
    filters: Mapping[str, Callable[..., object]] = field(default_factory=dict)
    remembered: Mapping[str, int] = field(default_factory=dict)
    """Macros of `parts.html` that draw the same thing for page after page, with how many drawings to keep."""


@dataclass(frozen=True)
class OnMeaning:
    """A model that is built on the shared model of meaning, as soon as that has loaded."""

    build: Callable[["Embedder"], object]


@dataclass(frozen=True)
class OnDemand:
    """A model from the catalogue, which is loaded only when the game calls for it through `Setting.fetchers`."""

    name: str
    load: Callable[[Path], object]
    without: str  # what the table is told if it can't be loaded


WantedModels = Mapping[str, OnMeaning | OnDemand]
"""By the key that each will have in `Setting.models`."""

Score = tuple[int, int]
"""Right answers, and out of how many."""


@dataclass(frozen=True)
class JudgingTest:
    grade: Callable[[LanguageModel], Awaitable[Score]]
    shipped: Callable[[str], Score | None]  # as measured before release, for a model in the catalogue


@dataclass(frozen=True)
class ModelTest:
    """What `sparechair doctor` tries a language model on."""

    mode: str
    table: dict[str, Any]
    lines: list[str]  # typed in turn, until the model has had six things to say
    judging: JudgingTest | None = None
