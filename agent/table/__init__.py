"""The one loop, and what it is fed."""

from agent.table.inputs import Closed, Enter, Input, Interrupted, Reserve, Spoken, Tapped
from agent.table.loop import Table

__all__ = ["Closed", "Enter", "Input", "Interrupted", "Reserve", "Spoken", "Table", "Tapped"]
