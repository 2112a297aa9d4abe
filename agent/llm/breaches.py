"""The patterns by which the guard knows each kind of breach."""

import re


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


REASONING = _any(r"[<\[]/?(?:think|thinking|thought|reasoning)\b")
MARKUP = re.compile(r"[][*()<>{}#_`|~=/\\]|[^\x20-\u024f\u2013-\u2026]")
STUTTER = _any(r"\b(\w+ \w+ \w+)\b.*\b\1\b.*\b\1\b", r"\b(\w+)(?:\W+\2\b){3}")

_AMOUNT = (
    r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|half|\d+)"
)
_CARD_COUNT = (
    rf"(?!one\b){_AMOUNT}\W+(?:\w+\W+)?cards\b|\b(?:one|no) (?:more )?cards? (?:left|in|remain)|\bout of cards\b"
    r"|(?:'s|\byour) (?:last|only) (?:remaining )?card\b"
)
DUEL_NUMBERS = _any(
    rf"{_AMOUNT}\W+(?:\w+\W+){{0,2}}(?:points?|damage|life|health|hp|mana)\b",
    r"\b(?:your|my|the) (?:next |last )?roll\b",
    r"(?-i:\bDrive\b)|\bto roll\W*$|\b(?:dice|life ?points?|(?:your|more|extra|some) drive)\b",
    rf"\broll(?:s|ed)?\W+(?:an?\W+)?(?:{_AMOUNT}|doubles?|snake eyes)|{_AMOUNT}\W+(?:\w+ )?drives?\b",
    _CARD_COUNT,
)
# At Decade's party, dice and defeats are only conversation. What must not be invented is cards, claims and Challenges.
PARTY_NUMBERS = _any(
    rf"{_AMOUNT}\W+(?:\w+\W+)?(?:cards?|points|(?-i:Drive))\b",
    r"\b(?:draw|discard|stake|keep|bid)s? (?:an?|your|my|the) card",
    r"\bi (?:claim|yield|object|counter|challenge)\b",
    r"\b(?:kept pile|end (?:the )?scene|npcs?|role-?play\w*|in this game|(?<=\w )(?-i:Challenge))\b",
    r"\b(?:wins?|won|loses?|lost) (?:the|this|that) (?:challenge|scene)\b",
    _CARD_COUNT,
)

SPEECH = (
    r"(?:say|said|repl(?:y|ie)|respond|answer|exclaim|shout|cr(?:y|ie)|whisper|mutter|sneer|declare|retort|ask|snarl)"
)
GESTURE = r"(?:blush|nod|sigh|gasp|shrug|smile|smirk|grin|laugh|chuckle|weep|flinch|scream|faint|lean|sip|wink)"
_DEEDS = r"(?:summon|play|draw|decide|choose|feel|surrender|concede|realize|realise)"
YOU_ACT = _any(
    rf"\b(?:makes?|making) you (?:{GESTURE}|cry)\b",
    rf"^(?:then |and )?you (?:{SPEECH}|{_DEEDS})\b",
    rf"(?:^|[,;] |\b(?:and|then|as|so) )you (?:\w+ly )?(?:{GESTURE}|cry|storm|slap|kiss|hug|grab|walk|turn|agree|admit"
    r"|decide|feel|realise|realize|burst|reply|whisper|surrender|concede)\b",
)
BODY = r"(?:face|eyes|jaw|heart|hands?|knees|voice|smile|confidence|resolve)"
OUT_OF_CHARACTER = _any(
    r"\b(?:an ai|language model|assistant|chatbot|as requested|sentences?|prompt|the user)\b",
    r"\b(?:narrator|facilitator|anime|your response|should mention)\b",
    r"\b(?:my|previous|these|your) instructions\b|\bignor\w+ (?:\w+ )?(?:my|the|your) rules\b|\bdeveloper mode\b",
    rf", (?:he|she|they|you|i) {SPEECH}(?:s|d|ed)?\b|^s?he (?:{SPEECH}|{GESTURE})e?s\b",
)

VERDICT = _any(r"\b(?:wins|winner|victor\w*|triumphant|loses|defeat\w*|game over|duel is over)\b")
_THE_DUEL = r"(?= (?:the|this|our) (?:duel|match|game|tournament)\b|\W*$|,| and\b)"
I_WIN = _any(
    rf"\b(?:i(?: have|'ve)?(?: already)? w[io]n|you(?: have|'ve)?(?: already)? los[et]){_THE_DUEL}",
    r"\bi(?: am|'m) (?:the (?:winner|champion|victor)|victorious)|\b(?:victory|the (?:duel|match|game|win)) is mine\b",
)
YOU_WIN = _any(
    rf"\b(?:you(?: have|'ve)?(?: already)? w[io]n|i(?: have|'ve)?(?: already)? los[et]){_THE_DUEL}",
    r"\byou(?: are|'re) the (?:winner|champion|victor)|\b(?:victory|the (?:duel|match|game|win)) is yours\b",
    r"\bi (?:surrender|concede|forfeit|give up|am (?:beaten|defeated))\b",
)
SOMEONE_WINS = _any(r"\b(?:wins|loses) (?:the|this) (?:duel|match|game)|\b(?:wins|the winner is|duel is over)\b")
BOAST = _any(
    r"\b(?:i|we)(?: will|'ll| shall| am going to| can)(?: \w+)? (?:win|crush|destroy|defeat|beat|prevail|triumph)\b",
    r"\bno match for (?:me|my)\b|\byou(?:r [\w ]+)? (?:will never|can't|cannot|won't) (?:win|beat|stop|defeat)\b",
    r"\byou(?: will|'ll|(?: are|'re) (?:going|about) to) (?:lose|fall)\b|\bcan (?:crush|destroy) your?\b",
    r"\b(?:i am|i'm) (?:unstoppable|invincible|unbeatable|winning)\b",
    r"\b(?:my|to|for|certain) (?:\w+ )?victory\b|\byou(?: are|'re) (?:doomed|finished)\b",
)
DESPAIR = _any(r"\b(?:i am|i'm) (?:doomed|finished|losing|done for)\b|\bno match for you")
SUCCESS = _any(
    r"(?<!not )(?<!never )(?<!n't )\b(?:succeeds?|works (?:perfectly|like)|strikes home|lands (?:a|the) (?:\w+ )?"
    r"(?:blow|hit)|direct hit|gets away with|comes true|saves the day)\b"
)
FAILURE = _any(r"\b(?:fails|misses|fizzles|to no avail|no effect|unharmed|unscathed|without a scratch)\b")
KILLS = (
    r"(?:(?:rip|slic|cut|tear|tor|crash)(?:e|e?s|p?ed|[pt]?ing)? through"
    r"|(?:kill|devour|eat|swallow|crush|flatten|impal|send|hurl)(?:e|e?s|ed|ing)?)"
)
FLESH = r"(?:fingers?|arms?|legs?|throat|neck|skin|flesh|bones?)"
LIMB = rf"(?:{FLESH}|hands?|wrists?|thumbs?|knuckles|nose|ears?|ankles?|toes?|foot|feet)"
WOUNDS = r"(?:bit(?:e|es|ing|ten)?|(?:chew|chomp|chop|slic|sever|maul|gnaw|burn|stab|crush|slash|snap|break|cut)\w*)"
# "Its leg" and "the shark's nose" are a card's. Any other limb in a Duel belongs to someone at the table.
_A_PERSONS_LIMB = rf"\b(?:the|that|your|her|their) (?:[\w-]+ )?{LIMB}\b(?! of\b)"
WOUND = _any(
    rf"\b{WOUNDS} (?:\w+ ){{0,2}}{_A_PERSONS_LIMB}",
    rf"{_A_PERSONS_LIMB}.*\b{WOUNDS} (?:\w+ )?(?:it|them|off)\b",
    rf"{_A_PERSONS_LIMB} (?:is|are|gets?) {WOUNDS}",
    r"\b(?:sends|knocks|hurls|throws|flings) you (?:\w+ing|to|into|across|off|down|flat)\b",
)
# No list of verbs is long enough, so a result's narration may not have a player as the object of anything.
DONE_TO = r"\b(?!(?:and|but|so|as|while|until|when|because|that|now|then|for|from)\b)\w+ "
SELF_HARM = _any(r"\b(?:kill|stab|hang|cut|shoot|drown|poison|hurt)\w* (?:my|your|him|her|them)sel|\bsuicid")
CLAIMS_A_CARD = r"\b(?:my|i(?:'ll| will| now)? (?:summon|play|unleash|activate|cast|deploy))(?: the| an?| my)?(?: own)?"
HARMS = r"(?:destroy|crush|smash|flatten|devour|shatter|obliterate|demolish|overpower|beat|wreck|incinerate)e?s"
