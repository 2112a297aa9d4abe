"""Changes who a text is told by: "I" to a name, and "she" to "I" or "you", with the verbs made to agree."""

import re
from collections.abc import Container, Sequence

from agent.language.cues import is_adverb, is_grammar, word_class
from agent.language.morphology import Subject, after_subject, base_of, is_past, third_person
from agent.language.words import long_form

SOMEONE = "someone"
THIRD_PERSON = frozenset({"he", "him", "she", "her", "they", "them", "it"})
# "My" has a capital only at the start of a sentence, so "Call Me Maybe" and "the US" are nobody.
_OPENING = r"(?:^|(?<=[.!?:…] ))"
_SINGULAR = re.compile(
    rf"(?<![\w'-])(?<!\b\w\.)(?:[Ii](?:'(?:m|ve|ll|d))?|[Ii]m|[Ii]ve|me|my|mine|myself|{_OPENING}(?:Me|My|Mine|Myself))"
    r"(?!['-]?\w|\.\w)"
)
_PLURAL = re.compile(rf"\b(?:we|us|our|ours|ourselves|let's|{_OPENING}(?:We|Us|Our|Ours|Let's))\b")
_QUOTED = re.compile(r"""("[^"]*"|“[^”]*”|(?<![\w'])['‘]\w.*?'(?!\w))""")
_CLAUSE_BREAK = re.compile(r"[.,;:!?]|\b(?:and|but|because|when|after|since|that|then)\b")
_ONE_PERSON = re.compile(r"(?i:s?he|they|you|him|her|(?:his|her|their|your|my|the|\w+'s) \w+)|[A-Z]\w*(?: [A-Z]\w*)*")
_NUMBERED = ("War", "Part", "Act", "Chapter", "Type")
_LONGEST_FACT = 12  # words
_ADVERB = r"(?:never|always|still|once|just|now|often|only|also|already|no longer|\w{3,}ly)"
_FACT = re.compile(rf"(?:(?i:s?he) )?(?P<adverbs>(?:{_ADVERB} )*)(?P<verb>[a-z']+)(?P<rest>(?: .*)?)")
# Another person, a second verb to conjugate, or a first word that was the subject after all: "parents are rich".
_TANGLED = re.compile(
    r"\b(?:s?he|him|they|i|my|me|you|your)\b|\bher(?: (?:an?|the|to|in|on|at|for|and)\b|$)|[.;:!?]"
    rf"|(?:\band|\bbut|,) (?:{_ADVERB} )?[a-z]+s\b|^ (?:is|are|was|were|have|has|died)\b"
)
_STATES = re.compile(r"(?:scared|tired|obsessed|addicted|interested|engaged|married|divorced|retired|named|called)")


def speaks_of_self(text: str) -> bool:
    """
    >>> [speaks_of_self(text) for text in ("our boat", "a boat of mine", "a gold mine", 'says "I win"')]
    [True, True, False, False]
    """
    text = text.lower() if text.isupper() else text
    return _has_plural(text) or any(_mentions(part, ()) for part in _parts(text)[::2])


def attributed(text: str, speaker: str | None, names: Container[str] = (), *, own_sheet: bool = False) -> str:
    """With the speaker's name for "I" and "my", since it is read long after anyone knows who said it.

    `names` are those of the people at the table. What can't be reworded for certain is kept as a quotation.

    >>> attributed("I owe him my life", "Vonda"), attributed("I owe him", None), attributed("we eloped", "Vonda")
    ("Vonda owes him Vonda's life", 'someone said "I owe him"', 'Vonda said "we eloped"')
    """
    if not speaks_of_self(text):
        return text
    if not speaker or text.isupper() or (_has_plural(text) and not own_sheet):  # "We" could be with anyone.
        return quoted(text, speaker)
    return "".join(part if at % 2 else _reworded(part, speaker, names) for at, part in enumerate(_parts(text)))


def quoted(text: str, speaker: str | None) -> str:
    inner = re.sub('["“”]', "'", "".join(_parts(text)))
    return f'{speaker or SOMEONE} said "{inner}"'


def as_mine(fact: str) -> str:
    """A fact about somebody as they would say it, or nothing when unsure.

    >>> as_mine("is proud of his mother"), as_mine("his name is Adam")
    ('I am proud of my mother', '')
    """
    return _retold(fact, "I", "my")


def as_yours(fact: str) -> str:
    """
    >>> as_yours("lives in New York"), as_yours("can't whistle")
    ('you live in New York', "you can't whistle")
    """
    return _retold(fact, "you", "your")


def conjugated(words: Sequence[str]) -> list[str]:
    """What followed "I" or "you", as it would follow a name."""
    result = list(words)
    verb = next((at for at, word in enumerate(words) if not is_adverb(word)), None)
    if verb is None:
        return result
    result[verb] = re.sub(r"^[a-z']+(?![\w-])", lambda found: third_person(found[0]), words[verb])
    # After "will" or "to", a second verb is an infinitive too.
    if words[verb] not in word_class("modals") and "'" not in words[verb] and words[verb + 1 : verb + 2] != ["to"]:
        for at in range(verb + 2, len(words) - 1):
            if words[at - 1] in ("and", "but", "then") and (base_of(words[at]) == words[at] or words[at] == "am"):
                result[at] = third_person(words[at])
    return result


def contracted_verb(contraction: str, following: str) -> str:
    """
    >>> contracted_verb("I'm", "rich"), contracted_verb("I'd", "sell"), contracted_verb("I'd", "sold")
    ('am', 'would', 'had')
    """
    verb = long_form(contraction).split()[-1]
    return "had" if verb == "would" and is_past(following) else verb


def is_a_pit(before: str) -> bool:
    """Whether "mine" after these words is a noun, as in "an old tin mine"."""
    for word in reversed(re.split(r"[^\w' -]", before.lower())[-1].split()[-3:]):
        if word in word_class("determiners") or word.endswith("'s"):
            return word not in ("that", "this", "these", "those", "all")
        if is_grammar(word) or base_of(word) or is_past(word):
            break
    return False


def _parts(text: str) -> list[str]:
    """Outside and inside quotation marks in turn. Dictation loses a mark that comes before or after all the words."""
    text = text.replace("’", "'")
    if len(marks := list(re.finditer(r'(?<!\d)"|[“”]', text))) % 2:
        closes = marks[0].start() and not text[marks[0].start() - 1].isspace()
        text = {"”": "“"}.get(marks[0][0], '"') + text if closes else text + {"“": "”"}.get(marks[-1][0], '"')
    return _QUOTED.split(text)


def _has_plural(text: str) -> bool:
    return any(map(_PLURAL.search, _parts(text)[::2]))


def _mentions(text: str, names: Container[str]) -> list[re.Match[str]]:
    def is_the_speaker(found: re.Match[str]) -> bool:
        before, after = text[: found.start()], text[found.end() :]
        last, following = ["", *before.split()][-1], [*re.findall(r"^ ([\w']+)", after), ""][0]
        if found[0] == "mine":
            return not (is_a_pit(before) or (last == "to" and following and not is_grammar(following)))
        # As in "Elizabeth I".
        numeral = last.istitle() and last.isalpha() and last not in names and not following
        return found[0] != "I" or not (numeral or last in _NUMBERED)

    return list(filter(is_the_speaker, _SINGULAR.finditer(text)))


def _reworded(text: str, speaker: str, names: Container[str]) -> str:
    mentions = _mentions(text, names)
    for found in reversed(mentions):  # From the end, so that the earlier ones stay where they are.
        word, before, after = found[0].lower(), text[: found.start()], text[found.end() :]
        if word in ("my", "mine"):
            text = f"{before}{speaker}'s{after}"
        elif word == "myself" and any(each[0][0] in "Ii" for each in mentions[: mentions.index(found)]):
            text = f"{before}{'' if before.endswith('I ') else 'themselves'}{after}".replace("  ", " ")
        elif word in ("me", "myself") or _shares_its_verb(word, before, after):
            text = f"{before}{speaker}{after}"
        else:
            text = f"{before}{speaker}{_third_person(word, after)}"
    return text


def _shares_its_verb(word: str, before: str, after: str) -> bool:
    """As in "he and I were friends", but not "he left and I cry"."""
    if word != "i" or after.startswith((" and ", " or ")):
        return word == "i"
    partner = _CLAUSE_BREAK.split(before.removesuffix(" and "))[-1].strip()
    return before.endswith(" and ") and bool(_ONE_PERSON.fullmatch(partner))


def _third_person(subject: str, rest: str) -> str:
    """All that follows "I", with the verbs of its clause made to agree with a name."""
    aside = re.match(r"(?:,[^,]+,)?", rest)  # "I, of course, know"
    assert aside
    clause = re.match(r"[\w' -]*", rest[aside.end() :])
    assert clause
    verbs = clause[0].split()
    if subject != "i":
        verbs.insert(0, contracted_verb(subject, verbs[0] if verbs else ""))
    gap = " " * clause[0].endswith(" ") if verbs else clause[0]
    agreed = "".join(f" {word}" for word in conjugated(verbs))
    return f"{aside[0]}{agreed}{gap}{rest[aside.end() + clause.end() :]}"


def _retold(fact: str, subject: Subject, owner: str) -> str:
    found = _FACT.fullmatch(fact.replace("’", "'").strip().rstrip("."))
    if not found or len(fact.split()) > _LONGEST_FACT or _TANGLED.search(found["rest"]):
        return ""
    verb, rest = found["verb"], found["rest"]
    if _STATES.fullmatch(verb) and re.match(r"$| (?:of|to|with|in|by)\b", rest):
        verb, rest = "is", f" {verb}{rest}"
    if not (agreed := after_subject(subject, verb)):
        return ""
    rest = re.sub(r"\b(?:him|her)self\b", f"{owner}self", rest)
    rest = re.sub(r"\b(?:his|her)\b", owner, rest)
    return f"{subject} {found['adverbs']}{agreed}{rest}"
