"""Words what one line establishes as a sheet would have it, before anyone knows who "you" and "I" are."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from agent.games.decade.facts.lexicon import is_number, opening, table, word_list
from agent.games.decade.facts.marks import Kind, Mark, marked
from agent.games.decade.facts.sheet_wording import short_verb
from agent.language.cues import everyday_words, is_adverb, is_auxiliary, is_grammar
from agent.language.morphology import base_of, is_past, lemma, looks_third_person, past, singular
from agent.language.pronouns import SOMEONE, conjugated, contracted_verb, is_a_pit

if TYPE_CHECKING:
    from agent.language.reader import Reader

# Whom a remark is about, where the line gives no name. These are in the save format.
YOU, ME, THEM = "?", "!", "^"
TOPIC = "*"  # whoever the talk is about, for a fact that is told of someone or something else
IF_SO = "~"  # "you", if the answer is yes

_SURE, _SURE_OF_NAME = 0.65, 0.6
_IMPLIED = {"yours": Mark("who", "you", 0), "mine": Mark("who", "I", 0)}
_MOST_WORDS, _LONGEST_NAME = 16, 3
_OWNERS = {"you": YOU, "your": YOU, "i": ME, "me": ME, "my": ME, "our": ME}
_OWN_WORDS = {
    YOU: {"you": "them", "your": "their", "yours": "theirs", "yourself": "themselves"},
    ME: {"i": "they", "me": "them", "my": "their", "mine": "theirs", "myself": "themselves", "our": "their"},
    THEM: {"his": "their", "himself": "themselves", "herself": "themselves"},
}
_DONE_TO = ">"  # Before YOU or ME: another is the subject, so "them" would be unclear and a name is used.
_SHARED = {"our": "the group's", "us": "the group", "we": "the group"}
_THIRD = ("he", "she", "they", "it")


class Remark(NamedTuple):
    about: str
    fact: str  # Any "my" or "your" that is left in it is the other person's.


class Overheard(NamedTuple):
    kind: Kind
    remarks: list[Remark]
    hailed: str | None  # the player who was last called by name


def overheard(
    text: str, names: Mapping[str, str], reader: "Reader | None", topic: str = "", strangers: Collection[str] = ()
) -> Overheard:
    """`topic` is what "it" or "she" would be, such as "wife". `strangers` are names that are nobody's yet.

    >>> overheard("Otto! You sold my boat.", {}, None).remarks
    [Remark(about='?', fact='is called Otto'), Remark(about='?', fact='sold my boat')]
    """
    line, found, you = marked(text, [*names, *strangers], reader), list[Remark](), YOU
    hailed: str | None = None
    latest, all_calls = Remark(TOPIC, topic), _calls(line.sentences, names, strangers)
    for sentence in line.sentences:
        calls = [mark for mark in sentence if mark in all_calls]
        sentence = [mark for mark in sentence if mark in calls or mark.slot != "called"]
        subject: Mark | None = None
        for mark in (*calls[:1], *(mark for mark in sentence if mark not in calls[:1])):
            name = mark.text.removesuffix(" here")
            name = name[4:] if name[:4].lower() == "our " and name[4:].istitle() else name
            if mark in calls and (player := player_called(name, names)):
                you = hailed = player
            elif mark in calls or (mark.slot == "self" and mark.chance >= _SURE):
                if naming := list(_naming(mark, names)):
                    you, found = YOU if mark in calls else you, found + naming
            elif mark.slot == "who" and not player_called(name, names) and name.title() in map(str.title, strangers):
                you, subject = YOU, mark._replace(text="you")
                found += _naming(mark._replace(text=name), names)
            elif mark.slot == "who":
                subject = mark._replace(text=name)
            elif mark.chance >= _SURE and not _trails(mark, sentence):
                if mark.slot == "got" and subject and subject.text.lower() == "you":
                    mark = mark._replace(slot="has")  # "You've got a yacht and a butler."
                for about, fact in _Wording(names, latest).of(mark, subject):
                    found.append(Remark(you if about == YOU else about, fact))
                    latest = Remark(about, thing_in(fact)) if thing_in(fact) else latest
                subject = _IMPLIED.get(mark.slot, subject)
    return Overheard(line.kind, list(dict.fromkeys(found)), hailed)


def _calls(sentences: Sequence[Sequence[Mark]], names: Mapping[str, str], strangers: Collection[str]) -> list[Mark]:
    """A line brings in only one new name. Any other is a title or a tease: "Bruno, you old ox"."""
    calls = [mark for each in sentences for mark in each if mark.slot == "called" and mark.chance >= _SURE_OF_NAME]
    known = {**names, **{name: name for name in strangers}}
    new = [mark for mark in calls if not player_called(mark.text, known) and any(_naming(mark, names))]
    first = max(new, key=lambda mark: round(mark.chance, 1), default=None)
    whole = [mark for mark in new if first and player_called(first.text, {mark.text: "it"})]  # "Whit! Whitney."
    return [mark for mark in calls if player_called(mark.text, known) or mark in whole]


def _trails(mark: Mark, sentence: Sequence[Mark]) -> bool:
    """It only goes on about something else: "your cottage| in the swamp", "the friend| who plays the tuba"."""
    first = mark.text.split()[0].lower()
    follows = any(each.start < mark.start and each.slot != "called" for each in sentence)
    return mark.slot in _IMPLIED and (first == "who" or (follows and first in word_list("prepositions")))


def player_called(said: str, names: Mapping[str, str]) -> str | None:
    """By a whole name, a part of it or a pet form.

    >>> [player_called(said, {"Gordon Pike": "Tom"}) for said in ("gordon", "Mr Pike", "Gordy", "Gordon's mum")]
    ['Tom', 'Tom', 'Tom', None]
    """
    if exact := next((player for name, player in names.items() if name.casefold() == said.casefold()), None):
        return exact
    if parts := _name_parts(said):
        found = {player for name, player in names.items() if _is_form_of(parts, _name_parts(name))}
    else:  # It is only a title.
        found = {player for name, player in names.items() if said.casefold() in name.casefold().split()[:-1]}
    return found.pop() if len(found) == 1 else None


def thing_in(fact: str) -> str:
    """
    >>> thing_in("has a juice bar"), thing_in("has twins"), thing_in("has been to Peru")
    ('juice bar', 'twins', '')
    """
    found = re.fullmatch(r"(?:still )?has (?:an? )?([\w' -]+?)(?: called .*)?", fact)
    return found[1] if found and not any(is_grammar(word) or is_past(word) for word in found[1].split()) else ""


def topic_of(line: str, facts: Sequence[str]) -> str:
    """What "it" or "she" would be in the next line.

    >>> topic_of("How's the bar?", ["has a bar"]), topic_of("How's your dad?", [])
    ('bar', 'dad')
    """
    owned = (word for word in re.findall(r"\b(?:my|your) ([\w-]+)", line.lower()) if _is_somebody(word))
    return next(filter(None, map(thing_in, reversed(facts))), "") or next(owned, "")


def _is_somebody(thing: str) -> bool:
    return any(word in word_list("relatives", "kin") for word in thing.split()[-1:])


def _name_parts(name: str) -> list[str]:
    return [word for word in name.casefold().replace(".", " ").split() if word not in word_list("ranks", "determiners")]


def _is_form_of(said: Sequence[str], name: Sequence[str]) -> bool:
    if not name or set(said) <= set(name) or (set(name) <= set(said) and "'" not in "".join(said)):
        return bool(name)
    stem = re.sub(r"(?:y|ie|o|s)$", "", said[0])
    return len(said) == 1 and len(stem) >= 3 and name[0].startswith(stem)


def _naming(mark: Mark, names: Mapping[str, str]) -> Iterator[Remark]:
    words = list(dict.fromkeys(re.split(r"[,!?]", mark.text)[0].split()))
    ordinary = word_list("not_names", "relatives", "everyone_has", "titles")
    if len(words) > _LONGEST_NAME or all(word.lower() in ordinary or is_grammar(word.lower()) for word in words):
        return
    words = [word for at, word in enumerate(words) if not (at and word in word_list("not_names"))]  # "val hiya"
    if not player_called(name := " ".join(word[0].upper() + word[1:] for word in words), names):
        yield Remark(ME if mark.slot == "self" else YOU, f"is called {name}")


class _Wording:
    def __init__(self, names: Mapping[str, str], topic: Remark) -> None:
        self._names, (self._topic_owner, self._topic) = names, topic

    def of(self, mark: Mark, subject: Mark | None) -> Iterator[Remark]:
        if not (words := _fluent(mark.text)):
            return
        found: tuple[str, list[str]] | None = None
        inverted = is_auxiliary(words[0].lower()) and words[1:2] == ["you"]
        match "asked" if inverted and mark.slot != "open" else mark.slot:
            case "yours" | "mine" if words[0].lower() == "your":
                pass
            case "were":
                said = _predicate(words)
                found = YOU, ["was", *said[1:]] if said[0] == "is" else said
            case "works":
                found = YOU, ["works", *(["at", *words] if words[0] == "the" else ["in", *map(str.lower, words)])]
            case "does" if subject and (who := _fluent(subject.text)):
                found = self._clause(who, words)
            case "yours" | "mine" if not (words := _with_verb("who", words)) or _is_a_scrap(words):
                pass
            case "yours" | "mine":
                found = YOU if mark.slot == "yours" else _unsaid(words), _predicate(words)
            case "you_did" | "i_did":
                found = YOU if mark.slot == "you_did" else ME, [_past(words[0].lower()), *words[1:]]
            case "asked" | "open":
                found = self._question(words)
            case "has" | "got" | "had":
                found = self._possession(words, mark.slot)
            case "lives" | "visited":
                place = [word.title() if word.islower() and not is_grammar(word) else word for word in words]
                found = YOU, ["lives in" if mark.slot == "lives" else "has been to", *place]
        if found and (fact := self._finished(*found)):
            about = found[0].removeprefix(_DONE_TO)
            yield Remark(IF_SO if mark.slot == "open" and about == YOU else about, fact)

    def _clause(self, who: list[str], words: list[str]) -> tuple[str, list[str]] | None:
        if short := re.fullmatch(r"(\w+)('(?:re|ve|m|d|ll))", who[-1]):
            who, words = [*who[:-1], short[1]], [short[2], *words]
        words = _with_verb(who[-1], words[1:] if words[0] in ("here", "then") else words)
        if not words:
            return None
        if singled := re.fullmatch(r"\w+ the one who('s)? (.+)", " ".join(words)):
            words = _with_verb("who", [*filter(None, [singled[1]]), *singled[2].split()])
        if who[0].lower() in ("this", "that") and who[-1] in ("man", "woman", "one", "guy", "girl"):
            who = ["he"]
        first, whole = who[0].lower(), " ".join(who)
        if first == "you":
            words = [word for at, word in enumerate(words) if (at, word) != (1, "both")]
        if whole.lower() in ("you two", "you both"):
            who, words = who[:1], [{"are": "is", "were": "was"}.get(words[0], words[0]), *words[1:]]
        if first == "we" or "and" in who:
            return self._pair(who, words)
        if len(who) == 1 and first in _OWNERS:
            agreed = conjugated(words) if _is_verb(words) else _predicate(words)
            if agreed[0] == "still" and agreed[1:] and past(agreed[1]) == agreed[1]:  # "Read" looks like its own past.
                agreed[1] += "s"
            return _OWNERS[first], agreed
        if player := player_called(whole, self._names):
            return player, words
        if who[-1] == "name" and first != "my":
            return None
        if owned := self._owned(who):
            return owned[0], ["their", *owned[1], *words]
        other = next((_OWNERS[word.lower()] for word in words if word.lower() in _OWNERS), None)
        if first in _THIRD and len(who) == 1 and self._means_the_topic(first):
            return other or self._topic_owner, ["their", self._topic, *words]
        if first in ("he", "she") and len(who) == 1:
            return THEM, [_unowned(words, at) if first == "she" else word for at, word in enumerate(words)]
        # Somebody else's doings belong to whoever they were done to.
        named = [first if is_grammar(first) else who[0][0].upper() + who[0][1:], *who[1:]]
        if first in ("they", "it"):
            named, words = (
                [SOMEONE if first == "they" else "something"],
                conjugated(words) if first == "they" else words,
            )
        if other:
            return _DONE_TO + other, [*named, *words]
        if first in ("the", "his", "her"):
            return TOPIC, ["their", *who[1:], *words]
        return None if is_grammar(first) and not {"him", "her", "his"} & set(words) else (TOPIC, [*named, *words])

    def _means_the_topic(self, pronoun: str) -> bool:
        if pronoun == "they":
            return singular(self._topic) != self._topic
        return bool(self._topic) and _is_somebody(self._topic) == (pronoun != "it")

    def _pair(self, who: list[str], words: list[str]) -> tuple[str, list[str]] | None:
        """Said of two, so it names both."""
        if who[0].lower() == "we" and _is_somebody(self._topic):
            return ME, ["and", "their", self._topic, *words]
        both = ["me", "you"] if who[0].lower() == "we" else " ".join(who).split(" and ")
        own = next((each for each in both if each.lower() in ("i", "me")), None) or next(
            (each for each in both if each.lower() == "you"), None
        )
        if not own or len(both) != 2:
            return None
        return _OWNERS[own.lower()], ["and", *both[1 - both.index(own)].split(), *words]

    def _question(self, words: list[str]) -> tuple[str, list[str]] | None:
        verb = words[0].lower().removesuffix("n't")
        size = 2 if words[1:2] and words[1].lower() in ("your", "my") else 1
        who, rest = words[1 : 1 + size], [word for word in words[1 + size :] if word.lower() != "ever"]
        if not (is_auxiliary(verb) and rest) or rest[0].lower() == "not":
            return None
        rest = [word for word in rest if word.lower() != "any"]
        if (
            verb == "did"
            and (at := next((at for at, word in enumerate(rest) if not is_adverb(word)), None)) is not None
        ):
            return self._clause(who, [*rest[:at], _past(rest[at].lower()), *rest[at + 1 :]])
        if verb == "does":
            return self._clause(who, conjugated(rest))
        return self._clause(who, rest if verb == "do" else [verb, *rest]) if rest else None

    def _owned(self, words: list[str]) -> tuple[str, list[str]] | None:
        """Whose a thing is by its possessive, and the thing."""
        if words[0].lower() in ("my", "your", "our") and words[1:]:
            return _OWNERS[words[0].lower()], words[1:]
        if words[0].lower() in ("his", "her") and words[1:]:
            return THEM, words[1:]
        owner, _, thing = " ".join(words).partition("'s ")
        return (player, thing.split()) if thing and (player := player_called(owner, self._names)) else None

    def _possession(self, words: list[str], slot: str) -> tuple[str, list[str]] | None:
        about, thing = self._owned(words) or (ME if words[-1] == "mine" else TOPIC if slot == "got" else YOU, words)
        thing = thing[: next((at - 1 for at, word in enumerate(thing) if word in ("yours", "mine")), len(thing))]
        thing = [word for word in thing if word.lower() not in word_list("compliments")]
        thing[-1:] = [word.removesuffix("'s") for word in thing[-1:]]  # "The farm's yours?"
        if thing and thing[0].lower() in ("the", "this", "that", "those", "a", "an"):
            thing = thing[1:]
        if not thing or " ".join(thing).lower() in word_list("everyone_has") or "'s" in thing[0]:
            return None
        if is_grammar(thing[0].lower()) or is_number(thing[-1].lower()):
            return None
        if slot == "had" and (occasion := table("occasions").get(thing[-1].lower())) and len(thing) == 1:
            return about, occasion.split()
        if len(thing) > 1 and thing[-1].istitle() and thing[-2].lower() in word_list("relatives"):
            thing = [*thing[:-1], "called", thing[-1]]
        if slot == "got":
            thing = [thing[0].lower(), *thing[1:]]
        head = next((word for word, after in zip(thing, [*thing[1:], "of"], strict=True) if _ends_a_noun(after)), "")
        several = singular(head) != head or is_number(thing[0].lower())
        article = [] if several else [_article(thing[0])]
        return about, ["had" if slot == "had" else "has", *article, *thing]

    def _finished(self, about: str, words: list[str]) -> str:
        """Nothing, unless it is whole and can be read without the talk around it."""
        keys = [word.lower() for word in words]
        end = next((at for at in range(1, len(keys)) if opening("tails", keys, at) == len(keys) - at), len(keys))
        end -= end > 2 and keys[end - 1] in ("and", "but")
        words, keys = words[:end], keys[:end]
        pointers = [at for at, key in enumerate(keys) if key in word_list("pointers") and not _leads_on(keys, at)]
        if about == THEM and pointers and keys[0] == "their" and keys[pointers[0]] in ("him", "her"):
            words[pointers.pop(0)] = "them"  # "His wife left him."
        if pointers and self._topic and keys[pointers[0]] in ("it", "him", "her", "them") and pointers[0] <= 3:
            words[pointers.pop(0)] = f"the {self._topic}"
        if pointers == [1] == [len(keys) - 1] and keys[1] in ("him", "her"):
            words[pointers.pop()] = keys[1] = SOMEONE
        told = [at for at, key in enumerate(keys) if not (is_grammar(key) or key in word_list("pointers"))]
        # "Left Yale to run it" still says something, but "gave it to charity" doesn't.
        vague = pointers and sum(at < pointers[0] for at in told) < 2 + (keys[0] == "their")
        if vague or not words or len(words) > _MOST_WORDS or _is_unfinished(keys):
            return ""
        own = _SHARED | _OWN_WORDS.get(about, {})
        fact = " ".join(_own(words, at, own) for at in range(len(words)))
        fact = re.sub(r"\b(they) (?:was|(am))\b", lambda found: "they are" if found[2] else "they were", fact)
        return re.sub(r"^has (still )?got(?= (?!\w+ed\b|back|in|out|over|rid))", r"\1has", fact)


def _unowned(words: Sequence[str], at: int) -> str:
    return "their" if words[at] == "her" and _leads_on([word.lower() for word in words], at) else words[at]


def _fluent(text: str) -> list[str]:
    """Without hesitations, stammers and the words that only colour speech."""
    text = re.sub(
        r"(?i),? \b(?:um+|uh|er|erm)\b,?|, (?:like|you know|what|I mean),|(?<=got) like(?= an? )", "", f" {text}"
    )
    words = [word for word in text.strip(" ,").split() if word.lower() not in word_list("stresses")]
    return [word for word, before in zip(words, ["", *words], strict=False) if word.lower() != before.lower()]


def _with_verb(subject: str, words: list[str]) -> list[str]:
    """With "'re" and the like spelled out."""
    if not words or not words[0].startswith("'"):
        return words
    following = next((word.lower() for word in words[1:] if not is_adverb(word)), "")
    if words[0] == "'s":
        return [short_verb(subject.lower(), following) or "is", *words[1:]]
    return [contracted_verb(f"you{words[0]}".replace("you'm", "I'm"), following), *words[1:]]


def _is_verb(words: Sequence[str]) -> bool:
    """Whether it opens with a verb that can follow a subject. Speech leaves out "are": "you still working?"."""
    first = next((word.lower() for word in words if not is_adverb(word.lower())), "")
    return is_auxiliary(first) or not (is_grammar(first) or first.endswith("ing") or first == "been")


def _predicate(words: list[str]) -> list[str]:
    """Supplies what "Still single" and "Been living in my car" leave out."""
    words = [words[0] if words[0].isupper() and len(words[0]) > 1 else words[0].lower(), *words[1:]]
    at = next((at for at, word in enumerate(words) if not is_adverb(word)), 0)
    first, alone = words[at], at + 1 == len(words)
    if first == "been" or (first == "got" and at):
        return ["has", *words]
    state = first in word_list("traits") and (alone or words[at + 1] == "with")
    if is_auxiliary(first) or (not state and (is_past(first) or (looks_third_person(first) and not alone))):
        return conjugated(words)
    if base_of(first) == first and not at and words[1:2] and words[1] in ("a", "an", "the", "my", "your"):
        return [_past(first), *words[1:]]  # "How do you marry a cop?"
    if first in ("our", "my"):
        words = [word for word in words if word not in ("very", "own")]
    if first in ("best", "worst") or (first.endswith("est") and not alone and lemma(first) != first):
        return ["is", "the", *words]
    state = state or is_number(first) or first.endswith("ed") or first in word_list("particles", "directions")
    bare_noun = not (state or is_grammar(first) or first.endswith("ing") or at or opening("whereabouts", words))
    return ["is", *([_article(first)] * bare_noun), *words]


def _is_a_scrap(words: Sequence[str]) -> bool:
    """With no subject, "divorced" and "dentist" can stand alone, as "started" and "dishes" can't."""
    first = words[0].lower()
    alone = len(words) == 1 and first not in word_list("traits", "fates")
    return (alone and (is_past(first) or singular(first) != first)) or first in ("to", "of")


def _unsaid(words: Sequence[str]) -> str:
    """With no subject, "Two years sober" is a Guest's own news in a Scene, but at the door it may be anyone's."""
    return ME if any(word.lower() in ("i", "me", "my") for word in words) else TOPIC


def _article(word: str) -> str:
    return "an" if re.match(r"(?i)(?!uni|eu|us[eu]|one)[aeiou]|hour|hon|heir", word) else "a"


def _past(verb: str) -> str:
    return verb if is_past(verb) else past(lemma(verb)) or verb


def _ends_a_noun(following: str) -> bool:
    return is_grammar(following) or following == "called"


def _leads_on(keys: Sequence[str], at: int) -> bool:
    """As in "this year" and "her sister", or an "it" whose noun is in the fact: "wrote a song and sold it"."""
    following = keys[at + 1] if at + 1 < len(keys) else "of"
    if keys[at] in ("this", "that", "her"):
        return not is_grammar(following) or keys[at] == "that" != following != "of"
    return any(key in ("a", "an", "the", "my", "your") for key in keys[:at])


def _is_unfinished(keys: Sequence[str]) -> bool:
    if keys[-1] in ("got", "been", "not", "still") or keys[-1].endswith("n't") or keys[0].startswith("'"):
        return True
    if keys[-1] in word_list("determiners", "conjunctions", "auxiliaries", "modals") and keys[-1] != "her":
        return True
    if len(keys) == 1:  # "Eloped" and "snores" stand alone, as "won" and "moved" don't.
        everyday = lemma(keys[0]) in everyday_words() and keys[0] not in word_list("traits", "fates")
        return everyday or not keys[0].endswith(("ed", "s"))
    return keys[-1] in ("to", "of") or ("both" in keys and "and" not in keys)


def _own(words: Sequence[str], at: int, own: Mapping[str, str]) -> str:
    word, apostrophe, ending = words[at].partition("'")
    key, before = word.lower().rstrip(","), " ".join(words[:at])
    if key not in own or (key == "mine" and is_a_pit(before)):
        return words[at]
    subject = key == "you" and (ending or (at and words[at - 1].lower() in word_list("conjunctions", "since")))
    return ("they" if subject else own[key]) + apostrophe + {"m": "re"}.get(ending, ending) + word[len(key) :]
