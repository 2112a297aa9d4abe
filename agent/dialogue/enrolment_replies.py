"""What a line means while voices are being learnt, in whatever words. The examples are in prompts/enrolment.toml."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, Literal

from agent.dialogue import own_words
from agent.dialogue.common_intents import No, Repeat, Yes
from agent.dialogue.interpreter import Interpreter
from agent.dialogue.player_requests import Cancel, ForgetVoice, Skip, Stop, Voices, reply_in, request_in
from agent.language.address import find_address
from agent.language.classifier import chances
from agent.language.wordings import nearest
from agent.language.words import sentences, texts

EXAMPLES = "enrolment"
Meant = Literal["yes", "no", "skip", "no_acting", "later", "why", "repeat", "mix_up", "forget", "which"]
Request = Literal["enrol", "forget", "which", "why"]

_PHRASED: dict[type, Meant] = {Yes: "yes", No: "no", Repeat: "repeat", Skip: "skip", Cancel: "later", Stop: "later"}
_PHRASED |= {ForgetVoice: "forget", Voices: "which"}
_ASIDES: tuple[Meant, ...] = ("why", "skip", "no_acting", "later", "mix_up", "forget", "which")
_REFUSALS: tuple[Meant, ...] = ("no", "skip", "no_acting", "later", "forget")
_READ_AS: dict[Meant, tuple[str, ...]] = {"yes": ("yes", "agree"), "no": ("no", "decline", "refuse")}
# Chances. Any words at all may be a take.
_UNLIKELY, _TALK, _POSSIBLE, _LIKELY, _SURE, _OVERHEARD = 0.15, 0.3, 0.3, 0.6, 0.8, 0.9
_PLAIN = ("Learn our voices.", "Learn {player}'s voice.")
_NEAR, _HEAD_START = 0.4, 8.0  # errors per letter, and log odds
_LONGEST_REPLY = 16  # words


def meant_in(interpreter: Interpreter[Any], *, taking: bool) -> Meant | None:
    """`taking`: we have asked for speech, and not for a yes or a no."""
    if len(texts(text := interpreter.heard.text)) > _LONGEST_REPLY and not interpreter.understood.addressed:
        return None
    # The last word on it counts, and a joke may come before the answer or after it.
    parts = dict.fromkeys([text] if taking else [*sentences(text)[-1:], text, *sentences(text)])
    read = (_phrased(interpreter, part) or _likeliest(interpreter.reading(part), taking=taking) for part in parts)
    found = [each for each in read if each and not (taking and each == "yes")]
    if "mix_up" in found:  # "No, wait, that was a yes" must not give the next player's consent.
        return "mix_up"
    kinds = chances(EXAMPLES, text)
    if not (found or taking) and kinds["other"] < _UNLIKELY and not _is_play(interpreter):
        return "repeat"  # It is some reply to us, and silence would leave them waiting.
    if "yes" in found:
        doubt = sum(kinds[each] for each in (*_REFUSALS, "mix_up"))
        if doubt >= _POSSIBLE or set(found) & set(_REFUSALS):  # Consent has to be plain. Asking again costs little.
            return "repeat"
    return next(iter(found), None)


def reply_to_offer(interpreter: Interpreter[Any]) -> Meant | None:
    """The table may not have been listening, and its talk is full of "yeah", so the whole line has to be a reply."""
    if interpreter.understood.addressed:
        return meant_in(interpreter, taking=False)
    text = interpreter.heard.text
    like_a_reply = len(texts(text)) <= _LONGEST_REPLY and chances(EXAMPLES, text)["other"] < _TALK
    return (_likeliest(interpreter, taking=False) if like_a_reply else None) or _phrased(interpreter, text)


def _phrased(interpreter: Interpreter[Any], text: str) -> Meant | None:
    request = request_in(text, interpreter.seats, bare=(Skip, Cancel, Stop))
    return _PHRASED.get(type(request)) or _PHRASED.get(type(reply_in(text)[0]))


def _likeliest(interpreter: Interpreter[Any], *, taking: bool) -> Meant | None:
    if not texts(words := interpreter.understood.request):
        return None
    kinds = dict(chances(EXAMPLES, words))
    if taking:
        asides: tuple[Meant, ...] = (*_ASIDES, "no")
        if (chance := sum(kinds[each] for each in asides)) >= _SURE:
            return max(asides, key=kinds.__getitem__)
        return "repeat" if chance > kinds["other"] else None  # No print is made of what may be a protest.
    kinds["yes"] += kinds["enrol"]
    kinds["no"] += kinds["skip"]
    best = max((*_READ_AS, *_ASIDES), key=kinds.__getitem__)
    if kinds[best] >= _SURE or (kinds[best] >= _LIKELY and not _is_play(interpreter)):
        return best
    # The reader has heard far more ways to say yes and no, though none about a voice.
    for answer, labels in _READ_AS.items():
        if sum(chance for label, chance in interpreter.chances.items() if label.means in labels) >= _LIKELY:
            return answer
    return None


def request_about_voices(interpreter: Interpreter[Any]) -> Request | None:
    """Outside an enrolment. Without the address word it has to be plain, and outside the acting and any pause."""
    if interpreter.history.listening != "on" and not interpreter.understood.addressed:
        return None
    if interpreter.manner == "acting" or interpreter.interviewing or not texts(words := interpreter.understood.request):
        return None
    # "Why?" and "get rid of it" are about something else by now.
    of_voices = any(word.startswith(("voice", "print")) for word in texts(words))
    requests: tuple[Request, ...] = ("enrol", "forget", "which", "why") if of_voices else ("enrol",)
    kinds = chances(EXAMPLES, words)
    best = max(requests, key=kinds.__getitem__)
    needed = _LIKELY if interpreter.manner == "addressed" else _OVERHEARD
    plainly_asks = best == "which" and kinds[best] >= _OVERHEARD  # Answering changes nothing.
    return best if plainly_asks or (kinds[best] >= needed and not _is_play(interpreter)) else None


def near_requests(text: str, players: Sequence[str]) -> dict[str, float]:
    """The request for enrolment that an addressed line may have been, with its head start.

    >>> near_requests("Facilitator, Lauren Linders voice.", ["Linda", "Mark"]), near_requests("Lauren's voice.", [])
    ({"Facilitator, learn Linda's voice.": 8.0}, {})
    """
    vocabulary = {"player": {name: name for name in players}}
    near = nearest(text, _PLAIN, vocabulary) if find_address(text) else ()
    return {wording: _HEAD_START for wording, errors in islice(near, 1) if 0 < errors <= _NEAR}


def _is_play(interpreter: Interpreter[Any]) -> bool:
    """Whether it is surely a move, and not a question about the rules, which are much like those about voices."""
    label = next(iter(interpreter.chances), None)
    return label is not None and label.means != "rule" and own_words.is_about_play(interpreter)
