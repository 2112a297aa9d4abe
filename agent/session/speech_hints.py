"""What the table is likely to say next, for speech recognition. `near_misses` is safe from any thread."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from agent.dialogue import own_words
from agent.dialogue.interpretation import meaning
from agent.dialogue.interpreter import Interpreter
from agent.language.address import ADDRESS_WORD, find_address
from agent.language.matcher import Vocabulary
from agent.language.wordings import COUNTS, capitalised, distance, is_short, nearest, spellings
from agent.language.words import sentences, texts
from agent.session.session import Session
from agent.storage.entries import Question

_SAFETY = "Pause the game. X-card."  # "Off the record" gains next to nothing from a hint.
_IN_A_PAUSE = f"{ADDRESS_WORD}, resume. Put it back. Go further back. Forget that."
_LONGEST = 16  # words
_TRIED = 20  # wordings, for legality
_KEPT, _ANSWERS_KEPT = 3, 5  # Scoring each costs about a sixth of a decode.
# Head starts in log odds: over talk, over words said to us, over a reply to our question, and over another command.
_OVERHEARD, _ADDRESSED, _ANSWERING, _RIVAL = 4.0, 10.0, 4.0, 3.0


def hint(session: Session[Any]) -> str:
    """The game's names and terms, then the phrases that are legal now, then the answers to an open question."""
    game, tx = session.game, session.transaction()
    if session.history.listening != "on":
        return _IN_A_PAUSE
    legal = [words for form in tx.legal for words in game.wordings("hint").get(form.kind, ())]
    answers = _answers(session.history.question, game.vocabulary(tx))
    parts = [game.hint(tx), _SAFETY, *legal, *answers, game.interview.hint(tx)]
    # Whisper loops on a hint that repeats itself.
    return " ".join(dict.fromkeys(sentence for part in parts for sentence in sentences(part)))


def names_hint(session: Session[Any]) -> str:
    """For the second hearing, which has no use for phrases."""
    names = ", ".join(session.game.seats(session.transaction()))
    return names and f"{names}."


def near_misses(session: Session[Any], text: str) -> dict[str, float]:
    """The legal commands that a transcription may have been, each with its head start over the words heard."""
    if not 0 < len(texts(text)) <= _LONGEST:
        return {}
    now = session.preview(text)
    if (heard := meaning(now)) and heard.exact:
        return {}
    if not heard and own_words.is_sure(now):
        return {}  # It makes sense as it was heard, however unlike a phrase it is.
    plain = session.game.wordings("plain")
    templates = (*plain.get("always", ()), *plain.get(now.history.state.view.phase, ()))
    near = dict(islice(nearest(text, templates, now.vocabulary), _TRIED))
    commands = _distinct(now, near, _KEPT)
    if heard and next(iter(commands), heard.what) == heard.what:
        return {}  # It was already repaired into the nearest.
    start = _RIVAL if heard else _ADDRESSED if find_address(text) else _OVERHEARD
    # Without the address word, a wording far from the words heard is probably not what was said.
    found = {each: start * (1 if start == _ADDRESSED else min(1, 2 - 2 * near[each])) for each in commands.values()}
    if is_short(text):
        answers = sorted(_answers(now.question, now.vocabulary), key=lambda each: distance(text, each))
        kept = _distinct(now, answers, _ANSWERS_KEPT)
        rivals = {wording: found[wording] for what, wording in commands.items() if what not in kept}
        found = rivals | dict.fromkeys(kept.values(), _ANSWERING)
    return found


def _distinct(now: Interpreter[Any], wordings: Iterable[str], most: int) -> dict[object, str]:
    """The first wording of each legal meaning."""
    found: dict[object, str] = {}
    for wording in wordings:
        if len(found) < most and (meant := meaning(now.reading(wording))):
            found.setdefault(meant.what, wording)
    return found


def _answers(question: Question | None, vocabulary: Vocabulary) -> list[str]:
    if not question or question.values == "text":
        return []
    if not question.values:
        return ["Yes.", "No."]
    values = COUNTS if question.values == "number" else spellings(vocabulary.get(question.values, {}))
    return [f"{capitalised(value)}." for value in values]
