"""Whom the table calls "he" or "she". A wrong one is worse than "they", so only what has no other owner counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from agent.games.decade import notes
from agent.games.shared.story.parts import Outline
from agent.language.pronouns import speaks_of_self
from agent.session.history import Past
from agent.session.transaction import PublicTransaction
from prompts import load
from rules.decade.state import View

_PRONOUNS = dict.fromkeys(("he", "his", "himself"), "he") | dict.fromkeys(("she", "her", "herself"), "she")
_ANY = re.compile(r"\b(?:s?he|his|her|himself|herself)\b", re.IGNORECASE)
_OWN = re.compile(r"\b(?:s?he|himself|herself|his|her(?= (?!(?:an?|the|to|in|on|at|for|and|back|up|out)\b)\w))\b")
_IS_A = re.compile(r"(?:is |was )?(?:an?|the|\w+'s) (?:[\w-]+ )??([a-z]+)(?=$|[,.]| (?:who|of|in|at|with|and)\b)")
_TALKING = re.compile(r"\b(?:I|[Yy]ou)\b")
_SUBJECT = re.compile(r"(?:that )?(s?he|his|her)\b", re.IGNORECASE)
_OUTRIGHT = 3  # votes


def note(tx: PublicTransaction, dictated: str, player: str, teller: str | None) -> None:
    """A sheet keeps no subject. Whoever says "he" in a fact of their own may mean someone else."""
    if (found := _SUBJECT.match(dictated)) and not (teller == player and speaks_of_self(dictated)):
        notes.PRONOUN.put(tx.gist, (player, _PRONOUNS[found[1].lower()]))


def used(past: Past, outline: Outline) -> dict[str, str]:
    """By character. Where the table has used both as often, there is none."""
    if not past.views:
        return {}
    view: View = past.views[-1][1]
    talk = [each.text for each in past.story if not (each.ours or each.given or each.undone) and _has_one(each.text)]
    votes = defaultdict[str, Counter[str]](Counter)
    names = tuple(said for said, name in outline.names.items() if said == name)  # A player's own may differ.
    for name, pronoun in (each for line in talk for each in _in_talk(line, names)):
        votes[name][pronoun] += 1
    for noted in (notes.PRONOUN.of(each.gist) for each in past.story if each.given and not each.undone):
        if noted and noted[0] in view.players:
            votes[view.players[noted[0]].called][noted[1]] += _OUTRIGHT
    for player in view.players.values():
        votes[player.called].update(it for fact in player.facts for it in _on_a_sheet(fact.text, talk))
    for npc in view.npcs.values():
        words = re.findall(r"[a-z]+", re.sub(r"\w+['’]s (?=\w)(?<!he's )", "", f"{npc.name} {npc.about}".lower()))
        votes[npc.name].update([_nouns()[word] for word in words if word in _nouns()][:1])
    return {name: max(each, key=each.__getitem__) for name, each in votes.items() if each and each["he"] != each["she"]}


@lru_cache(maxsize=20_000)
def _has_one(line: str) -> bool:
    return bool(_ANY.search(line))


@lru_cache(maxsize=5_000)
def _in_talk(line: str, names: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """As in "Poor Maggie, she's worn out", and "Gordon pours himself a drink"."""
    named = [name for name in names if re.search(rf"\b{re.escape(name)}\b", line)]
    if len(named) != 1:
        return ()
    name, text = re.escape(named[0]), line.replace("’", "'")
    # In "Maggie, he's here" she is only being spoken to.
    about = rf"\b(?:[Pp]oor(?: old)?|seen|about|[Ww]here's|[Hh]ere's|[Tt]hat's|[Ll]ook at|know) {name}[,.?!] (s?he)\b"
    found = re.search(rf"(?i:{about})|\b{name} (?:[a-z]+ ){{1,2}}(himself|herself)\b", text)
    return ((named[0], _PRONOUNS[(found[1] or found[2]).lower()]),) if found else ()


def _on_a_sheet(fact: str, talk: list[str]) -> Iterator[str]:
    if (role := _IS_A.match(fact)) and role[1] in _nouns():
        yield _nouns()[role[1]]
    elif found := _OWN.search(fact):
        before, phrase = fact[: found.start()].split(), " ".join(fact[found.start() :].split()[:2])
        another = any(word[0].isupper() or word.removesuffix("'s") in _nouns() for word in before) or '"' in fact
        # What was overheard from "I hid his letters" is about somebody else's.
        if not (another or any(phrase in line and _TALKING.search(line) for line in talk)):
            yield _PRONOUNS[found[0]]


@cache
def _nouns() -> dict[str, str]:
    words = load("decade/stock")["voices"]
    return dict.fromkeys(words["high"], "she") | dict.fromkeys(words["low"], "he")
