"""Decides what to do about a line by what it most likely means: act, answer, ask, refuse or keep quiet.

A wrong action costs more than a question, and a question more than silence at chatter.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from agent.dialogue import guesses
from agent.dialogue.common_intents import Declined
from agent.dialogue.intent import Intent
from agent.dialogue.interpreter import Interpreter, Response
from agent.dialogue.weighing import ByManner, Option, is_holding_up
from agent.language.hedges import is_retracted
from agent.language.names import is_named
from agent.language.words import contains, sentences, texts
from agent.storage.entries import Entry
from rules.game import State

# The chance at which each thing is done.
_APPLIED = ByManner(0.7, 0.85, 0.7)
_ASKED = ByManner(0.45, 0.65, 0.2)
_REFUSED = ByManner(0.6, 0.95, 0.6)
_ANSWERED = ByManner(0.8, 0.7, 0.2)
PLAIN = 0.95  # for what goes against the moment, or against how the line was put
_A_REPLY, _UNAWAITED, _UNMARKED = 0.55, 0.7, 0.85  # The last is for a question without its mark.
_UNPLACED, _RUNNER_UP, _HEDGED, _A_DOUBT = 0.35, 0.15, 0.4, 0.1
_MOST = 0.6  # of a meaning's chance, for the details of its likeliest form to be trusted
_CERTAIN = 0.97
_A_BURST = 4  # lines
_SHORTEST_TERM = 3  # letters
_LONGEST_REPLY = 12  # words


def decided(interpreter: Interpreter[State], found: list[Option[State]]) -> Response[State] | None:
    best, addressed = found[0], interpreter.understood.addressed
    # An NPC would answer otherwise, so answering as ourselves interrupts nobody.
    anyway = best.standing == "question" and interpreter.game.in_conversation(interpreter.transaction())
    wary = is_deep_in_the_story(interpreter) and not (best.answers or anyway)
    if wary and not (_chance(found) >= _CERTAIN and _uses_the_rules(interpreter, best)):
        return None
    if _is_a_passing_voice(interpreter) and not (best.answers or _chance(found) >= PLAIN or _has_a_term(interpreter)):
        return None
    if is_retracted(interpreter.understood.request) and not (best.answers or best.standing == "question"):
        return None
    if best.standing == "question":
        needed = _ANSWERED.at(interpreter.manner) if addressed or "?" in interpreter.line else _UNMARKED
        response = _answered(interpreter, found, needed)
    else:
        response = _carried_out(interpreter, found) if best.is_legal else _refused(interpreter, found)
    if not response and addressed and (legal := [it for it in found if it.is_legal and it.chance >= _ASKED.addressed]):
        response = _guess(interpreter, legal)
    unmeant = sum(each.chance for each in found if not _may_be_for_us(each))
    if not response and not addressed and unmeant < _UNPLACED and is_waited_for(interpreter):
        # We must speak anyway, and the likeliest answer is more use than a reminder.
        response = _answered(interpreter, found, _HEDGED) if best.standing == "question" else None
        response = response or interpreter.what_we_need()
    if response and interpreter.manner == "overheard" and _is_for_an_npc(interpreter, best, response):
        return None
    return response and replace(response, by_meaning=True)


def _is_for_an_npc(interpreter: Interpreter[Any], best: Option[Any], response: Response[Any]) -> bool:
    """It calls one, and we could only guess at it, or take its question for an answer to ours."""
    doubtful = interpreter.line.endswith("?") if best.answers else response.tx.outcome == "asked"
    return doubtful and interpreter.game.calls_on_us(interpreter.transaction(), interpreter.line)


def is_waited_for(interpreter: Interpreter[Any]) -> bool:
    if (question := interpreter.asked_of_speaker()) and not question.patience:
        return question.values != "text"
    return interpreter.manner == "overheard" and is_holding_up(interpreter)


def _is_a_passing_voice(interpreter: Interpreter[Any]) -> bool:
    """Nothing marks it out from the table's talk: not who is speaking, nor a wait, nor a prompt of ours."""
    heard, players = interpreter.heard, interpreter.game.players(interpreter.history.state)
    unknown = heard.speaker is None and heard.source in ("microphone", "recording") and len(players) > 1
    return (
        unknown
        and interpreter.manner == "overheard"
        and not (have_just_spoken(interpreter) or is_waited_for(interpreter))
    )


def have_just_spoken(interpreter: Interpreter[Any]) -> bool:
    return any(entry.said and not entry.said[-1].story for entry in _latest(interpreter, 1))


def _latest(interpreter: Interpreter[Any], lines: int) -> Iterator[Entry]:
    return islice((entry for entry in reversed(interpreter.history.entries) if entry.heard or entry.said), lines)


def is_deep_in_the_story(interpreter: Interpreter[Any]) -> bool:
    """Talk about the rules comes in bursts, so long after the last of it more is far less likely."""
    return interpreter.manner == "acting" and not _is_a_burst(interpreter)


def _is_a_burst(interpreter: Interpreter[Any]) -> bool:
    """A guess of ours shows nothing, since it may have been wrong."""
    return any(it.commands or it.outcome in ("answered", "applied", "cue") for it in _latest(interpreter, _A_BURST))


def _uses_the_rules(interpreter: Interpreter[Any], option: Option[Any]) -> bool:
    if option.standing == "question":
        return "?" in interpreter.line and _has_a_term(interpreter)
    named = names(interpreter.line, option.means, wholly=not option.is_legal)
    return option.standing != "untimely" and (named or _has_a_term(interpreter))


def is_for_us(interpreter: Interpreter[Any], kind: type[Intent]) -> bool:
    """For a line without the address word. A character may well ask what time it is, or for help."""
    if kind.unaddressed != "always":
        return kind.unaddressed == "in reply" and have_just_spoken(interpreter)
    game, tx = interpreter.game, interpreter.transaction()
    if game.calls_on_us(tx, interpreter.line):
        return False
    if interpreter.manner == "overheard" or kind.out_of_character or _has_a_term(interpreter):
        return True
    partners = game.in_conversation(tx)
    ways = (way for way, name in interpreter.vocabulary.get("npc", {}).items() if name in partners)
    if any(is_named(way, interpreter.line) for way in ways):  # Nobody asks a person about them by name.
        return True
    return game.is_watching(tx) or (kind.about_us and bool(partners or _is_a_burst(interpreter)))


def names(line: str, means: str, *, wholly: bool = False) -> bool:
    """Whether the line calls it by its own name, or by some word of that."""
    terms = {word for word in means.split("_") if len(word) >= _SHORTEST_TERM} - {"set", "the", "use", "your"}
    stems = [term.removesuffix("e") for term in terms]
    found = ([any(word.startswith(stem) for word in texts(each)) for stem in stems] for each in sentences(line))
    return any(any(said) and (all(said) or not wholly) for said in found)


def _has_a_term(interpreter: Interpreter[Any]) -> bool:
    return any(contains(interpreter.line, term) for term in interpreter.game.terms)


def _may_be_for_us(option: Option[Any]) -> bool:
    intent = option.response and option.response.intent
    return option.standing not in ("talk", "other", "untimely") and not (intent and intent.unaddressed == "never")


def _chance(found: list[Option[Any]]) -> float:
    """That of the likeliest, with its forms that differ only in a detail."""
    best = found[0]
    pooled = sum(each.chance for each in found if (each.means, each.is_legal) == (best.means, best.is_legal))
    asks_for_details = bool(best.response and best.response.tx.outcome == "asked")
    return pooled if asks_for_details or best.chance >= _MOST * pooled else best.chance


def _answered(interpreter: Interpreter[State], found: list[Option[State]], needed: float) -> Response[State] | None:
    """That it is a question for us may be surer than which one it is."""
    best, response = found[0], found[0].response
    asking = sum(each.chance for each in found if each.standing == "question" and _may_be_for_us(each))
    if not response or not response.intent or (asking if best.chance >= _HEDGED else best.chance) < needed:
        return None
    if not interpreter.understood.addressed and (response.refused or not is_for_us(interpreter, type(response.intent))):
        return None
    if best.means == "rule" and best.chance < _MOST:  # A wrong yes or no would mislead.
        return interpreter.respond(response.intent.given({"polarity": "open" if best.chance >= _HEDGED else "nearest"}))
    return response


def _refused(interpreter: Interpreter[State], found: list[Option[State]]) -> Response[State] | None:
    best, manner = found[0], interpreter.manner
    if manner == "addressed" or best.standing == "refused":
        return best.response if _chance(found) >= _REFUSED.at(manner) else None
    # Whoever plainly tries a move at the wrong moment should hear why nothing happens.
    tried = _uses_a_name(interpreter, best) or is_waited_for(interpreter)
    tried &= manner == "acting" or have_just_spoken(interpreter)
    return best.response if tried and best.certain and _chance(found) >= PLAIN else None


def _carried_out(interpreter: Interpreter[State], found: list[Option[State]]) -> Response[State] | None:
    best, chance = found[0], _chance(found)
    brief = len(texts(interpreter.line)) <= _LONGEST_REPLY
    manner = "overheard" if best.answers and brief and interpreter.manner == "acting" else interpreter.manner
    assert best.response
    intent, tx = best.response.intent, best.response.tx
    if best.standing == "legal" and manner != "addressed":  # It may only have been put to the table.
        return _guess(interpreter, [best]) if chance >= _UNAWAITED and manner == "overheard" else None
    # A question may be a polite request, or may be about the rules.
    wary = interpreter.understood.unmeant or any(each.means == "rule" and each.chance >= _A_DOUBT for each in found)
    meant = best.certain and type(intent) not in interpreter.understood.denied
    meant &= not (intent and intent.is_weighty(interpreter.transaction().view))
    replying = best.answers and intent in (interpreter.asked, Declined(asked_about=interpreter.asked or Intent()))
    sure = meant and chance >= (PLAIN if wary else _A_REPLY if replying and brief else _APPLIED.at(interpreter.manner))
    if sure and (manner != "acting" or (intent and intent.slight) or _is_close_variant(interpreter, best, chance)):
        return best.response
    if chance < _ASKED.at(manner):
        return None
    if tx.outcome == "asked" and not tx.commands and tx.question:
        return best.response  # It will ask anyway.
    return _guess(interpreter, [best, *(each for each in found[1:] if each.is_legal and each.chance >= _RUNNER_UP)])


def _is_close_variant(interpreter: Interpreter[Any], option: Option[Any], chance: float) -> bool:
    """Amid the acting, only what uses the words of the rules is taken unconfirmed."""
    if names(interpreter.line, option.means, wholly=True):
        return True
    return chance >= PLAIN and _uses_a_name(interpreter, option) and not is_deep_in_the_story(interpreter)


def _uses_a_name(interpreter: Interpreter[Any], option: Option[Any]) -> bool:
    return names(interpreter.line, option.means) or _has_a_term(interpreter)


def _guess(interpreter: Interpreter[State], likeliest: list[Option[State]]) -> Response[State] | None:
    first, *others = (each.response.intent for each in likeliest if each.response)
    if not first or isinstance(first, Declined) or (likeliest[0].answers and first == interpreter.asked):
        return interpreter.what_we_need()
    second = next((each for each in others if each and not isinstance(each, Declined)), None)
    return guesses.guess(interpreter, first, second if interpreter.understood.addressed else None)
