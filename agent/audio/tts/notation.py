"""Money, measures, fractions, dates and abbreviations in words, by spokenform.

It was made for reports, so what it proposes is checked first: at a table, "the 80s" are no seconds.
"""

import calendar
import re
import threading
from functools import cache
from typing import TYPE_CHECKING

from agent.audio.tts.rewrites import rewriter
from agent.language.abbreviations import is_abbreviation, names_a_street
from agent.language.cues import cue_words, everyday_words, is_grammar
from prompts import load

if TYPE_CHECKING:
    from spokenform import PreparedText, SourceReplacement, SpeechProfile

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:r?uary|ch|il|e|y|ust|t|\w+ber)?\b\.?"
_NOTATION = re.compile(rf"[$£€¥₹°¼-¾⅐-⅞]|\d[^\W\d]|\d[/-]\d|\d am\b|{_MONTH} \d|\d (?:of )?{_MONTH}")
_AFTER_FIGURE = re.compile(r"\d ([A-Za-z]{1,4})\b")
_WORD = re.compile(r"\b(?P<word>(?:[A-Za-z]\.)*[A-Za-z]+)\b(?P<stop>\.(?!\.))?")
_MAGNITUDES = {"k": "thousand", "m": "million", "mn": "million", "b": "billion", "bn": "billion"}
_UNITS = {"sec": "second", "min": "minute", "hr": "hour", "yr": "year", "pt": "point"}
_AREAS = {"ft": "foot", "m": "metre", "km": "kilometre", "mi": "mile", "yd": "yard"}
_MONTHS = {month[:3]: month for month in calendar.month_name}
_DECADES = {"2": "twenties", "3": "thirties", "4": "forties", "5": "fifties"}
_DECADES |= {"6": "sixties", "7": "seventies", "8": "eighties", "9": "nineties"}
# Spoken shorthand that it lacks.
_without_shorthand = rewriter(
    (r"([$£€¥][\d.,]*\d)((?i:k|mn?|bn?))\b", lambda found: f"{found[1]} {_MAGNITUDES[found[2].lower()]}"),
    (r"(?<![\w.])'?([2-9])0'?s\b", lambda found: _DECADES[found[1]]),
    (r"\b(\d{3}0)'s\b", r"\1s"),
    (r"\b(\d+)(?: ?¢|c\b)", lambda found: _counted(found[1], "cent")),
    (r"(?i)\b((?:call|dial|r[iau]ng|phon)\w*) (9)(1|9)(\3)\b", r"\1 \2 \3 \4"),
    (r"\b(\d\d?)p\b", r"\1 pee"),
    (r"\b(\d\d?)\.([0-5]\d)(?= ?(?i:[ap]\.?m)\b)", r"\1:\2"),
    (r"\b((?:[Aa]t|[Uu]ntil|[Tt]ill) (?:1?\d|2[0-3]))\.([0-5]\d)\b(?!\.\d|%)(?: (\w+))?", lambda found: _clock(found)),
    (r"\b(Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)\.(?= \d\d?\b)", lambda found: _MONTHS[found[1][:3]]),
    (r"(?<=\d) ?sq\.? ?(ft|k?m|mi|yd)\b", lambda found: _area(found)),
    (r"(?<=\d)-(?=(?:k[mg]|[cm]m|ft|lb|oz)\b)", " "),
    (r"\b(\d+) ?(sec|min|hr|yr|pt(?=s))s?\b(?:\.(?=.))?", lambda found: _counted(found[1], _UNITS[found[2]])),
    (r"(?<=\d) ?kph\b", " km/h"),
    (r"(?<=\d)M\b", " million"),
    (r"\b(\d|1\d|2[2-9])(?<!\b1)st\b", r"\1 stone"),
    (r"(?<!\w)'0(\d)\b", r"oh \1"),
    (r"\b(?:v|vs|Vs|VS)\b\.?(?= [A-Z])", "versus"),
)
_MISREADINGS = re.compile(
    r"""(?!\d{3}0s)[\d.,]+(?:\ ?[sKANJTHLdt]|\ in\.?)   # "three 6s", "4K", "3 in a row"
      | [\d.,]+\ (?:a|as|at|us|ha|bar|bars)
      | \d+(?::\d\d)+                        # The clock is ours.
      | (?:ma(?:y|rch)\ \d.*|\d.*\ ma(?:y|rch))
    """,
    re.VERBOSE,
)
# Where it is stiffer than people are: "four pounds and fifty pence", "three fourths".
_plainer = rewriter(
    (r"^zero \w+ and ", ""),
    (r" and ((?:ten|eleven|twelve|\w+t(?:een|y))(?: \w+)?) (?:cents|pence)$", r" \1"),
    (r"\byens\b", "yen"),
    (r"\bIndian (?=rupee)", ""),
    (r"(?<=and )one (?=half|fourth)", "a "),
    (r"^one half$", "half"),
    (r"\b(?:(?<=^one )|(?<= a ))fourth$|\bfourth(?=s$)", "quarter"),
    (r"\bA(?= [A-Z]\b)|(?<=\b[A-Z] )A\b", "Eigh"),  # Piper would read the article.
)
_first_use = threading.Lock()


@cache
def load_ahead() -> None:
    """Loading takes half a second, which would otherwise delay the first line that needs it."""
    sample = "Sgt. Vex had $5 and 2 kg on 3 May."
    threading.Thread(target=in_words, args=(sample,), name="notation", daemon=True).start()


def in_words(sentence: str) -> str:
    """Plain numbers are left to Piper, so most sentences never wait for the library.

    >>> in_words("Sgt Vex lost a $20 bill, and 3/4 of 5 kg, in the 80s.")
    'Sergeant Vex lost a twenty dollar bill, and three quarters of five kilograms, in the eighties.'
    """
    sentence = _WORD.sub(_with_its_stop, _without_shorthand(sentence))
    if not _has_notation(sentence):
        return sentence
    # Its last stop may be no abbreviation's: "in the sun." is not about Sunday.
    last = re.search(r"([A-Za-z.]+)\.$", sentence)
    shortened = last and (is_abbreviation(last[1], "trailing", "streets") or "." in last[1].strip("."))
    text = sentence if shortened else sentence.removesuffix(".")
    try:
        edits = _prepared(text).source_replacements
    except Exception:  # It has no error of its own, and a line said oddly is better than a game stopped.
        return sentence
    said = text
    for edit in reversed(edits):
        said = said[: edit.source_start] + _checked(edit, text) + said[edit.source_end :]
    return said + "." * (sentence.endswith(".") and not (shortened and said.endswith(".")))


def _counted(figure: str, unit: str) -> str:
    return f"{figure} {unit}" + "s" * (figure != "1")


def _clock(found: re.Match[str]) -> str:
    """A figure such as 7.45 is a time, unless a unit or "a share" follows."""
    after = (found[3] or "").lower()
    is_time = not after or after in cue_words("aloud", "no_nouns") or (is_grammar(after) and after not in ("a", "an"))
    return found[0].replace(".", ":", 1) if is_time and after != "each" else found[0]


def _area(found: re.Match[str]) -> str:
    before = found.string[: found.start()].rstrip("0123456789.,")
    unit = _AREAS[found[1]]
    if found.string[len(before) : found.start()] != "1" and not _measures_a_noun(before, found.string[found.end() :]):
        unit = "feet" if unit == "foot" else f"{unit}s"
    return f" square {unit}"


def _with_its_stop(found: re.Match[str]) -> str:
    """The library knows "Sgt." but not "Sgt", and takes most streets for saints."""
    word, before, after = found["word"], found.string[: found.start()], found.string[found.end() :]
    if is_abbreviation(word, "streets") and names_a_street(before) and not re.match(r" [A-Z]\w", after):
        return {"st": "Street", "dr": "Drive"}[word.lower()] + "." * bool(found["stop"] and not after)
    if found["stop"] or is_abbreviation(word, "words") or word.isupper():
        return found[0]
    leads = is_abbreviation(word, "leading") and re.match(r" [A-Z\d]", after)
    return found[0] + "." * bool(leads or (word.istitle() and is_abbreviation(word, "trailing")))


def _has_notation(sentence: str) -> bool:
    if _NOTATION.search(sentence) or any(
        unit.lower() not in everyday_words() for unit in _AFTER_FIGURE.findall(sentence)
    ):
        return True
    return any(
        is_abbreviation(found["word"], "leading", "trailing")
        or (is_abbreviation(found["word"], "doubtful") and found.end() < len(sentence))
        for found in _WORD.finditer(sentence)
        if found["stop"]
    )


def _checked(edit: "SourceReplacement", text: str) -> str:
    written, said = edit.source, edit.replacement
    before, after = text[: edit.source_start], text[edit.source_end :]
    # "CEO" is said as it is written, and `dates` has the years.
    if not re.search(r"[\d.¼-¾⅐-⅞]", written) or edit.rule == "sequence.year" or _MISREADINGS.fullmatch(written):
        return written
    if re.search(r"(?:\d[.,]|[$£€])$", before):  # Only the end of a figure.
        return written
    if re.fullmatch(r"(?:April|May|June|August) \d+", written) and not re.search(r"\b[a-z]+ $|^On $", before):
        return written  # A player and her score.
    if parts := re.fullmatch(r"(\d+)/(\d+)", written):
        top, bottom = map(int, parts.groups())
        if bottom in (10, 100) and top < bottom and after.startswith(" of "):
            return _counted(str(top), "tenth" if bottom == 10 else "hundredth")
        if bottom in (10, 100) or top == bottom == 5 or after.startswith(" stars"):
            return f"{top} out of {bottom}"
        if top >= bottom or bottom not in (*range(9), 16):  # "24/7", "50/50"
            return f"{top} {bottom}"
    said = _plainer(said)
    if _measures_a_noun(before, after) and edit.recognition_domain in ("finance", "quantities") and not parts:
        said = re.sub(r"(?<=inch)es$|(?<!u)s$", "", said).replace("feet", "foot")
    return said


def _measures_a_noun(before: str, after: str) -> bool:
    """As in "a $20 bill", where the unit has no plural."""
    noun = re.match(r" ([A-Za-z]+)", after)
    if not (noun and re.search(r"(?i)\b(?:an?|the|my|your|his|our|their|this) $", before)):
        return False
    word = noun[1].lower()
    return not (is_grammar(word) or word.endswith("ed") or word in cue_words("aloud", "no_nouns"))


def _prepared(text: str) -> "PreparedText":
    with _first_use:
        profile = _profile()
    import spokenform

    return spokenform.prepare(
        text,
        profile=profile,
        use_spacy=False,
        expand_numbers=False,
        allowed_domains=("core", "finance", "quantities", "temporal"),
    )


@cache
def _profile() -> "SpeechProfile":
    from spokenform import GlossaryEntry, SpeechProfile

    meanings = load("speech")["abbreviations"]["meanings"]
    entries = (GlossaryEntry(f"{short}.", long, case_sensitive=True) for short, long in meanings.items())
    return SpeechProfile("table", glossary=tuple(entries))
