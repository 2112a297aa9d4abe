"""Drafts facts from what players say to each other. It would sooner miss one than offer a wrong one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from agent.games.decade.facts import vocatives
from agent.games.decade.facts.clauses import Statement, asserted, clauses
from agent.games.decade.facts.lexicon import opening, word_list
from agent.games.decade.facts.permanence import lasts
from agent.games.decade.facts.presuppositions import presupposed
from agent.games.decade.facts.tokens import POSSESSIVE, Sentence, Token, keys_of, split
from agent.language.cues import is_grammar
from agent.language.morphology import singular, third_person
from agent.language.pronouns import is_a_pit

# No turn of speech is this long, and pasted text must not hold up the table.
_LONGEST_LINE = 2_000
_FIRST_PERSON = {"me": "them", "my": "their", "mine": "theirs", "myself": "themselves"}
_SECOND_PERSON = {"you": "them", "your": "their", "yours": "theirs", "yourself": "themselves"}


@dataclass(frozen=True)
class _Viewpoint:
    names: Mapping[str, str]
    speaker: str | None
    interpreter: str | None

    def player(self, subject: Token) -> str | None:
        return subject.player or (self.speaker if subject.key == "i" else self.interpreter)

    def character(self, player: str | None) -> str | None:
        own = (player or "").casefold()
        return next((name for name, whose in self.names.items() if whose == player and name.casefold() != own), None)

    def reworded(self, word: Token, about: str) -> str:
        """A word as it should read on the sheet of `about`."""
        for pronouns, player in ((_FIRST_PERSON, self.speaker), (_SECOND_PERSON, self.interpreter)):
            if word.key in pronouns:
                if player == about:
                    return pronouns[word.key]
                name = self.character(player) or player or "someone"
                return name + POSSESSIVE if pronouns[word.key].startswith("their") else name
        return word.text


def overheard(text: str, names: Mapping[str, str], speaker: str | None, addressee: str | None) -> list[tuple[str, str]]:
    """Each player that the line establishes something about, with the fact.

    >>> overheard("Otto! You still owe me rent.", {"Jane": "Jane", "Rosa": "Jane"}, "Jane", "Mark")
    [('Mark', 'is called Otto'), ('Mark', 'still owes Rosa rent')]
    """
    sentences = [vocatives.set_apart(sentence) for sentence in split(text[:_LONGEST_LINE], names)]
    called = [player if player != speaker else None for player in map(vocatives.player_called, sentences)]
    view = _Viewpoint(names, speaker, next(filter(None, called), addressee))
    found: list[tuple[str, str]] = []
    for sentence, player in zip(sentences, called, strict=True):
        view = replace(view, interpreter=player or view.interpreter)
        found += _facts(sentence, view)
    being_invented = not view.character(addressee) and addressee in dict(found)
    if addressee and not any(called) and (stranger := vocatives.stranger_called(sentences, being_invented)):
        hailed = sentences[0].mark == "!" and len(sentences[0].stretches) == 1
        hailed = hailed and sentences[0].stretches[0][-1].key == stranger.split()[-1].lower()
        if hailed or being_invented or vocatives.greets(sentences):
            found.insert(0, (addressee, f"is called {stranger}"))
        else:  # probably an NPC, whose life belongs on nobody's sheet
            found = [(player, fact) for player, fact in found if player != addressee]
    return list(dict.fromkeys(found))


def _facts(sentence: Sentence, view: _Viewpoint) -> Iterator[tuple[str, str]]:
    stated = []
    for clause in clauses(sentence):
        if (player := view.player(clause.subject)) and (fact := _drafted(clause, player, view)):
            stated.append((player, fact))
    yield from stated
    for stretch in asserted(sentence):
        for owner, fact in presupposed(stretch):
            player = view.player(owner)
            # Neither "you sold your boat" nor "you stole my boat" leaves its owner with one.
            if player and not any(fact.split()[-1] in other.split() for _, other in stated):
                yield player, fact


def _drafted(clause: Statement, player: str, view: _Viewpoint) -> str | None:
    predicate = _trimmed(clause.predicate)
    keys = keys_of(predicate)
    if clause.kin == "name":
        name = [word.text for word in predicate[1:]]
        return " ".join(["is called", *name]) if name and all(word[0].isupper() for word in name) else None
    if not (lasts(predicate, clause.recalled) or (clause.kin and keys in (["is", "dead"], ["died"]))):
        return None
    words = [
        word.text if word.key == "mine" and is_a_pit(" ".join(keys[:at])) else view.reworded(word, player)
        for at, word in enumerate(predicate)
    ]
    verb = next(at for at, key in enumerate(keys) if key not in word_list("adverbs"))
    if singular(clause.kin) == clause.kin:
        words[verb] = third_person(keys[verb])
    fact = " ".join(["their", clause.kin, *words] if clause.kin else words)
    fact = fact.replace(f" {POSSESSIVE}", POSSESSIVE).replace("can not", "can't")
    return fact.replace("has got a", "has a")


def _trimmed(predicate: Sequence[Token]) -> list[Token]:
    """Without the words that only colour speech."""
    words = [word for word in predicate if word.key not in word_list("stresses")]
    keys = keys_of(words)
    end = next((at for at in range(1, len(keys)) if opening("tails", keys, at) == len(keys) - at), len(keys))
    return [word._replace(text=word.key) if is_grammar(word.key) and not word.player else word for word in words[:end]]
