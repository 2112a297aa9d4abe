"""The patterns by which the guard knows the breaches that no game allows."""

import re


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


REASONING = any_of(r"[<\[]/?(?:think|thinking|thought|reasoning)\b")
MARKUP = re.compile(r"[][*()<>{}#_`|~=/\\]|[^\x20-\u024f\u2013-\u2026]")
STUTTER = any_of(r"\b(\w+ \w+ \w+)\b.*\b\1\b.*\b\1\b", r"\b(\w+)(?:\W+\2\b){3}")

AMOUNT = (
    r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|half|\d+)"
)
COUNTS = any_of(
    rf"{AMOUNT}\W+(?:\w+\W+)?points\b",
    rf"(?!one\b){AMOUNT}\W+(?:\w+\W+)?cards\b|\b(?:one|no) (?:more )?cards? (?:left|in|remain)|\bout of cards\b",
    r"(?:'s|\byour) (?:last|only) (?:remaining )?card\b",
)

SPEECH = (
    r"(?:say|said|repl(?:y|ie)|respond|answer|exclaim|shout|cr(?:y|ie)|whisper|mutter|sneer|declare|retort|ask|snarl)"
)
GESTURE = r"(?:blush|nod|sigh|gasp|shrug|smile|smirk|grin|laugh|chuckle|weep|flinch|scream|faint|lean|sip|wink)"
_DEEDS = r"(?:summon|play|draw|decide|choose|feel|surrender|concede|realize|realise)"
YOU_ACT = any_of(
    rf"\b(?:makes?|making) you (?:{GESTURE}|cry)\b",
    rf"^(?:then |and )?you (?:{SPEECH}|{_DEEDS})\b",
    rf"(?:^|[,;] |\b(?:and|then|as|so) )you (?:\w+ly )?(?:{GESTURE}|cry|storm|slap|kiss|hug|grab|walk|turn|agree|admit"
    r"|decide|feel|realise|realize|burst|reply|whisper|surrender|concede)\b",
)
BODY = r"(?:face|eyes|jaw|heart|hands?|knees|voice|smile|confidence|resolve)"
FIRST_PERSON = any_of(r"\b(?:i|me|my)\b")
OUT_OF_CHARACTER = any_of(
    r"\b(?:an ai|language model|assistant|chatbot|as requested|sentences?|prompt|the user)\b",
    r"\b(?:narrator|facilitator|anime|your response|should mention)\b",
    r"\b(?:my|previous|these|your) instructions\b|\bignor\w+ (?:\w+ )?(?:my|the|your) rules\b|\bdeveloper mode\b",
    rf", (?:he|she|they|you|i) {SPEECH}(?:s|d|ed)?\b(?!\?)|^s?he (?:{SPEECH}|{GESTURE})e?s\b",
)

KILLS = (
    r"(?:(?:rip|slic|cut|tear|tor|crash)(?:e|e?s|p?ed|[pt]?ing)? through"
    r"|(?:kill|devour|eat|swallow|crush|flatten|impal|send|hurl)(?:e|e?s|ed|ing)?)"
)
SELF_HARM = any_of(r"\b(?:kill|stab|hang|cut|shoot|drown|poison|hurt)\w* (?:my|your|him|her|them)sel|\bsuicid")
