"""The pages' menu: whatever can be said and has no button of the moment, as each intent lists itself."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import JsonValue, ValidationError

from agent.dialogue.buttons import Button, Field, Listing, Option
from agent.dialogue.common_intents import SessionRequest
from agent.dialogue.intent import Intent
from agent.dialogue.interpreter import Interpreter
from agent.dialogue.player_requests import PlayerRequest
from agent.dialogue.slots import lists_in
from agent.refusals import Cause
from agent.session.offered_buttons import at_a_page, options_in
from agent.session.session import Session


def listed(session: Session[Any], player: str | None) -> list[Button]:
    if session.history.listening != "on":
        return []
    interpreter = at_a_page(session, player)
    kinds = session.game.kinds(session.state).values()
    own = (button for kind in kinds for listing in kind.listed for button in _entry(interpreter, kind, listing))
    requests = (*SessionRequest.kinds(), *(PlayerRequest.kinds() if session.setting.aloud else ()))
    return [*own, *(_line(listing) for kind in requests for listing in kind.listed)]


def _line(listing: Listing) -> Button:
    """No game has a handler for it, so it goes the way of a typed line."""
    fields = tuple(Field(slot, label) for slot, label in listing.fields.items())
    return Button(listing.label, listing.says, None, fields, look="minor", title=listing.section)


def _entry(interpreter: Interpreter[Any], kind: type[Intent], listing: Listing) -> Iterator[Button]:
    if listing.when and not listing.when(interpreter.transaction()):
        return
    if listing.fields.keys() - kind.model_fields.keys():  # Its words have to be read.
        yield _line(listing)
        return
    intent = kind.model_validate(listing.fixed)
    if not (listing.when or _may_do(interpreter, intent, {})):
        return
    state = interpreter.history.state
    lists = lists_in([phrase for phrase in interpreter.game.phrases(state) if phrase.intent is kind])
    fields = []
    for slot, label in listing.fields.items():
        values = lists.get(slot, "text")
        field = Field(slot, label, least=int(slot not in listing.optional), number=values == "number")
        if values not in ("text", "number"):
            several, options = values.endswith("+"), options_in(interpreter, values.rstrip("+"))
            if not (kind.informs or interpreter.is_secret(intent)):
                options = [it for it in options if _may_do(interpreter, intent, {slot: _given(it, several)})]
            if not options and field.least:
                return
            if not options:
                continue
            field = replace(field, options=tuple(options), most=len(options) if several else None)
        fields.append(field)
    says = listing.says or listing.label + "." * (not listing.label.endswith("?"))
    yield Button(listing.label, says, intent, tuple(fields), look="minor", title=listing.section)


def _given(option: Option, several: bool) -> JsonValue:
    return [option.value] if several else option.value


def _may_do(interpreter: Interpreter[Any], intent: Intent, slots: dict[str, JsonValue]) -> bool:
    """Lacking its other slots is no reason why not."""
    with suppress(ValidationError):
        trial = interpreter.trial(intent.given(slots), answering=True)
        return trial.seems_legal or getattr(trial.refusal, "code", None) in (Cause.INCOMPLETE, Cause.NOT_AN_ANSWER)
    return False
