"""What kind of thing a player has just said to an NPC, judged by the examples in prompts/acts.toml."""

from itertools import takewhile
from typing import Literal, get_args

from agent.language import classifier, meaning
from agent.language.words import sentences

Act = Literal[
    "play",  # any narration of the card game itself
    "stunt",  # a drastic physical act outside the cards
    "gesture",  # a mild narrated action
    "deal",  # a bribe or a bargain, even as a question
    "aside",  # out of character
    "wellbeing",
    "identity",
    "motive",  # What do you want? Why are you here?
    "prying",  # What are you hiding?
    "advice",
    "opinion",
    "why",
    "where",
    "who",
    "question",  # any other open question, or one whose kind is in doubt
    "whether",  # yes or no
    "request",
    "apology",
    "thanks",
    "insult",  # or an accusation, or a taunt
    "threat",
    "boast",
    "tender",  # or a compliment
    "farewell",
    "confession",
    "trouble",  # bad news
    "good_news",
    "greeting",
    "statement",  # anything else, or a line whose kind is in doubt
]
Turn = Literal["play", "question", "deal", "stunt", "aside", "banter"]

ACTS: tuple[Act, ...] = get_args(Act)
QUESTIONS: frozenset[Act] = frozenset(
    ("wellbeing", "identity", "motive", "prying", "advice", "opinion", "why", "where", "who", "question", "whether")
)

_MOST_SENTENCES = 4
_LAST_SENTENCE = 0.5  # its share of the verdict, against the whole line's
_PLAY = 0.5
_PLAY_IN_A_SENTENCE = 0.8  # Higher, because a sentence has lost its context.
_MARK = 2.0  # how much a closing question mark raises the odds of a question, and a full stop lowers them
_SURE = 0.55
# A reply to one of these jars if the line was anything else, and an aside gets no reply at all.
_SURER: dict[Act, float] = {
    **dict.fromkeys(("deal", "insult", "threat", "boast", "tender", "confession", "trouble", "stunt"), 0.65),
    **dict.fromkeys(("apology", "thanks", "farewell", "good_news", "aside"), 0.7),
}


def act_of(line: str, *, duelling: bool) -> Act:
    """A doubtful line is a plain `question` or `statement`, whose replies fit nearly anything."""
    if duelling and _is_a_play(line):
        return "play"
    weighed = _weighed(line)
    best = max(weighed, key=weighed.__getitem__)
    if weighed[best] >= _SURER.get(best, _SURE):
        return best
    # An aside may or may not ask something, so it counts for neither.
    asks = "?" in _closing_marks(line) or sum(weighed[act] for act in QUESTIONS) >= (1 - weighed["aside"]) / 2
    return "question" if asks else "statement"


def kind_of_turn(line: str) -> Turn:
    """For a line that was said in a Duel."""
    if _is_a_play(line):
        return "play"
    kinds: dict[Turn, float] = {}
    for act, chance in _weighed(line).items():
        kinds[turn_of(act)] = kinds.get(turn_of(act), 0) + chance
    return max(kinds, key=kinds.__getitem__)


def turn_of(act: Act) -> Turn:
    """
    >>> turn_of("deal"), turn_of("why"), turn_of("boast")
    ('deal', 'question', 'banter')
    """
    match act:
        case "play" | "deal" | "stunt" | "aside":
            return act
    return "question" if act in QUESTIONS else "banter"


def _chances(line: str) -> dict[str, float]:
    """The reader goes by how a line is built as well as what it is about. Until it is loaded, the classifier serves."""
    if reader := meaning.readers.get("acts"):
        return dict.fromkeys(ACTS, 0.0) | {label.means: chance for label, chance in reader.read(line).chances().items()}
    return classifier.chances("acts", line)


def _is_a_play(line: str) -> bool:
    return _chances(line)["play"] >= _PLAY or any(
        _chances(sentence)["play"] >= _PLAY_IN_A_SENTENCE for sentence in sentences(line)[-_MOST_SENTENCES:]
    )


def _weighed(line: str) -> dict[Act, float]:
    """The chance of each act, given that the line is no play."""
    whole, last = _chances(line), _chances((sentences(line) or [line])[-1])
    mixed: dict[Act, float] = {
        act: (1 - _LAST_SENTENCE) * whole[act] + _LAST_SENTENCE * last[act] for act in ACTS if act != "play"
    }
    if marks := _closing_marks(line):  # Typed and transcribed lines often have none.
        for act in QUESTIONS:
            mixed[act] *= _MARK if "?" in marks else 1 / _MARK
    total = sum(mixed.values())
    return {act: chance / total for act, chance in mixed.items()}


def _closing_marks(line: str) -> set[str]:
    return set(takewhile(lambda character: not character.isalnum(), reversed(line))) & set(".!?")
