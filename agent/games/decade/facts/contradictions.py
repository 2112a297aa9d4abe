"""Notices when a fact seems to clash with a sheet, or says nothing new. The table decides what to do about it."""

from collections.abc import Sequence
from itertools import product, starmap, takewhile

from agent.games.decade.facts.assertions import Assertion, assertion
from agent.games.decade.facts.lexicon import Phrase, is_number, opening, phrases_in, table, word_list
from agent.games.decade.facts.sheet_wording import clauses, name_in
from agent.language.cues import is_grammar
from agent.language.words import NUMBERS, texts

# A person has one of each: home, birthplace, home town.
_PLACE_OPENINGS = (("live", "in"), ("be", "born", "in"), ("grow", "up", "in"), ("be", "from"))
_COUNTED = ("child", "daughter", "son", "sister", "brother")


def contradicted(fact: str, sheet: Sequence[str]) -> str | None:
    """The first fact on the sheet that this one seems to contradict.

    >>> contradicted("has a sister", ["keeps bees", "is an only child"])
    'is an only child'
    """
    return next((old for old in sheet if any(starmap(_clash, product(clauses(fact), clauses(old))))), None)


def repeats(fact: str, sheet: Sequence[str]) -> bool:
    """Whether the sheet already says this, perhaps in more detail.

    >>> repeats("is still teaching pottery", ["teaches pottery"]), repeats("has a son", ["has a son in jail"])
    (True, True)
    """
    return any(texts(fact) == texts(old) or _says_again(fact, old) for old in sheet)


def _says_again(fact: str, old_fact: str) -> bool:
    if (name := name_in(fact)) and (old_name := name_in(old_fact)):
        return set(texts(name)) <= set(texts(old_name))
    new, old = assertion(fact), assertion(old_fact)
    if not new.words or (new.about, new.denied, new.bygone) != (old.about, old.denied, old.bygone):
        return len(new.words) == 2 and new == Assertion("", ("have", old.about), False, False, False)
    return new.words == old.words or (not new.denied and len(new.words) > 1 and _opens(old.words, new.words))


def _clash(fact: str, other: str) -> bool:
    if (name := name_in(fact)) and (other_name := name_in(other)):
        return (set(texts(name)) - word_list("ranks")).isdisjoint(texts(other_name)) and texts(name) != texts(
            other_name
        )
    one, two = assertion(fact), assertion(other)
    if one.about != two.about:
        one, two = _as_having(one), _as_having(two)
    if not one.words or not two.words or one.about != two.about:
        return False
    if one.denied or two.denied:
        return _denies(one, two) or _denies(two, one)
    if (
        _has_not_ended(fact, two)
        or _has_not_ended(other, one)
        or _opposite_verbs(one, two)
        or _different_places(one, two, fact, other)
    ):
        return True
    # People change, so what they once were rules nothing out.
    current = not one.bygone and not two.bygone
    return current and (_opposite_states(one.words, two.words) or _different_values(one.words, two.words))


def _has_not_ended(fact: str, ending: Assertion) -> bool:
    """As in "is still at the bank", against "quits the bank"."""
    if "still" not in texts(fact)[:2] or not (size := opening("partings", ending.words)):
        return False
    going_on, left = assertion(fact), {word for word in ending.words[size:] if not is_grammar(word)}
    if not left or going_on.words[0] not in word_list("going_on"):
        return False
    return {word for word in going_on.words[1:] if not is_grammar(word)} - {"married"} == left


def _as_having(said: Assertion) -> Assertion:
    """Of the character, "their sister is a nun" says that they have a sister."""
    return Assertion("", ("have", said.about), False, said.bygone, False) if said.about else said


def _denies(denial: Assertion, other: Assertion) -> bool:
    if not denial.denied or other.denied or (other.bygone and not denial.bygone and not denial.never):
        return False
    if denial.bygone and not denial.never and not other.bygone and denial.words[0] in ("be", "have", "live"):
        return False
    denied, said = _as_marrying(denial, denial.words), _as_marrying(denial, other.words)
    if denied[0] != said[0] and {denied[0], said[0]} != {"get", "have"}:
        return False
    if denied[0] == "be":
        return _is_state(said, denied)
    kinds = {kind for kind, members in table("comparing")["kinds"].items() if set(members.split()) & set(said)}
    return set(denied[1:]) <= {*said[1:], *kinds}


def _as_marrying(denial: Assertion, words: Phrase) -> Phrase:
    """Lets "never married" rule out "is married" and "has a wife" too."""
    wedded = words[:2] in (("be", "married"), ("be", "divorced"), ("have", "wife"), ("have", "husband"))
    return ("marry", *words[2:]) if wedded and denial.never else words


def _opposite_verbs(one: Assertion, two: Assertion) -> bool:
    opposed = sorted((one.words[0], two.words[0])) in map(sorted, table("comparing")["opposite_verbs"])
    feeling = "love" in (one.words[0], two.words[0])
    return opposed and one.words[1:] == two.words[1:] and not (feeling and one.bygone != two.bygone)


def _opposite_states(one: Phrase, two: Phrase) -> bool:
    def among(words: Phrase, states: str) -> bool:
        return any(_is_state(words, state) for state in phrases_in(states))

    return any(
        (among(one, these) and among(two, those)) or (among(one, those) and among(two, these))
        for these, those in table("comparing")["opposites"]
    )


def _is_state(words: Phrase, state: Phrase) -> bool:
    """So "has two older sisters" is "have sister", but "is a poor loser" is not "be poor"."""
    if words[0] != state[0]:
        return False
    if state[0] not in ("be", "have"):
        return _opens(words, state)
    head = _head(words[1:])
    if words[-2:] == ("in", "law"):
        return False
    if words[len(state) : len(state) + 1] in (("of",), ("on",), ("at",), ("in",)) and state[-1] in word_list(
        "figurative"
    ):
        return False
    return words == state or (len(state) > 1 and head[1 - len(state) :] == state[1:]) or _opens_whole(words, state)


def _different_places(one: Assertion, two: Assertion, fact: str, other: str) -> bool:
    for start in _PLACE_OPENINGS:
        if _opens(one.words, start) and _opens(two.words, start):
            if start[0] == "live" and (one.bygone or two.bygone):
                return False
            here, there = _place(fact), _place(other)
            return bool(here and there) and not _may_lie_in(here, there) and not _may_lie_in(there, here)
    return False


def _place(fact: str) -> Phrase:
    """The proper name after "in" or "from". "In a loft" could be anywhere."""
    words = fact.split()
    start = next((at + 1 for at, word in enumerate(words) if word.lower() in ("in", "from", "to")), len(words))
    if named := list(takewhile(lambda word: word[0].isupper(), words[start:])):
        return texts(" ".join(named))
    typed = texts(" ".join(words[start:]))
    return typed if _is_on_the_map(typed) else ()


def _is_on_the_map(place: Phrase) -> bool:
    comparing = table("comparing")
    lists = (comparing["areas"], *comparing["places"], *comparing["places"].values())
    return any(place in phrases_in(names) for names in lists)


def _may_lie_in(inner: Phrase, outer: Phrase) -> bool:
    comparing = table("comparing")
    if outer in phrases_in(comparing["areas"]) and not _is_on_the_map(inner):
        return True
    inside = phrases_in(comparing["places"].get(" ".join(outer), ""))
    return set(outer) <= set(inner) or inner in inside or outer in phrases_in(comparing["regions"])


def _different_values(one: Phrase, two: Phrase) -> bool:
    for value_in in (_age, _job, _spouse):
        if (first := value_in(one)) and (second := value_in(two)) and first != second:
            return True
    counts = len(one) == len(two) == 3 and one[0] == two[0] == "have" and one[2] == two[2] and one[2] in _COUNTED
    return counts and is_number(one[1]) and is_number(two[1]) and one[1] != two[1]


def _age(words: Phrase) -> int | None:
    figures = words[1:-2] if words[-2:] == ("year", "old") else words[1:]
    if words[0] != "be" or not all(is_number(word) and len(word) < 10 for word in figures):
        return None
    tens = table("words")["tens"].split()
    return sum(
        int(word) if word.isdecimal() else NUMBERS.index(word) if word in NUMBERS else 10 * (tens.index(word) + 2)
        for word in figures
    )


def _job(words: Phrase) -> str | None:
    title = _head(words[1:] if words[0] == "be" else words[2:] if _opens(words, ("work", "as")) else ())
    if not title or not word_list("former").isdisjoint(title):
        return None
    return title[-1] if title[-1] in word_list("jobs") - word_list("sidelines") else None


def _spouse(words: Phrase) -> str | None:
    """Only a given name: "a dentist" and "Joey" may be one person."""
    wedded = _opens(words, ("be", "married", "to")) and len(words) == 4
    return words[3] if wedded and words[3] in word_list("given_names") else None


def _head(words: Phrase) -> Phrase:
    return tuple(takewhile(lambda word: word == "only" or not (is_grammar(word) or word in ("called", "named")), words))


def _opens(words: Phrase, start: Phrase) -> bool:
    return words[: len(start)] == start


def _opens_whole(words: Phrase, start: Phrase) -> bool:
    return _opens(words, start) and not _head(words[len(start) :])
