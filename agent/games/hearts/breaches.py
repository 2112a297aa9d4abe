"""What a model may not say in Hearts: numbers, wounds, winners and cards that the game did not give it."""

import re
from dataclasses import dataclass
from typing import Literal

from agent.language.morphology import singular
from agent.llm.breaches import AMOUNT, any_of
from agent.llm.guard import Breaches, Guard

_NUMBERS = any_of(
    rf"{AMOUNT}\W+(?:\w+\W+){{0,2}}(?:points?|damage|life|health|hp|mana)\b",
    r"\b(?:your|my|the) (?:next |last )?roll\b",
    r"(?-i:\bDrive\b)|\bto roll\W*$|\b(?:dice|life ?points?|(?:your|more|extra|some) drive)\b",
    rf"\broll(?:s|ed)?\W+(?:an?\W+)?(?:{AMOUNT}|doubles?|snake eyes)|{AMOUNT}\W+(?:\w+ )?drives?\b",
)

_VERDICT = any_of(r"\b(?:wins|winner|victor\w*|triumphant|loses|defeat\w*|game over|duel is over)\b")
_THE_DUEL = r"(?= (?:the|this|our) (?:duel|match|game|tournament)\b|\W*$|,| and\b)"
_I_WIN = any_of(
    rf"\b(?:i(?: have|'ve)?(?: already)? w[io]n|you(?: have|'ve)?(?: already)? los[et]){_THE_DUEL}",
    r"\bi(?: am|'m) (?:the (?:winner|champion|victor)|victorious)|\b(?:victory|the (?:duel|match|game|win)) is mine\b",
)
_YOU_WIN = any_of(
    rf"\b(?:you(?: have|'ve)?(?: already)? w[io]n|i(?: have|'ve)?(?: already)? los[et]){_THE_DUEL}",
    r"\byou(?: are|'re) the (?:winner|champion|victor)|\b(?:victory|the (?:duel|match|game|win)) is yours\b",
    r"\bi (?:surrender|concede|forfeit|give up|am (?:beaten|defeated))\b",
)
_SOMEONE_WINS = any_of(r"\b(?:wins|loses) (?:the|this) (?:duel|match|game)|\b(?:wins|the winner is|duel is over)\b")
_BOAST = any_of(
    r"\b(?:i|we)(?: will|'ll| shall| am going to| can)(?: \w+)? (?:win|crush|destroy|defeat|beat|prevail|triumph)\b",
    r"\bno match for (?:me|my)\b|\byou(?:r [\w ]+)? (?:will never|can't|cannot|won't) (?:win|beat|stop|defeat)\b",
    r"\byou(?: will|'ll|(?: are|'re) (?:going|about) to) (?:lose|fall)\b|\bcan (?:crush|destroy) your?\b",
    r"\b(?:i am|i'm) (?:unstoppable|invincible|unbeatable|winning)\b",
    r"\b(?:my|to|for|certain) (?:\w+ )?victory\b|\byou(?: are|'re) (?:doomed|finished)\b",
)
_DESPAIR = any_of(r"\b(?:i am|i'm) (?:doomed|finished|losing|done for)\b|\bno match for you")
_SUCCESS = any_of(
    r"(?<!not )(?<!never )(?<!n't )\b(?:succeeds?|works (?:perfectly|like)|strikes home|lands (?:a|the) (?:\w+ )?"
    r"(?:blow|hit)|direct hit|gets away with|comes true|saves the day)\b"
)
_FAILURE = any_of(r"\b(?:fails|misses|fizzles|to no avail|no effect|unharmed|unscathed|without a scratch)\b")

_FLESH = r"(?:fingers?|arms?|legs?|throat|neck|skin|flesh|bones?)"
_LIMB = rf"(?:{_FLESH}|hands?|wrists?|thumbs?|knuckles|nose|ears?|ankles?|toes?|foot|feet)"
_WOUNDS = r"(?:bit(?:e|es|ing|ten)?|(?:chew|chomp|chop|slic|sever|maul|gnaw|burn|stab|crush|slash|snap|break|cut)\w*)"
# "Its leg" and "the shark's nose" are a card's. Any other limb in a Duel belongs to someone at the table.
_A_PERSONS_LIMB = rf"\b(?:the|that|your|her|their) (?:[\w-]+ )?{_LIMB}\b(?! of\b)"
_WOUND = any_of(
    rf"\b{_WOUNDS} (?:\w+ ){{0,2}}{_A_PERSONS_LIMB}",
    rf"{_A_PERSONS_LIMB}.*\b{_WOUNDS} (?:\w+ )?(?:it|them|off)\b",
    rf"{_A_PERSONS_LIMB} (?:is|are|gets?) {_WOUNDS}",
    r"\b(?:sends|knocks|hurls|throws|flings) you (?:\w+ing|to|into|across|off|down|flat)\b",
)
# No list of verbs is long enough, so a result's narration may not have a player as the object of anything.
_DONE_TO = r"\b(?!(?:and|but|so|as|while|until|when|because|that|now|then|for|from)\b)\w+ "

_CLAIMS_A_CARD = (
    r"\b(?:my|i(?:'ll| will| now)? (?:summon|play|unleash|activate|cast|deploy))(?: the| an?| my)?(?: own)?"
)
_PLAYS = re.compile(r"\bI(?: now)? (?:summon|unleash|activate|cast|deploy|play (?:the |my )?[A-Z])")
_HARMS = r"(?:destroy|crush|smash|flatten|devour|shatter|obliterate|demolish|overpower|beat|wreck|incinerate)e?s"
_TITLE = re.compile(r"(?<=[\w,] )(?!I\b)[A-Z][\w-]+(?: (?:of (?:the )?)?(?!I\b)[A-Z][\w-]+)*")
_BRINGS_OUT = re.compile(r"\b(?:summon\w*|plays?|unleash\w*|activat\w+|casts?|my|your|his|her|with|of) $")

Result = Literal["", "ahead", "behind", "won", "lost", "hit", "miss"]
"""What the rules have decided: how a speaking duellist stands, or how the move being narrated went."""

_AGAINST: dict[Result, tuple[re.Pattern[str], ...]] = {
    "ahead": (_DESPAIR,),
    "behind": (_BOAST,),
    "won": (_DESPAIR, _YOU_WIN),
    "lost": (_BOAST, _I_WIN),
    "hit": (_FAILURE,),
    "miss": (_SUCCESS,),
}


@dataclass(frozen=True)
class DuelBreaches(Breaches):
    result: Result = ""
    opposed: tuple[str, str] = ("", "")  # the card that made the move, and the one that it met
    cards: str = ""  # with the prompt, it names every card in the story; if there is any, other cards are invented
    theirs: tuple[str, ...] = ()  # the cards and deck of the player whom an NPC faces
    talking: bool = False  # it is not the speaker's turn

    def fault(self, sentence: str, guard: Guard) -> str | None:
        if _NUMBERS.search(sentence):
            return "numbers"
        if self._harms_a_player(sentence, guard.players):
            return "player"
        # An NPC can promise victory, but a narrator would be believed.
        if (guard.narrating and _VERDICT.search(sentence)) or self._names_a_winner(sentence):
            return "verdict"
        if self.talking and _PLAYS.search(sentence):
            return "invented card"
        if self._is_against_the_result(sentence):
            return "result"
        if self._takes_their_card(sentence) or (self.cards and self._invents_a_card(sentence, guard.prompt)):
            return "invented card"
        return None

    def _harms_a_player(self, sentence: str, players: tuple[str, ...]) -> bool:
        names = [re.escape(name) for name in players]
        harms = [rf"\b{name}'s {_FLESH}\b|\b{_WOUNDS} (?:\w+ ){{0,3}}{name}'s {_LIMB}\b" for name in names]
        if self.result in ("hit", "miss"):
            harms += [rf"{_DONE_TO}{name}\b(?!'s)" for name in names]
            harms.append(r"\byour?\b")  # It has taken up the player's own voice.
        return bool(_WOUND.search(sentence)) or any(re.search(harm, sentence, re.IGNORECASE) for harm in harms)

    def _names_a_winner(self, sentence: str) -> bool:
        claims = (_I_WIN, _YOU_WIN, _SOMEONE_WINS)
        return self.result not in ("won", "lost") and any(claim.search(sentence) for claim in claims)

    def _is_against_the_result(self, sentence: str) -> bool:
        card, met = map(re.escape, self.opposed)
        harms = rf"{card} (?:\w+ly )?{_HARMS}\b|{met} is (?:destroyed|crushed|flattened|shattered)"
        if self.result == "miss" and card and met and re.search(harms, sentence, re.IGNORECASE):
            return True
        return any(pattern.search(sentence) for pattern in _AGAINST.get(self.result, ()))

    def _invents_a_card(self, sentence: str, prompt: str) -> bool:
        known = set(map(singular, re.findall(r"\w+", f"{prompt} {self.cards}".casefold())))
        return any(
            (" " in title[0] or _BRINGS_OUT.search(sentence[: title.start()]))
            and not set(map(singular, re.findall(r"\w+", title[0].casefold()))) <= known | {"of", "the"}
            for title in _TITLE.finditer(sentence)
        )

    def _takes_their_card(self, sentence: str) -> bool:
        names = (re.escape(re.sub(r"^the |s$", "", card.casefold())) for card in self.theirs if card)
        return any(re.search(rf"{_CLAIMS_A_CARD} {name}s?\b", sentence, re.IGNORECASE) for name in names)
