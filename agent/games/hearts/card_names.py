"""Card names: picked out of narration, or invented for a deck."""

import re
from collections.abc import Iterable, Iterator, Sequence

from agent.games.hearts.late_answers import is_game_talk
from agent.language.cues import cue_words, everyday_words
from agent.language.dictation import titled
from agent.language.morphology import singular
from agent.language.words import FILLERS, contains, sentences, texts
from prompts import fill, load

_PLAYS = re.compile(
    r"\b(?:summons?|plays?|activates?|casts?|unleash(?:es)?|reveals?|flips?|equips?|deploys?|sacrifices?|sends?|draws?"
    r"|calls? (?:forth|upon|on)|brings? (?:out|back)|throws? (?:out|down)|attacks? with"
    r"|(?:fuses?|evolves?|transforms?) .{1,80}? into"
    r"|behold|rise,|go,|meet)\s+(?:(?:out|in|up|over|my|the|an?|another|trusty|own|(?:spell|trap|magic) card,?)\s+)*",
    re.IGNORECASE,
)
_ENDS_A_NAME = frozenset(
    {"and", "to", "in", "on", "onto", "into", "with", "which", "who", "that", "from", "for", "at", "as", "so", "but"}
    | {"then", "face", "facedown", "it", "he", "she", "they", "i", "you", "again", "now", "is", "against", "across"}
    | {"straight", "right", "back", "over", "under", "behind", "through", "because", "while", "when", "if", "by"}
)
_NOT_A_NAME = frozenset(
    {"card", "cards", "one", "two", "three", "four", "five", "some", "all", "your", "his", "her", "their", "this"}
    | {"them", "me", "everything", "nothing", "something", "hand", "deck", "turn", "trap", "along", "dead", "half"}
    | {"coin", "die", "dice", "table", "switch", "breath", "blood", "attack", "plan", "face", "defence", "defense"}
    | {"better", "worse", "like"}
)
_CAPITALS = re.compile(r"[A-Z][\w'-]+(?: (?:of (?:the )?)?[A-Z][\w'-]+)+")
_DESTROYS = r"(?:destroy|sacrifice|banish|discard|tribute|shatter|obliterate|devour)(?:s|es)?"
_DETERMINERS = ("the", "my", "your", "a", "an")
_MOST_WORDS = 5
_MOST_CARDS = 20  # from one narration, since each is compared with all the others


def named_cards(narration: str, known: Sequence[str] = (), people: Iterable[str] = ()) -> list[str]:
    """The cards in some narration, those that were played first.

    >>> named_cards("I summon my pancake dragon. The Syrup Wall holds, Baron Vex.", [], ["Baron Vex"])
    ['Pancake Dragon', 'Syrup Wall']
    """
    mentioned = [card for card in known if contains(narration, card)]
    capitalised = [name for sentence in sentences(narration) for name in _capitalised(sentence)]
    played = [name for name in summoned_cards(narration) if name in known or not is_game_talk(name)]
    found: list[str] = []
    for name in (*played, *mentioned, *capitalised):
        # "My heron" is the Great Grey Heron.
        name = next((card for card in mentioned if contains(name, card)), None) or next(
            (card for card in known if contains(card, name)), name
        )
        if name and not any(contains(other, name) or contains(name, other) for other in (*found, *people)):
            found.append(name)
        if len(found) == _MOST_CARDS:
            break
    return found


def summoned_cards(narration: str) -> list[str]:
    """Those that follow a word such as "summon". Some may be blank."""
    return [_name_at(narration[play.end() :]) for play in _PLAYS.finditer(narration)]


def is_destroyed(card: str, narration: str) -> bool:
    """
    >>> is_destroyed("Waffle Wyrm", "I sacrifice my own waffle wyrm!"), is_destroyed("Crab", "You can't destroy Crab.")
    (True, False)
    """
    name = re.escape(" ".join(texts(card)).removeprefix("the "))
    done_to = rf"(?<!not )(?<!never )(?<!to )\b{_DESTROYS} (?:(?:my|your|the|own|his|her|their) )*{name}\b"
    return bool(re.search(rf"{done_to}|\b{name} (?:is (?:destroyed|gone|dead)|dies)\b", " ".join(texts(narration))))


def invented_cards(deck: str) -> list[str]:
    """
    >>> invented_cards("deep-sea clowns")[:2]
    ['Elder Deep-Sea Clown', 'Deep-Sea Clown Emperor']
    """
    theme = re.split(r" (?:that|who|which|with|from|and|of|in) |,", deck)[0]
    plural = titled(" ".join(re.sub(r"^(?:an?|the) ", "", theme, flags=re.IGNORECASE).split()[-3:]))
    kind = re.sub(r"\w+$", lambda last: singular(last[0]), plural)
    return [fill(title, {"kind": kind, "deck": plural}) for title in load("hearts/story")["card_titles"]]


def _capitalised(sentence: str) -> Iterator[str]:
    """Two or more words with capitals. The first word of a sentence has one anyway, so it proves nothing."""
    for found in _CAPITALS.finditer(sentence):
        words, opens = found[0].split(), not texts(sentence[: found.start()])
        alone = opens and FILLERS.issuperset(texts(sentence[found.end() :]))
        if alone and everyday_words().union(FILLERS).issuperset(texts(found[0])):
            continue  # "Nice Try!"
        while words and _only_leads_in(words[0], opens=opens):
            words, opens = words[1:], opens and words[0].lower() not in _DETERMINERS
        if len(words) > 1 and not is_game_talk(" ".join(words)) and not (opens and is_game_talk(" ".join(words[1:]))):
            yield " ".join(words)


def _only_leads_in(word: str, *, opens: bool) -> bool:
    first = (*texts(word), "")[0]
    small = first in FILLERS or first in cue_words("words", "leaning") or first in cue_words("words", "openers")
    return first in ("", "i", *_DETERMINERS) or (opens and small and "-" not in word)


def _name_at(text: str) -> str:
    words = re.split(r"[.,;:!?—(\"]| - ", text.lstrip('"“'), maxsplit=1)[0].split()
    end = next((at for at, word in enumerate(words) if word.lower() in _ENDS_A_NAME), len(words))
    words = words[:end]
    # Where the name has capitals, it ends with them: "Syrup Wall holds".
    if words and words[0][0].isupper():
        end = next((at for at, word in enumerate(words) if word.islower() and word not in ("of", "the")), len(words))
        words = words[:end]
    if words[1:] == ["card"] and words[0] in everyday_words():  # "My next card" has no name yet.
        return ""
    while words and words[-1].lower() in ("card", "of", "the"):
        words.pop()
    if not words or len(words) > _MOST_WORDS or words[0].lower() in _NOT_A_NAME or not words[0][0].isalpha():
        return ""
    return "" if words[-1].lower() in ("cards", "favourite", "favorite", "best", "last") else titled(" ".join(words))
