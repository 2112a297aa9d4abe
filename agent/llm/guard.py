"""Checks each sentence from a model before it is spoken."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import fuzz

_LONGEST, _SHORTEST = 38, 3  # words
_REPEAT = 82  # per cent alike

_DIRECTION = re.compile(r"\*[^*]*\*|\([^()]*\)|\[[^][]*\]")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_LABEL = re.compile(r"^([\w' -]{1,30}):\s*")
_MARKUP = re.compile(r"[][*()<>{}#_`|~=/\\]|[^\x20-\u024f\u2013-\u2026]")
_QUOTE_MARK = re.compile(r"""["“”]|(?<!\w)['‘](?=\w)|(?<=[^s\s])['’](?!\w)""")
_AMOUNT = r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|hundred|thousand|half)"
_NUMBERS = re.compile(
    rf"{_AMOUNT}\W+(?:\w+\W+){{0,2}}(?:points?|damage|life|health|hp|mana)\b|(?-i:\bDrive\b)|\b(?:dice|life ?points?)\b"
    rf"|\broll(?:s|ed)?\W+(?:an?\W+)?{_AMOUNT}|{_AMOUNT}\W+drive\b",
    re.IGNORECASE,
)
_SPEECH = (
    r"(?:say|said|repl(?:y|ie)|respond|answer|exclaim|shout|cr(?:y|ie)|whisper|mutter|sneer|declare|retort|ask|snarl)"
)
_DEEDS = r"(?:summon|play|draw|decide|choose|feel|gasp|scream|surrender|concede|nod|smile|laugh|realize|realise)"
_OUT_OF_CHARACTER = re.compile(
    r"\b(?:an ai|language model|assistant|as requested|sentences?|prompt|the user|narrator|facilitator|anime)\b"
    rf"|, (?:he|she|they|you|i) {_SPEECH}(?:s|d|ed)?\b",
    re.IGNORECASE,
)
_VERDICT = re.compile(r"\b(?:wins|winner|victor\w*|triumphant|loses|defeat\w*|game over|duel is over)\b", re.IGNORECASE)
# At Decade's party, dice and defeats are only conversation. What must not be invented is cards, claims and Challenges.
_LONGEST_AT_PARTY = 26  # words
_PARTY_RULES = re.compile(
    rf"(?:{_AMOUNT}|\d+)\W+(?:\w+\W+)?(?:cards?|points)\b|\b(?:draw|discard|stake|keep|bid)s? (?:an?|your|my|the) card"
    r"|\bi (?:claim|yield|object|counter|challenge)\b|\b(?:kept pile|end (?:the )?scene|npcs?|role-?play\w*)\b",
    re.IGNORECASE,
)
_GUESTS_DEEDS = re.compile(
    r"(?:^|[,;] |\b(?:and|then|as|so) )you (?:\w+ly )?(?:blush|nod|sigh|gasp|shrug|smile|laugh|cry|weep|flinch"
    r"|storm|slap|kiss|hug|grab|walk|turn|lean|sip|agree|admit|decide|feel|realise|realize|burst|reply|whisper)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Guard:
    speaker: str
    players: tuple[str, ...] = ()  # the characters whom only their players speak for
    avoid: tuple[str, ...] = ()  # topics, and any other words that must not be said
    recent: tuple[str, ...] = ()
    heard: str = ""  # a number that a player said may be said back
    may_boast: bool = False  # an NPC can claim victory; the Facilitator would be believed
    at_party: bool = False  # Decade's rules apply instead of Hearts'

    def passed(self, sentence: str) -> str | None:
        """The sentence fit to be spoken, or None."""
        sentence = self._without_label(_DIRECTION.sub(" ", _BOLD.sub(r"\1", sentence)).strip())
        sentence = re.sub(r"\.{3,} ?(?=\w)", "... ", sentence)
        sentence = re.sub(r" ([,.!?])", r"\1", " ".join(_QUOTE_MARK.sub("", sentence).split())).lstrip(",.-> ")
        return None if self.fault(sentence) else sentence[0].upper() + sentence[1:]

    def fault(self, sentence: str) -> str | None:
        if not _SHORTEST <= len(sentence.split()) <= (_LONGEST_AT_PARTY if self.at_party else _LONGEST):
            return "length"
        if _MARKUP.search(sentence) or _LABEL.match(sentence):
            return "markup"
        rules = _PARTY_RULES if self.at_party else _NUMBERS
        if rules.search(sentence) or any(n not in self.heard for n in re.findall(r"\d+", sentence)):
            return "numbers"
        if self._speaks_for_player(sentence):
            return "player"
        if _OUT_OF_CHARACTER.search(sentence) or re.search(rf"\b{re.escape(self.speaker)} {_SPEECH}", sentence):
            return "out of character"
        if self.at_party and re.search(rf", {re.escape(self.speaker)}[,.!?]", sentence):  # It has swapped parts.
            return "out of character"
        if not (self.may_boast or self.at_party) and _VERDICT.search(sentence):
            return "verdict"
        if mentions(sentence, self.avoid):
            return "avoided"
        if any(fuzz.ratio(sentence.casefold(), earlier.casefold()) >= _REPEAT for earlier in self.recent):
            return "repeat"
        return None

    def _without_label(self, sentence: str) -> str:
        label = _LABEL.match(sentence)
        own = label and set(label[1].casefold().split()) <= {*self.speaker.casefold().split(), "reply", "announcer"}
        return sentence[label.end() :] if label and own else sentence

    def _speaks_for_player(self, sentence: str) -> bool:
        if not sentence.endswith("?") and re.match(rf"(?:then |and )?you (?:{_SPEECH}|{_DEEDS})\b", sentence, re.I):
            return True
        if self.at_party and not sentence.endswith("?") and _GUESTS_DEEDS.search(sentence):
            return True
        # A name followed by a verb: "Mira gasps". "Mira's dragon gasps" and "Mira, you fool" are fine.
        verb = (
            r"(?:\w+ly )?(?!is\b|was\b|has\b|as\b|its\b|his\b|this\b|across\b|towards\b)(?:\w+s|\w+ed|said|can only)\b"
        )
        acts = (rf"\b{re.escape(name)}(?: |\b(?!'s).*\bs?he ){verb}" for name in self.players)
        return any(re.search(act, sentence, re.IGNORECASE) for act in acts)


def mentions(text: str, topics: tuple[str, ...]) -> bool:
    """Whether the text has every telling word of any topic, in any of its usual forms.

    >>> mentions("A spider drops in!", ("spiders",)), mentions("The animals cheer.", ("harm to animals",))
    (True, False)
    """
    if not topics:
        return False
    said = set(map(_stem, re.findall(r"\w+", text.casefold())))
    wanted = ({_stem(word) for word in re.findall(r"\w+", topic.casefold())} - _SMALL_WORDS for topic in topics)
    return any(words and words <= said for words in wanted)


@lru_cache(maxsize=10_000)
def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ies|ing|ed|es|s|e|y)$", "", word)


_SMALL_WORDS = set(map(_stem, ("a", "an", "the", "to", "of", "in", "no", "any", "anything", "about", "with", "please")))
