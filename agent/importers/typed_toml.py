"""TOML as people type it: mends what can mean only one thing, and explains the rest."""

import json
import re
import unicodedata

from agent.games.registry import GAMES

_SPACE = r"[^\S\n]*+"
_END = rf"(?={_SPACE}(?:[,\]}}=.#]|$))"
# A curly quote may also be a quotation's, or an apostrophe, so what follows it must look like TOML.
_SURE_END = rf"""(?={_SPACE}(?:[\]}}#]|$|,{_SPACE}(?:$|[\]#"'“”„‘’«]|\w+{_SPACE}=)))"""
_TOKEN = re.compile(
    rf'''
      (?P<kept> \#.* | """(?:\\[\s\S]|[^\\])*?"{{3,5}} | \'\'\'[\s\S]*?\'{{3,5}}
              | "(?:\\.|[^"\\\n])*"{_END} | '[^'\n]*'{_END} )
    | ["“”„«] (?P<double>.*?) ["“”»] {_SURE_END}
    | ['‘’] (?P<single>.*?) ['‘’] {_SURE_END}
    | (?P<bare> [^\#"'“”„«‘’]+ )
    | .+
    ''',
    re.VERBOSE | re.MULTILINE,
)
# Two strings with no comma between them must not become one.
_DOUBLE_CLOSED = re.compile(r'[^"“”„«»]*+(?:[”»]|(?<=[^ (])"|"[ ,])')
_SINGLE_CLOSED = re.compile(r".*?['’](?:,| *['‘])")
_FENCE = re.compile(r"^[^\S\n]*+```\w*[^\S\n]*$", re.MULTILINE)
_TITLE_WORDS = "|".join(("title", "session", *GAMES))
_SETTING = re.compile(rf"""(?!(?i:{_TITLE_WORDS})\b)\w+ ?[:"“]|[a-z_]+ \S+$""")
_UNQUOTED = re.compile(r"""([\w -]+?) ?= ?([^"'“”‘’\[\]{}#=]+?) ?(?:#.*)?""")


def mended(text: str) -> str:
    """Valid TOML keeps its meaning, and every line its number.

    >>> print(mended("Our game\\nFavourite Card = “Big Crab”\\nOpen = True").strip())
    favourite_card = "Big Crab"
    open = true
    """
    return _TOKEN.sub(_mended_token, _without_title(_FENCE.sub("", text.replace("\ufeff", ""))))


def advice(line: str) -> str:
    """For a line that the parser stopped at.

    >>> advice("dice = physical")
    'Put words in quotes: dice = "physical"'
    """
    if re.match(r"[\w -]+= ?[\"“].*\\", line):
        return "Write / in place of each \\."
    if re.fullmatch(r"[\w -]+= ?", line):
        return "Give it a value, or leave the line out."
    if unquoted := _UNQUOTED.fullmatch(line):
        return f'Put words in quotes: {unquoted[1]} = "{unquoted[2]}"'
    if "=" not in line and line[:1] not in "[]\"'“‘":
        return 'Write key = "value", or put # before a title or a note.'
    return "Check its quotes, commas and brackets, and those of the line before."


def _without_title(text: str) -> str:
    """A first line like `avoid: spiders` is no title, and must not vanish."""
    lines = text.split("\n")
    for at, line in enumerate(map(str.strip, lines)):
        if line.startswith("#"):
            continue
        if line.startswith("[") or "=" in line.strip("=") or _SETTING.match(line):
            break
        lines[at] = ""
    else:
        return text
    return "\n".join(lines)


def _mended_token(token: re.Match[str]) -> str:
    if (quoted := token["double"] if token["single"] is None else token["single"]) is not None:
        runs_on = (_DOUBLE_CLOSED if token["single"] is None else _SINGLE_CLOSED).match(quoted)
        escapes = token[0][0] + token[0][-1] == '""' and "\\" in quoted
        return token[0] if runs_on or escapes else json.dumps(quoted, ensure_ascii=False)
    if token["bare"] is None:
        return token[0]
    bare = re.sub(r"[^\S\n]", " ", unicodedata.normalize("NFKC", token["bare"]).lower())
    bare = re.sub("[\u200b-\u200f\u2060]", "", re.sub("[‐-—−]", "-", bare))
    return re.sub(r"(?<=[a-z]) +(?=[a-z])", "_", bare)
