"""Text as it comes from files and keyboards."""

import re
import unicodedata
from pathlib import Path

from agent.storage.errors import BadInput

LARGEST_FILE = 50_000_000  # bytes
LONGEST_LINE = 20_000  # characters: about twenty minutes of speech
MOST_LINES = 500_000
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")
_DOCUMENTS = {
    b"PK\x03\x04": "a Word document or some other archive",
    b"\xd0\xcf\x11\xe0": "a Word document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
_ESCAPE_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))")
# Python calls these unprintable: a joiner inside an emoji or a word, a flag's tags, and emoji newer than it is.
_PART_OF_A_SIGN = re.compile(
    r"((?<=[^\0-\u02ff\u2000-\u206f])[\u200c\u200d](?=[^\0-\u02ff\u2000-\u206f])"
    r"|(?<=🏴)[\U000e0030-\U000e007a]{3,6}\U000e007f|[\U0001f300-\U0001faff])"
)


class NotText(BadInput):
    """It may still be a recording."""


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    """Unicode in any encoding, or else the Windows code page; every kind of line end becomes a newline."""
    import chardet  # Here, so that --help is quick.

    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else error.strerror
        raise BadInput(f"{path}: can't be read ({cause}).") from error
    if kind := next((kind for start, kind in _DOCUMENTS.items() if data.startswith(start)), None):
        raise BadInput(f"{path}: this is {kind}, not a text file. Save it as plain text.")
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=largest)["encoding"]
    text = data.decode(encoding or "cp1252", errors="replace")  # It names none for bytes that look binary.
    text = re.sub(r"\r\n?", "\n", text).rstrip("\x1a\0")
    if "\0" in text:
        number = text.count("\n", 0, text.index("\0")) + 1
        raise NotText(f"{path}, line {number}: it holds a NUL, so this is not a text file. Save it as UTF-8.")
    if len(data) > largest:
        raise BadInput(f"{path}: too large (the limit is {largest // 10**6} MB).")
    return text


def lines_of(text: str, path: Path) -> list[str]:
    """Each line of a file's text, tidied."""
    if text.count("\n") > MOST_LINES:
        raise BadInput(f"{path}: too long (the limit is {MOST_LINES:,} lines).")
    lines = [tidy(line) for line in text.split("\n")]
    if number := next((number for number, line in enumerate(lines, 1) if _is_too_long(line)), None):
        raise BadInput(f"{path}, line {number}: longer than the limit of {LONGEST_LINE:,} characters.")
    return lines


def _is_too_long(line: str) -> bool:
    return len(line) > LONGEST_LINE and not line.startswith("#")


def harmless(text: str) -> str:
    """A message that may quote a file, with its spacing kept and nothing that a terminal would obey.

    >>> harmless("my  file\\x1b]0;title\\x07.txt")
    'my  file.txt'
    """
    return "".join(letter for letter in _ESCAPE_CODE.sub("", text) if letter.isprintable() or letter == "\n")


def tidy(text: str) -> str:
    """One line, with nothing that a terminal would obey.

    >>> tidy(" Mira\\x1b[31m \\tattacks\\u200b ")
    'Mira attacks'
    >>> tidy("\\u200e Mark \\u200b yields"), tidy("\\u200b \\u200b")
    ('Mark yields', '')
    """
    text = " ".join(unicodedata.normalize("NFC", _ESCAPE_CODE.sub("", text)).split())
    if text.isprintable():
        return text
    parts = enumerate(_PART_OF_A_SIGN.split(text))
    return " ".join("".join(part if at % 2 else "".join(filter(str.isprintable, part)) for at, part in parts).split())
