"""Money, measures, fractions, dates and abbreviations in words, by spokenform.

It was made for reports, so what it proposes is checked first: at a table, "the 80s" are no seconds.
"""

import re
import threading
from functools import cache
from typing import TYPE_CHECKING

from agent.language.abbreviations import is_abbreviation, names_a_street
from agent.language.cues import everyday_words, is_grammar
from prompts import load

if TYPE_CHECKING:
    from spokenform import PreparedText, SourceReplacement, SpeechProfile

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_NOTATION = re.compile(rf"[$£€¥₹°¼-¾⅐-⅞]|\d[^\W\d]|\d[/-]\d|\d am\b|:\d\d:\d|{_MONTH} \d|\d (?:of )?{_MONTH}")
_AFTER_FIGURE = re.compile(r"\d ([A-Za-z]{1,4})\b")
_WORD = re.compile(r"\b(?P<word>(?:[A-Za-z]\.)*[A-Za-z]+)\b(?P<stop>\.(?!\.))?(?P<last>$)?")
_MAGNITUDES = {"k": "thousand", "m": "million", "mn": "million", "b": "billion", "bn": "billion"}
_SPANS = {"sec": "second", "min": "minute", "hr": "hour", "yr": "year"}
_DECADES = {"2": "twenties", "3": "thirties", "4": "forties", "5": "fifties"}
_DECADES |= {"6": "sixties", "7": "seventies", "8": "eighties", "9": "nineties"}
# Spoken shorthand that it lacks.
_SHORTHAND = [
    (re.compile(pattern), spoken)
    for pattern, spoken in [
        (r"([$£€¥][\d.,]*\d)((?i:k|mn?|bn?))\b", lambda found: f"{found[1]} {_MAGNITUDES[found[2].lower()]}"),
        (r"(?<![\w.])'?([2-9])0'?s\b", lambda found: _DECADES[found[1]]),
        (r"\b(\d{3}0)'s\b", r"\1s"),
        (r"\b(\d+) ?¢", lambda found: f"{found[1]} cent{'s' * (found[1] != '1')}"),
        (r"(?i)\b((?:call|dial|r[iau]ng|phon)\w*) (9)(1|9)(\3)\b", r"\1 \2 \3 \4"),
        (r"\b(\d\d?)p\b", r"\1 pee"),
        (r"\b(\d\d?)\.([0-5]\d)(?= ?(?i:[ap]\.?m)\b)", r"\1:\2"),
        (r"(?<=\d)-(?=(?:k[mg]|[cm]m|ft|lb|oz)\b)", " "),
        (r"(?<=\d) ?(min|sec|hr|yr)(s?)\b(?:\.(?= ))?", lambda found: f" {_SPANS[found[1]]}{found[2]}"),
        (r"([$£€¥])([\d.,]*\d) to (?=\d)", r"\2 to \1"),
        (r"\b(?:v|vs|Vs|VS)\b\.?(?= [A-Z])", "versus"),
    ]
]
_MISREADINGS = re.compile(
    r"""(?!\d{3}0s)[\d.,]+(?:\ ?[sMKANJTHLdt]|\ in\.?)   # "three 6s", "5M", "4K", "3 in a row"
      | [\d.,]+\ (?:a|as|at|us|ha|bar|bars)
      | \d+:\d\d                             # The clock is ours.
      | (?:ma(?:y|rch)\ \d.*|\d.*\ ma(?:y|rch))
    """,
    re.VERBOSE,
)
_PLAINER = [
    (re.compile(pattern), spoken)
    for pattern, spoken in [
        (r"^zero \w+ and ", ""),
        (
            r"(?:(?<=s)|(?<=dollar)|(?<=pound)|(?<=euro)) and ((?:ten|eleven|twelve|\w+t(?:een|y)).*) (?:cents|pence)$",
            r" \1",
        ),
        (r"\byens\b", "yen"),
        (r"(?<=and )one (?=half|fourth)", "a "),
        (r"^one half$", "half"),
        (r"\b(?:(?<=^one )|(?<= a ))fourth$|\bfourth(?=s$)", "quarter"),
        (r"\bA(?= [A-Z]\b)|(?<=\b[A-Z] )A\b", "Eigh"),  # Piper would read the article.
    ]
]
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
    for pattern, spoken in _SHORTHAND:
        sentence = pattern.sub(spoken, sentence)  # type: ignore[call-overload]
    sentence = _WORD.sub(_with_its_stop, sentence)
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
        or (is_abbreviation(found["word"], "before_figures") and sentence[found.end() :].lstrip()[:1].isdigit())
        for found in _WORD.finditer(sentence)
        if found["stop"]
    )


def _checked(edit: "SourceReplacement", text: str) -> str:
    written, said = edit.source, edit.replacement
    before, after = text[: edit.source_start], text[edit.source_end :]
    # "CEO" is said as it is written, and `dates` has the years.
    if not re.search(r"[\d.¼-¾⅐-⅞]", written) or edit.rule == "sequence.year" or _MISREADINGS.fullmatch(written):
        return written
    if re.fullmatch(r"(?:April|May|June|August) \d+", written) and not re.search(r"\b[a-z]+ $|^On $", before):
        return written  # A player and her score.
    if parts := re.fullmatch(r"(\d+)/(\d+)", written):
        if parts[2] in ("10", "100"):
            return f"{parts[1]} out of {parts[2]}"
        if int(parts[1]) >= int(parts[2]) or int(parts[2]) > 8:  # "24/7", "50/50"
            return f"{parts[1]} {parts[2]}"
    for pattern, plainer in _PLAINER:
        said = pattern.sub(plainer, said)
    noun = re.match(r" (\w+)", after)
    if re.search(r"\b[Aa]n? $", before) and noun and not is_grammar(noun[1]) and "/" not in written:
        said = re.sub(r"(?<=inch)es$|(?<![iu]e)(?<!u)s$", "", said).replace("feet", "foot")  # "a $20 bill"
    return said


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
