"""Turns text that is written for the eye into short pieces for a voice to read."""

import re
from collections.abc import Iterator

from agent.audio.tts.dates import in_pairs
from agent.audio.tts.delivery import as_plain_words
from agent.audio.tts.notation import in_words
from agent.audio.tts.numerals import in_figures
from agent.audio.tts.rewrites import rewriter
from agent.language.abbreviations import stop_ends_sentence
from agent.language.emojis import without_emoji

# Synthesis time grows with length, and a long sentence after a short one would leave a hole.
_LONGEST_PIECE = 70
_SHORTEST_CLAUSE = 20
_SHORTEST_SPLIT, _SHORTEST_REST = 24, 12
_BETWEEN_CLAUSES = re.compile(
    r"(?<=[,;:]) |(?<!thing)(?<!hundred)(?<!thousand) "
    r"(?=(?:and(?! a (?:half|quarter))|as|because|before|but|until|when|which|while|with) )"
)

_without_signs = rewriter(
    (r"[‘’]", "'"),
    (r"\[([^\]]*)\]\([^)]*\)", r"\1"),
    (r"^[ \t]*(?:#+|>|[-*•])[ \t]+", ""),
    # Signs that stand for words. Dropped like markup, they would leave another meaning, or join two numbers.
    (r"~~([^~]+)~~", r"(struck out: \1)"),
    (r"(?<=\d)(?:\*| \* )(?=\d)|×", " times "),
    (r"(?<=\d)\^(?=\d)", " to the power of "),
    (r"(?<![\w~])[~≈] ?(?=[$£€]?\d)", "about "),
    (r"#(?=\d)", " number "),
    (r"≠|(?<= )!=", " is not "),
    (r"≥|>=", " at least "),
    (r"≤|<=", " at most "),
    (r"(?<=\w) < (?=\w)|<(?=[$£€]?\d)", " less than "),
    (r"(?<=\w) > (?=\w)|(?<![-=])>(?=[$£€]?\d)", " more than "),
    (r"→|-+>", " to "),
    (r"÷", " divided by "),
    (r"±", " plus or minus "),
    (r"""\b([3-8])' ?(\d|1[01])\b(?:"|''|”)?""", r"\1 foot \2"),
    (r"(?<=\d)'(?= (?:tall|long|wide|high|deep)\b)", " ft"),
    (r'(?<=\d)["”](?= (?:tall|long|wide|high|deep)\b)', " inches"),
    (r"(?<=\d)x(?= [a-z])|(?<=[1-9]) ?x ?(?=\d)|\bx(?=\d)", " times "),
    (r"(?<![\d:])(\d+):(\d)\b(?!:)", r"\1 to \2"),
    (r"(?<=\w)/(?=(?:hour|day|night|week|month|year|turn|head|person)\b)", " per "),
    (r"(?<=[A-Za-z]{2})/(?=[A-Za-z]{2})", " "),
    (r"@", " at "),
    (r"[*`~\"“”\[\]{}<>\\^#]", ""),
    (r"_", " "),
    (r"\b(\d{3})-(\d{4})\b(?<![05]0)", lambda phone: ", ".join(map(" ".join, phone.groups()))),
    (r"([$£€])([\d.,]*\d)[-–](?=\d)", r"\2 to \1"),
    (r"(?<![\d-])(\d+(?:%|s|(?i: ?[ap]m))?)[-–](?=[$£€]?\d)(?!\d+-\d)", r"\1 to "),
    (r"(?<=\d)\+(?!\d)", " or more"),
    (r"(?<=\d)(?<!\d{3})[-−](?![\w-]| (?:and|or|to) \d+-\w)", " or less"),
    (r"(?<![\w-])[-–](?=[$£€.]?\d)|−", " minus "),
    (r"\+", " plus "),
    (r"\b(\d)d(\d+)\b", r"\1 dee \2"),
    # Piper loses the plural.
    (r"\bNPC(?:'?(s))?\b", r"en pee see\1"),
    (r"\b[Xx]-[Cc]ard", "ex card"),
    # Piper reads the initial in "Sam A yields" as the article.
    (r"\b(an|[A-Z][a-z]+) A\.?(?= [a-z])", r"\1 Eigh"),
    (r"\bUS(?=\$)", ""),
    (r"\b(Mk|No|Lv|Vol)\.(?=[\dIVX]+\b)", r"\1. "),
    # A stammer, however it is written.
    (r"(?i)(?<![\w'])([b-df-hj-np-tv-z]{1,3})(?:[-–—] ?|\.\.\. ?|… ?)(?=\1[a-z]|\1[-–—])", r"\1-"),
    (r"[ \t]*(?:[—–·|()]|[ \t]-+[ \t])[ \t]*", ", "),
    (r"…", "..."),
    # Other symbols would be read out by name.
    (r"[^\w\s.,;:!?'%&$£€¥₹¢°/=-]", ""),
    (r"[ \t]+", " "),
    (r"[, ]+(?=[.,;:!?])(?!\.\d)|^[, ]+|[, ]+$", ""),
)


def sentences(text: str) -> list[str]:
    """Without markup, and with notation spelled out.

    >>> sentences("On a **7-9**, take +1 (or -2). Sgt. Vex has the Mk. III.")
    ['On a 7 to 9, take plus 1, or minus 2.', 'Sergeant Vex has the Mark 3.']
    """
    text = _without_signs(without_emoji(text))
    return [_said(sentence) for line in text.splitlines() for sentence in _split(line)]


def _split(line: str) -> Iterator[str]:
    start = 0
    for gap in re.finditer(r"(?<=[.!?]) ", line):
        before, after = line[start : gap.start()], line[gap.end() :]
        if not before.endswith(".") or stop_ends_sentence(before[:-1], f"{after} "):
            yield before
            start = gap.end()
    yield line[start:]


def _said(sentence: str) -> str:
    said = in_pairs(in_words(as_plain_words(in_figures(sentence)))).replace("°", " degrees")
    # Piper would end a sentence after the initials in "J.R. Smith".
    return re.sub(r"(?<=\b[A-Z]\.[A-Z])\.(?= [A-Z])", "", said)


def pieces(text: str) -> list[str]:
    """The sentences of a text, ready to speak, with long ones broken between clauses."""
    found: list[str] = []
    for sentence in sentences(text):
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
