"""What a line in a player's own words may mean at this moment, and how likely each meaning then is."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Generic, Literal, NamedTuple

from pydantic import JsonValue

from agent.dialogue import guesses
from agent.dialogue.common_intents import Either, Rule
from agent.dialogue.intent import Intent
from agent.dialogue.interpreter import Interpreter, Response
from agent.dialogue.senses import Manner
from agent.dialogue.slots import Filled, filled, sole_value
from agent.games.shared import answers
from agent.games.shared.story.intents import StoryQuery, StoryRequest
from agent.language import dictation
from agent.language.examples import Label
from agent.language.hedges import is_negated
from agent.language.sense import Sense
from rules.game import Form, State

Standing = Literal["talk", "other", "question", "awaited", "legal", "refused", "untimely"]
"""`refused` has its moment, but can't be done as it was put. `other` is nothing that a game sees to."""

_LOOKED_AT, _TRIED, _WORTH_TRYING = 24, 8, 0.002
_SURE_POLARITY, _WORTH_TELLING = 0.9, 0.25


class ByManner(NamedTuple):
    overheard: float
    acting: float
    addressed: float

    def at(self, manner: Manner) -> float:
        return self[self._fields.index(manner)]


# How much commoner each is at the table than among the examples.
_WEIGHTS: dict[Standing, ByManner] = {
    "talk": ByManner(1.0, 1.0, 0.05),
    "other": ByManner(1.0, 1.0, 0.5),
    "question": ByManner(0.5, 0.5, 1.0),
    "awaited": ByManner(4.0, 1.0, 2.0),
    "legal": ByManner(0.2, 0.2, 1.2),
    "refused": ByManner(0.5, 0.2, 0.3),
    "untimely": ByManner(0.02, 0.3, 0.05),
}
_ANSWERING = 8.0  # from the player whom we have just asked
_TOPICAL = 2.0  # a rule of the part of the game that is being played
_DENIED = 0.1  # its phrase was heard, but only asked about, supposed or denied


@dataclass(frozen=True)
class Option(Generic[State]):
    means: str
    chance: float
    standing: Standing
    response: Response[State] | None = None
    certain: bool = True  # its slots were plainly filled
    answers: bool = False  # the open question

    @property
    def is_legal(self) -> bool:
        return self.standing in ("awaited", "legal")

    @property
    def effect(self) -> object:
        """The same for two ways to say one thing, such as "yes" and "I join"."""
        if not self.response:
            return self.means
        tx = self.response.tx
        acts = self.is_legal and (tx.commands or tx.outcome == "asked")
        return repr((tx.commands, tx.question)) if acts else self.response.intent


def options(interpreter: Interpreter[State]) -> list[Option[State]]:
    """Likeliest first. Whether something is legal is judged as the table would, so no hand is given away."""
    if not (sense := interpreter.sense):
        return []
    found, rules = dict[object, Option[State]](), set[str]()
    for label, chance in islice(interpreter.chances.items(), _LOOKED_AT):
        if label.means == "rule" and label.family not in rules:
            rules.add(label.family)
            option = _rule(interpreter, label)
        elif label.means != "rule" and chance >= _WORTH_TRYING and len(found) - len(rules) < _TRIED:
            option = _option(interpreter, sense, label, chance)
        else:
            continue
        weight = _ANSWERING if option.answers and option.is_legal else _WEIGHTS[option.standing].at(interpreter.manner)
        weight *= _DENIED if any(kind.means == label.means for kind in interpreter.understood.denied) else 1
        option = replace(option, chance=option.chance * weight)
        same = found.get(option.effect)
        found[option.effect] = replace(same, chance=same.chance + option.chance) if same else option
    total = sum(each.chance for each in found.values())
    return sorted((replace(each, chance=each.chance / total) for each in found.values()), key=lambda it: -it.chance)


def speakers_forms(interpreter: Interpreter[Any]) -> list[Form]:
    """What the rules allow the speaker, or anyone if we don't know who that is."""
    seats, legal = interpreter.seats, interpreter.game.rules.legal(interpreter.history.state)
    player = None if interpreter.heard.recognised else seats.get(interpreter.heard.speaker or "")
    return [form for form in legal if not (player and form.by) or seats.get(form.by, form.by) == player]


def is_holding_up(interpreter: Interpreter[Any]) -> bool:
    """Whether the rules have stopped for the speaker."""
    own = (kind for form in speakers_forms(interpreter) if form.by for kind in interpreter.game.giving(form))
    return any(kind.holds_up_play for kind in own)


def _rule(interpreter: Interpreter[State], label: Label) -> Option[State]:
    """A wrong yes or no would mislead, and the answer stands without one."""
    chances, intent = interpreter.chances, Rule.model_validate(label.slots)
    chance = sum(chances.get(each, 0) for each in label.polarities)
    intent = intent if chances[label] >= _SURE_POLARITY * chance else intent.but(polarity="open")
    phase = interpreter.transaction().view.phase
    chance *= _TOPICAL if phase in answers.phases(interpreter.game.folder).get(intent.name, ()) else 1
    return Option("rule", chance, "question", interpreter.respond(intent) if chance >= _WORTH_TRYING else None)


def _option(interpreter: Interpreter[State], sense: Sense, label: Label, chance: float) -> Option[State]:
    state, means = interpreter.history.state, label.means
    kind = interpreter.game.kinds(state).get(means)
    if not kind and means not in ("yes", "no"):
        return Option(means, chance, "talk" if means == "talk" else "other")
    made = filled(kind, label, sense, interpreter.game.phrases(state), interpreter.vocabulary) if kind else None
    if answer := _answer(interpreter, sense, means, made):
        certain = not made or made.certain or bool(made.lacks) or type(answer.intent) is not kind
        return Option(means, chance, "refused" if answer.refused else "awaited", answer, certain, answers=True)
    if not kind:  # The game may be waiting for a yes or a no, without a question of ours.
        plain = interpreter.reading(means, addressed=interpreter.understood.addressed).command()
        return (
            Option(means, chance, "awaited", plain) if plain and plain.accepted else Option(means, chance, "untimely")
        )
    if not made:
        return Option(means, chance, "untimely")
    intent = made.intent
    if isinstance(intent, StoryQuery | StoryRequest) and chance < _WORTH_TELLING and interpreter.manner == "acting":
        return Option(means, chance, "question")  # Its answer takes the whole story, and would not be given.
    if intent.informs:
        return Option(means, chance, "question", interpreter.respond(intent), made.certain)
    overheard = interpreter.transaction()
    overheard.addressed = False  # or anything would be awaited
    awaited = interpreter.game.awaits(overheard, intent)
    if made.lacks and intent.is_plain_enough(overheard):
        made = Filled(intent)
    if not made.lacks:
        response = interpreter.respond(intent)
    else:
        response = guesses.ask_for(interpreter, intent, *made.lacks) if _has_its_moment(interpreter, intent) else None
    if response and (not response.refused or response.tx.private):
        return Option(means, chance, "awaited" if awaited else "legal", response, made.certain)
    timely = awaited and (_has_its_moment(interpreter, intent) or (intent.holds_up_play and is_holding_up(interpreter)))
    return Option(means, chance, "refused" if timely else "untimely", response, made.certain)


def _has_its_moment(interpreter: Interpreter[Any], intent: Intent) -> bool:
    return any(form.kind in intent.forms for form in speakers_forms(interpreter))


def _answer(interpreter: Interpreter[State], sense: Sense, means: str, made: Filled | None) -> Response[State] | None:
    """The line as a reply to the open question."""
    question, asked = interpreter.asked_of_speaker(), interpreter.asked
    if not question or not asked or (made and made.intent.informs):
        return None
    again = made is not None and means == asked.means
    own = {slot: value for slot, value in made.intent.slots.items() if slot != "by"} if made and again else {}
    if question.slot and question.values != "text" and means != "no":
        value = own.get(question.slot)
        if value is None and (again or not made or not _has_its_moment(interpreter, made.intent)):
            value = sole_value(sense.line, question.values, interpreter.vocabulary)
        if value is not None:
            return _answered_with(interpreter, asked, own | {question.slot: value})
        if made and made.intent.slots.get("all") and question.values == "number" and "all" in type(asked).model_fields:
            return interpreter.attempt(asked.given({"all": "all"}))  # "Both of them" is read as a claim.
    if question.slot not in ("", *question.slots):
        return None
    if made and made.intent.assents is not None:
        means = "yes" if made.intent.assents else "no"
    if again and (own or not is_negated(sense.line)) and all(question.slots.get(slot) == own[slot] for slot in own):
        means = "yes"
    if means == "yes" and asked.open_ended and not again and dictation.counts(sense.line):
        return None  # It may be a yes to only some of them.
    plainly = interpreter.reading(means, addressed=interpreter.understood.addressed)
    return plainly.answer() if means in ("yes", "no") else None


def _answered_with(
    interpreter: Interpreter[State], asked: Intent, slots: dict[str, JsonValue]
) -> Response[State] | None:
    if not isinstance(asked, Either):
        return interpreter.attempt(asked.given(slots))
    if not (way := asked.ways.get(str(slots["choice"]))):
        return None
    return interpreter.attempt(interpreter.game.saved_intent(interpreter.history.state, way.means, way.slots))
