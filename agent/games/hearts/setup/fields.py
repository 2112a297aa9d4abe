"""Reads a spoken answer as one field of a sheet or of the world."""

import re
from collections.abc import Sequence
from typing import TypeVar

from agent.games.hearts import wording
from agent.games.hearts.setup.people import person
from agent.games.shared.roster import typed_name
from agent.language.dictation import is_reaction, is_stalling, name, place, substance, titled
from agent.language.hedges import is_negated
from agent.language.matcher import Vocabulary
from agent.language.morphology import parts_of_speech
from agent.language.values import read_value
from agent.language.words import FILLERS, NUMBERS, texts
from agent.refusals import Cause, NotAnAnswer
from prompts import load
from rules.game import Refused, listed
from rules.hearts.moves import FINISHING_MOVES, SPECIAL_MOVES, Stat
from rules.hearts.sheet import Stats

Option = TypeVar("Option", bound=str)

MOVES = {"special": list(SPECIAL_MOVES), "finisher": list(FINISHING_MOVES)}
_TITLES = ("favourite_card", "card_game", "tournament", "song")
_SENTENCES = ("secret", "why_play", "why_win")
_PLACED = re.compile(r"(?i)^(?:in|on|at) ")
_LONGEST_PHRASE = 12  # words
_LOWEST = frozenset({"worst", "minus", "bad", "terrible", "least", "lowest", "weakest"})
_PRONOUNS = (
    dict.fromkeys(("she", "her", "hers", "woman", "girl", "lady", "female"), "she/her")
    | dict.fromkeys(("he", "him", "his", "man", "boy", "guy", "bloke", "male"), "he/him")
    | dict.fromkeys(("they", "them", "their", "theirs"), "they/them")
)


def value(field: str, text: str, vocabulary: Vocabulary, *, overheard: bool = False, picked: bool = False) -> str:
    """The answer to a question about one field.

    `overheard` speech may only be the table talking it over. Words that were `picked` out of a line are all value.
    """
    if field in MOVES:
        keywords = load("hearts/setup_phrases")["keywords"][field]  # how the question puts them, once it is familiar
        short = (move for move, words in keywords.items() if set(texts(text)) - FILLERS == set(words))
        return str(next(short, "")) or one_of(MOVES[field], text, field, vocabulary)
    words = text if picked else substance(text, sentence=field in _SENTENCES)
    chatter = overheard and (text.endswith("?") or (field not in _SENTENCES and len(words.split()) > _LONGEST_PHRASE))
    if overheard and is_reaction(text) and (field != "look" or len(texts(text)) > 1):
        raise NotAnAnswer("")
    if chatter or (is_stalling(text) and not picked) or not texts(words):
        raise NotAnAnswer('I need a few words for that. Or say "surprise me".')
    if field == "name":
        return name(words)
    if field == "pronouns":
        said = [word for word in texts(words) if word not in ("and", "or", "slash", "is", "a")]
        usual = {_PRONOUNS.get(word) for word in said}
        return str(usual.pop()) if len(usual) == 1 and None not in usual else "/".join(said)
    if field == "venue" and (placed := _PLACED.sub("", words)) != words:
        return _without_article_capital(placed)  # Any other capital here is a name's.
    if field in _TITLES:
        return titled(words)
    # Speech recognition capitalises the first word of everything.
    common = words[1:].islower() and not words.startswith(("I ", "I'", "I’"))
    return words[0].lower() + words[1:] if common else _without_article_capital(words)


def typed(field: str, text: str) -> str:
    """The same, for words on a form. A phone gives the first a capital too, but one that is no common word keeps it.

    >>> [typed("venue", text) for text in ("In Jane's cottage", "Paris", "A barge.")], typed("deck", "Fine art")
    (["Jane's cottage", 'Paris', 'a barge'], 'fine art')
    """
    if field == "name":
        return typed_name(text)
    text = text.strip(' .!"“”')
    tidied, first = value(field, text, {}, picked=True), text.split()[0].strip(",")
    a_name = not parts_of_speech(first.lower()) or (field == "organiser" and person(text).name.startswith(first))
    lowered = field != "pronouns" and tidied[1:] == text[1:] and tidied[0].islower()
    return _without_article_capital(text) if a_name and lowered else tidied


def _without_article_capital(words: str) -> str:
    return words[0].lower() + words[1:] if words.split()[0] in ("A", "An", "The", "To", "My") else words


def stats(text: str, vocabulary: Vocabulary) -> tuple[list[Stat], list[Stat]]:
    """Those that are named, in order: the ones to go at the top, and the ones called worst."""
    top: list[Stat] = []
    bottom: list[Stat] = []
    into = top
    for word in texts(text):
        into = bottom if word in _LOWEST else top if word in ("best", "good") else into
        stat = read_value(word, "stat", vocabulary) if len(word) > 3 else None
        if stat and stat not in (*top, *bottom):
            into.append(Stat(str(stat)))
    return top, bottom


def ranking(best: str, worst: str, line: str) -> str:
    """The stats that a reader picked out of a line, and any that it passed over, as `stats` takes them.

    >>> ranking("Heart, Money", "", "Heart on top, worst at money, luck second")
    'best heart luck worst money'
    >>> ranking("", "Money, Heart", "all money, and bad at heart")
    'best money worst heart'
    """
    names = {stat.lower() for stat in Stat}
    clauses = [texts(clause) for clause in re.split(r"[,.;]|\b(?:and|but|then)\b", line)]
    lowest = (named for each in clauses if _LOWEST & set(each) and len(named := names.intersection(each)) == 1)
    opening = next((each for each in clauses if names.intersection(each)), ())
    if not best and _LOWEST & set(texts(line)) and not (_LOWEST & set(opening) or is_negated(" ".join(opening))):
        best = " ".join(word for word in opening if word in names)  # It is set against the worst.
    bottom = dict.fromkeys([*(it.pop() for it in lowest), *(it for it in texts(worst) if it not in texts(best))])
    passed_over = (word for each in clauses if "not" not in each for word in each if word in names)
    top = [word for word in dict.fromkeys([*texts(best), *passed_over]) if word not in bottom]
    return " ".join(["best", *top, "worst", *bottom])


def restacked(old: Stats | None, text: str, vocabulary: Vocabulary) -> Stats:
    """The named stats go to the top, and the rest keep their order."""
    top, bottom = stats(text, vocabulary)
    if not top and not bottom:
        raise Refused(f"Name the stats, best first: {listed(list(Stat))}.", Cause.INCOMPLETE)
    middle = [stat for stat in (wording.ranked(old) if old else Stat) if stat not in (*top, *bottom)]
    return Stats.ranked([*top, *middle, *reversed(bottom)])


def one_of(options: Sequence[Option], text: str, values: str, vocabulary: Vocabulary) -> Option:
    counting = set(texts(text)) - FILLERS - {"just"} <= set(NUMBERS)  # "One" sounds like Money.
    chosen = None if counting else read_value(text, values, vocabulary)
    if not chosen and (at := place(text, len(options))):
        return options[at - 1]
    if found := next((option for option in options if option == chosen), None):
        return found
    raise NotAnAnswer(f"Choose {listed(options, 'or')}.")
