"""Turns text that is written for the eye into short pieces for a voice to read."""

import re

from agent.audio.tts.dates import spell_out

# Synthesis time grows with length, and a long sentence after a short one would leave a hole.
_LONGEST_PIECE = 70
_SHORTEST_CLAUSE = 20
_SHORTEST_SPLIT, _SHORTEST_REST = 24, 12
_BETWEEN_CLAUSES = re.compile(r"(?<=[,;:]) |(?<!thing) (?=(?:and|as|because|before|but|until|when|which|while|with) )")

_REWRITES = [
    (re.compile(pattern, re.MULTILINE), spoken)
    for pattern, spoken in [
        (r"[‘’]", "'"),
        (r"\[([^\]]*)\]\([^)]*\)", r"\1"),
        (r"^[ \t]*(?:#+|>|[-*•])[ \t]+", ""),
        # Signs that stand for words. Dropped like markup, they would leave another meaning, or join two numbers.
        (r"~~([^~]+)~~", r"(struck out: \1)"),
        (r"(?<=\d)(?:\*| \* )(?=\d)|×", " times "),
        (r"(?<=\d)\^(?=\d)", " to the power of "),
        (r"(?<![\w~])[~≈] ?(?=[$£€]?\d)", "about "),
        (r"#(?=\d)", " number "),
        (r"(?<=\w )(?:<3|[❤♥]\ufe0f?)(?= (?:you|me|him|her|it|us|them|[A-Z]\w*)\b)", "love"),
        (r"≠|(?<= )!=", " is not "),
        (r"≥|>=", " at least "),
        (r"≤|<=", " at most "),
        (r"(?<=\w) < (?=\w)|<(?=[$£€]?\d)", " less than "),
        (r"(?<=\w) > (?=\w)|(?<![-=])>(?=[$£€]?\d)", " more than "),
        (r"→|-+>", " to "),
        (r"÷", " divided by "),
        (r"±", " plus or minus "),
        (r"°", " degrees "),
        (r"@", " at "),
        (r"[*`~\"“”\[\]{}<>\\^#]", ""),
        (r"_", " "),
        (r"(?<=\d)[-–](?=[$£€]?\d)", " to "),
        (r"(?<=\d)\+(?!\d)", " or more"),
        (r"(?<=\d)(?<!\d{3})[-−](?![\w-]| (?:and|or|to) \d+-\w)", " or less"),
        (r"(?<![\w-])[-–](?=[$£€.]?\d)|−", " minus "),
        (r"\+", " plus "),
        (r"\b(\d)d(\d+)\b", r"\1 dee \2"),
        # Piper loses the plural of NPC, and spells out these shouted words and noises letter by letter.
        (r"\bNPC(?:'?(s))?\b", r"en pee see\1"),
        # Only among other shouted words: "works in IT" and "the US" are letters.
        (r"(?<=[A-Z]{2} )(?<!THE )IT\b|\bIT(?='[Ss]| [A-Z]{2})", "it"),
        (r"(?<=[A-Z]{2} )(?<!THE )US\b", "us"),
        (r"\b[Hh]m+ph\b", "humph"),
        (r"\b[Gg]rr+\b", "gurr"),
        (r"\b[Mm][uw]+a(?:ha)+\b", "moo ha ha"),
        (r"\b[Xx]-[Cc]ard", "ex card"),
        # Piper reads the initial in "Sam A yields" as the article.
        (r"\b([A-Z][a-z]+) A\.?(?= [a-z])", r"\1 Eigh"),
        (r"\bvs\b\.?", "versus"),
        (r"\bDr\.(?= [A-Z])", "Doctor"),
        (r"\bMr\.", "Mister"),
        (r"\bMrs\.", "Missus"),
        (r"\bMs\.", "Miz"),
        (r"[ \t]*(?:[—–·|()]|[ \t]-+[ \t])[ \t]*", ", "),
        (r"…", "..."),
        # Emoji and other symbols would be read out by name.
        (r"[^\w\s.,;:!?'%&$£€/=-]", ""),
        (r"[ \t]+", " "),
        (r"[, ]+(?=[.,;:!?])|^[, ]+|[, ]+$", ""),
    ]
]


def for_speech(text: str) -> str:
    """Drop markup and spell out notation.

    >>> for_speech("On a **7-9**, take +1 (or -2).")
    'On a 7 to 9, take plus 1, or minus 2.'
    """
    for pattern, spoken in _REWRITES:
        text = pattern.sub(spoken, text)
    return spell_out(text).strip()


def pieces(text: str) -> list[str]:
    """The sentences of a text, ready to speak, with long ones broken between clauses."""
    found: list[str] = []
    for sentence in re.split(r"(?<=[.!?])(?!(?<=\b[A-Z]\.) [a-z])\s+|\n+", for_speech(text)):
        piece = ""
        for clause in _BETWEEN_CLAUSES.split(sentence):
            if min(len(piece), len(clause)) >= _SHORTEST_CLAUSE and len(piece) + len(clause) > _LONGEST_PIECE:
                # Without a comma the voice would fall as if at a full stop.
                found.append(piece + "," * piece[-1].isalnum())
                piece = ""
            piece = f"{piece} {clause}".strip()
        found.append(piece)
    return [piece for piece in found if any(map(str.isalnum, piece))]


def head_first(piece: str) -> list[str]:
    """A piece broken at its first written pause, so that there is little to synthesise before the first word.

    >>> head_first("Mira: Time to Duel, with Skill."), head_first("Mira, your move.")
    (['Mira:', 'Time to Duel, with Skill.'], ['Mira, your move.'])
    """
    parts = re.split(r"(?<=[^\d][,;:]) |(?<=\d,) (?=[a-z])", piece, maxsplit=1)
    return parts if len(piece) >= _SHORTEST_SPLIT and len(parts[-1]) >= _SHORTEST_REST else [piece]
