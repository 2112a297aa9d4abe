"""The whole interview as one form, drawn from its questions' fields and read back as a table file would be."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from agent.dialogue.buttons import Field
from agent.importers.table_file import validated
from agent.refusals import Cause
from rules.game import Frozen, Refused

Draft = TypeVar("Draft", bound=Frozen)
Table = dict[str, Any]
"""A table file's contents."""


@dataclass(frozen=True)
class FieldGroup:
    """With `rows`, its fields come once for each seat, whose number is put for `{seat}` in its title and labels."""

    title: str
    questions: Sequence[str]
    into: str = ""  # the heading that a table file has them under
    rows: int = 0

    def draw(self, fields: Sequence[Field]) -> Iterator[Field]:
        if not self.rows:
            yield from (replace(field, group=self.title) for field in fields)
        for seat in range(self.rows):
            for field in fields:
                label, title = (each.format(seat=seat + 1) for each in (field.label, self.title))
                yield replace(field, slot=f"{field.slot}{seat}", label=label, group=title)

    def read(self, fields: Sequence[Field], answers: Mapping[str, Any], table: Table) -> Table:
        """Its part of the table. Blank fields and rows are left out."""

        def row(seat: object = "") -> Table:
            given = {field.slot: answers.get(f"{field.slot}{seat}", "") for field in fields}
            return {slot: value for slot, value in given.items() if value != ""}

        if self.rows:
            return {self.into: [each for each in map(row, range(self.rows)) if each]}
        return {self.into: table.get(self.into, {}) | row()} if self.into else row()


@dataclass(frozen=True)
class Layout:
    sections: Sequence[FieldGroup]
    label: str = "Start the game"
    hint: str = ""


def drafted(kind: type[Draft], table: Table) -> Draft:
    try:
        return validated(kind, table)
    except ValueError as fault:
        raise Refused(str(fault), Cause.INVALID) from None
