"""What a player can mean. Each kind is declared once, as a subclass, and everything else about it follows."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import count
from types import ModuleType
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, get_args, get_type_hints

from pydantic import Field as Options
from pydantic import JsonValue

from agent.dialogue.buttons import Button, Field, Listing, Look
from agent.refusals import Cause, FinalRefusal
from agent.session.transaction import PublicTransaction, Transaction
from prompts import variables
from rules.game import Form, Frozen, OwnWords, listed


@dataclass(frozen=True)
class Unsigned:
    """A number that was said with a minus is refused, and never taken without it."""

    called: str = "That number"


Number = Annotated[int | None, Unsigned()]
Numbers = Annotated[tuple[int, ...], Unsigned()]
FreeWords = Annotated[str | None, OwnWords()]
# Filled by a phrase's `marks`, `exact` and `verbatim`. They hold for one line, so an open question doesn't keep them.
Mark = Annotated[bool, Options(exclude=True)]
Request = Annotated[str, Options(exclude=True)]
Unaddressed = Literal["always", "in reply", "never"]

_declarations = count()


class Intent(Frozen):
    """Its fields are its slots. Those and its name are in the save format, since an open question holds them."""

    means: ClassVar[str]
    """The name that phrases and saves use: the class's own, in snake case."""
    forms: ClassVar[tuple[str, ...]]
    """The kinds of legal command that it gives. By default, the one of its own name."""
    informs: ClassVar[bool] = False  # it asks for information, and changes nothing
    holds_up_play: ClassVar[bool] = False  # the rules stop and wait for it, so it is heard more generously
    open_ended: ClassVar[bool] = False  # more may follow in the same breath, such as another card
    needs: ClassVar[str] = ""  # the slot without which we don't answer at a short pause
    uses_hand: ClassVar[bool] = False  # whether it is legal depends on cards that may be hidden
    for_the_table: ClassVar[bool] = False  # no phone may ask for it
    weighty: ClassVar[bool] = False
    slight: ClassVar[bool] = False  # it costs so little that it needs no confirming, even amid the acting
    assents: ClassVar[bool | None] = None  # it will do as a yes to our question, or as a no
    unaddressed: ClassVar[Unaddressed] = "always"
    """When a question or a request in a player's own words counts without the address word."""
    about_us: ClassVar[bool] = False  # straight after we have spoken, it is for us even amid the acting
    out_of_character: ClassVar[bool] = False  # no character would ask it, so it is for us even amid the acting
    dictates_sentences: ClassVar[bool] = False  # its free words run to the end of their clause, as a name doesn't
    describes_someone: ClassVar[bool] = False  # and these run on through any sentences about "him" or "her"
    keeps_its_line: ClassVar[bool] = False  # in a player's own words too, its phrases' `verbatim` slots are filled
    label: ClassVar[str] = ""  # on its button, if it has one
    says: ClassVar[str] = ""  # the line that the button stands for, if that isn't the label
    look: ClassVar[Look] = "plain"
    listed: ClassVar[tuple[Listing, ...]] = ()  # its entries in the pages' menu
    on_a_page: ClassVar[str] = ""  # if it has neither a button nor an entry: what a page has in its place
    order: ClassVar[int]

    by: str | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.means, cls.order = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower(), next(_declarations)
        cls.forms = vars(cls).get("forms", (cls.means,))

    @classmethod
    def kinds(cls) -> list[type[Self]]:
        """Those that are declared under it, or else itself."""
        return [kind for each in cls.__subclasses__() for kind in each.kinds()] or [cls]

    @classmethod
    def saved(cls, slots: Mapping[str, JsonValue]) -> Self:
        """From a save, where an older release may have left slots that are no longer needed."""
        return cls.model_validate({slot: value for slot, value in slots.items() if slot in cls.model_fields})

    @classmethod
    def asked(cls, tx: PublicTransaction) -> Self | None:
        """What the open question would do, if it is of this kind."""
        question = tx.pending
        kind = question and next((kind for kind in cls.kinds() if kind.means == question.means), None)
        return kind.saved(question.slots) if kind and question else None

    @property
    def slots(self) -> dict[str, JsonValue]:
        """Those that are filled, as JSON."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def given(self, slots: Mapping[str, object]) -> Self:
        """With slots that a phrase, a question or a button names."""
        return self.model_validate({slot: getattr(self, slot) for slot in self.model_fields_set} | dict(slots))

    def is_awaited(self, tx: Transaction[Any], view: Any) -> bool:
        """Whether it is the kind of thing that the speaker is expected to say now."""
        return any(form.kind in self.forms for form in tx.legal)

    def is_told_in(self, line: str) -> bool:
        """Whether the line that was taken for it is also its narration."""
        return False

    def is_plain_enough(self, tx: Transaction[Any]) -> bool:
        """Whether the moment leaves no doubt about a slot that is usually said, and wasn't."""
        return False

    def is_weighty(self, view: Any) -> bool:
        """Whether it is so rare, and so unwelcome by mistake, that only its phrases go unconfirmed."""
        return self.weighty

    @property
    def is_whole(self) -> bool:
        """Whether nothing more could be coming in the same breath."""
        dictating = any(getattr(self, slot) is not None for slot in _marked(type(self), OwnWords))
        return not (self.open_ended or dictating) and (not self.needs or getattr(self, self.needs) is not None)

    @property
    def seats_needed(self) -> tuple[str | None, ...] | None:
        """Whom it acts for, which a phone may do only for its own player. None if it is for the whole table."""
        return None if self.for_the_table else (self.by,)

    def refuse_negatives(self) -> None:
        for slot, unsigned in _marked(type(self), Unsigned).items():
            values = said if isinstance(said := getattr(self, slot), tuple) else (said,)
            if any(isinstance(value, int) and value < 0 for value in values):
                raise FinalRefusal(f"{unsigned.called} can't be negative.", Cause.OUT_OF_RANGE)

    def paraphrase(self, tx: PublicTransaction) -> str:
        """In a few words, to be confirmed: the first of its paraphrases that its slots can fill."""
        values = {slot: self.spoken(getattr(self, slot)) for slot in self.slots}
        ways = tx.setting.script[f"paraphrase.{self.means}"]
        return next(way for way in ways if variables(way) <= values.keys()).format_map(values)

    def spoken(self, value: object) -> str:
        return listed(list(map(str, value))) if isinstance(value, tuple) else str(value)

    @classmethod
    def buttons(cls, tx: Transaction[Any], form: Form) -> Iterator[Button]:
        """For a legal command of one of its `forms`. One with slots to choose overrides this."""
        if cls.label:
            yield cls(by=form.by).button(cls.label, cls.says or f"{cls.label}.", look=cls.look)

    @classmethod
    def foreseen(cls, tx: Transaction[Any], form: Form) -> Iterator[Self]:
        """Its fillings, if one is sure to come next and they are few enough to get every reply ready."""
        return iter(())

    def button(self, label: str, says: str, *fields: Field, look: Look = "plain", hint: str = "") -> Button:
        return Button(label, says, self, fields, look=look, hint=hint)


class Query(Intent):
    informs = True


Marker = TypeVar("Marker")


@cache
def _marked(kind: type[Intent], marker: type[Marker]) -> dict[str, Marker]:
    fields = kind.model_fields.items()
    return {slot: mark for slot, field in fields for mark in field.metadata if isinstance(mark, marker)}


Handler = Callable[[Any, Any, Any], None]
"""Given the transaction, the public view and the intent, and never the line. It may raise Refused or Unclear."""
Handlers = Mapping[type[Intent], Handler]
Function = TypeVar("Function", bound=Callable[..., None])
_handled: dict[object, list[type[Intent]]] = {}


def handler(function: Function) -> Function:
    """Marks a function or a method as the handler of whatever its `intent` is annotated with."""
    annotated = get_type_hints(function)["intent"]
    _handled[function] = [kind for each in get_args(annotated) or [annotated] for kind in each.kinds()]
    return function


def handlers_in(*places: ModuleType | Handler) -> Handlers:
    """In the order in which their intents were declared. For one intent, a later place outranks an earlier."""
    found: dict[type[Intent], Handler] = {}
    for place in places:
        for function in vars(place).values() if isinstance(place, ModuleType) else [place]:
            if callable(function) and not isinstance(function, type):
                found |= dict.fromkeys(_handled.get(getattr(function, "__func__", function), ()), function)
    return dict(sorted(found.items(), key=lambda each: each[0].order))
