"""Facts on character sheets, as text: overhearing them, wording them and comparing them. No model is used.

These names are the whole interface. The parser behind them is private, which an import contract enforces.
"""

from agent.games.decade.facts.contradictions import contradicted, repeats
from agent.games.decade.facts.extraction import overheard
from agent.games.decade.facts.sheet_wording import bare, name_in, sentence, tidied

__all__ = ["bare", "contradicted", "name_in", "overheard", "repeats", "sentence", "tidied"]
