"""What a line in a player's own words may mean at this moment, and how likely each meaning then is."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Generic

from agent.dialogue.common_intents import Rule
from agent.dialogue.intent import Intent
from agent.dialogue.interpreter import Interpreter, Response
from agent.dialogue.slots import Filled, filled, sole_value
from agent.language.examples import Label
from agent.language.sense import Sense
from rules.game import State

SILENT = ("talk", "other", "safety")
_TRIED, _WORTH_TRYING = 8, 0.002
_SURE_POLARITY = 0.9
# How much likelier than among the examples each kind of line is: overheard, amid the acting, and said to us.
_WEIGHTS = {
    "talk": (1.0, 1.0, 0.05),
    "other": (1.0, 1.0, 0.5),
    "question": (0.5, 0.5, 1.0),
    "awaited": (4.0, 1.0, 2.0),
    "legal": (0.2, 0.2, 1.0),
    "refused": (0.5, 0.2, 0.3),  # though it is awaited
    "untimely": (0.05, 0.3, 0.05),
}


@dataclass(frozen=True)
class Option(Generic[State]):
    means: str
    chance: float
    kind: str  # a key of the weights
    response: Response[State] | None = None
    certain: bool = True  # its slots were plainly filled
    answers: bool = False  # the open question

    @property
    def is_legal(self) -> bool:
        return self.kind in ("awaited", "legal")

    @property
    def effect(self) -> object:
        """The same for two ways to say one thing, such as "yes" and "I join"."""
        tx = self.response.tx if self.response else None
        if not tx or not self.is_legal:
            return self.kind if self.means in SILENT else (self.means, self.response and self.response.intent)
        return repr((tx.commands, tx.question)) if tx.commands or tx.outcome == "asked" else self.means


def options(interpreter: Interpreter[State]) -> list[Option[State]]:
    """Likeliest first. Whether something is legal is judged as the table would, so no hand is given away."""
    if not (sense := interpreter.sense):
        return []
    chances, found = interpreter.chances, dict[object, Option[State]]()
    column = 2 if interpreter.understood.addressed else int(interpreter.amid_acting)
    rules: set[str] = set()
    for label, chance in islice(chances.items(), 3 * _TRIED):
        if label.means == "rule" and label.family not in rules:
            rules.add(label.family)
            option = _rule(interpreter, label, chances)
        elif label.means != "rule" and chance >= _WORTH_TRYING and len(found) < _TRIED:
            option = _option(interpreter, sense, label, chance)
        else:
            continue
        option = replace(option, chance=option.chance * _WEIGHTS[option.kind][column])
        same = found.get(option.effect)
        found[option.effect] = replace(same, chance=same.chance + option.chance) if same else option
    total = sum(each.chance for each in found.values())
    return sorted((replace(each, chance=each.chance / total) for each in found.values()), key=lambda it: -it.chance)


def _rule(interpreter: Interpreter[State], label: Label, chances: dict[Label, float]) -> Option[State]:
    """A wrong yes or no would mislead, and the answer stands without one."""
    chance = sum(each for other, each in chances.items() if other.means == "rule" and other.family == label.family)
    intent = Rule.model_validate(label.slots)
    intent = intent if chances[label] >= _SURE_POLARITY * chance else intent.but(polarity="open")
    return Option("rule", chance, "question", interpreter.respond(intent) if chance >= _WORTH_TRYING else None)


def _option(interpreter: Interpreter[State], sense: Sense, label: Label, chance: float) -> Option[State]:
    state, means = interpreter.history.state, label.means
    if means in SILENT:
        return Option(means, chance, "talk" if means == "talk" else "other")
    kind, made = interpreter.game.kinds(state).get(means), None
    if kind:
        made = filled(kind, label, sense, interpreter.game.phrases(state), interpreter.vocabulary)
    if answer := _answer(interpreter, sense, means, made):
        certain = not made or made.certain or bool(made.lacks) or made.intent.means != answer.intent_means
        return Option(means, chance, "refused" if answer.refused else "awaited", answer, certain, answers=True)
    if means in ("yes", "no"):  # The game may be waiting for one, without a question of ours.
        response = interpreter.reading(means, addressed=interpreter.understood.addressed).command()
        fits = response and response.accepted
        return Option(means, chance, "awaited", response) if fits else Option(means, chance, "untimely")
    if not made:
        return Option(means, chance, "untimely" if kind else "other")
    intent = made.intent
    if intent.informs:
        return Option(means, chance, "question", interpreter.respond(intent), made.certain)
    awaited = interpreter.game.awaits(interpreter.transaction(), intent)
    if made.lacks and intent.needs != made.lacks[0] and _has_its_moment(interpreter, intent):
        return Option(means, chance, "awaited" if awaited else "legal", interpreter.ask_for(intent, *made.lacks), False)
    response = None if made.lacks and intent.needs != made.lacks[0] else interpreter.respond(intent)
    if response and (not response.refused or response.tx.private):
        return Option(means, chance, "awaited" if awaited else "legal", response, made.certain)
    timely = awaited and _has_its_moment(interpreter, intent)
    return Option(means, chance, "refused" if timely else "untimely", response, made.certain)


def _has_its_moment(interpreter: Interpreter[Any], intent: Intent) -> bool:
    return any(form.kind in intent.forms for form in interpreter.speakers_forms)


def _answer(interpreter: Interpreter[State], sense: Sense, means: str, made: Filled | None) -> Response[State] | None:
    """The line as a reply to the open question."""
    question, asked = interpreter.asked_of_speaker(), interpreter.asked
    if not question or not asked or (made and made.intent.informs):
        return None
    own = {slot: value for slot, value in made.intent.slots.items() if slot != "by"} if made else {}
    again = means == asked.means
    if question.slot and question.values != "text" and means != "no":
        value = own.get(question.slot) if again else None
        if again or means == "yes" or not made or not _has_its_moment(interpreter, made.intent):
            value = value or sole_value(sense.line, question.values, interpreter.vocabulary)
        if value is not None:
            return interpreter.answer_with(value, own if again else {})
    if question.slot not in ("", *question.slots):
        return None
    if made and made.intent.assents is not None:
        means = "yes" if made.intent.assents else "no"
    if again and all(question.slots.get(slot) == value for slot, value in own.items()):
        means = "yes"
    return (
        interpreter.reading(means, addressed=interpreter.understood.addressed).answer()
        if means in ("yes", "no")
        else None
    )
