"""Writes docs/reference/phrases.md from the grammar: python -m tests.phrasebook"""

import re
from importlib.resources import files
from pathlib import Path

from agent.dialogue.phrases import REACHES
from agent.games.registry import GAMES
from prompts import load

PAGE = Path(__file__).parent.parent / "docs" / "reference" / "phrases.md"
# Each chapter's file of phrases.
CHAPTERS = {
    "In both games": "phrases",
    "After an X-card": "safety/phrases",
    "Comfort and voices": "players",
    **{
        f"{name.capitalize()}{part}": path
        for name, game in GAMES.items()
        for part, path in zip((": setting up", ""), game.phrase_files, strict=True)
    },
}
OPENING = """# Phrases

Every command, with a few of the wordings that it takes. [Talking to it](../talking.md) covers what else is
understood. This page is generated from the grammar in [`prompts/`](../../prompts) by `python -m tests.phrasebook`.

| Written | Counts |
|---|---|
| end scene | Whenever it is all that you say |
| agreed † | When it is all that you say, and that kind of answer is awaited |
| F, repeat | With "Facilitator" before or after it, or typed |

A word in *italics* stands for a name, a number or your own words.
"""
_WORDINGS = 2  # of each reach; later templates are mostly for mishearings
_MARKS = {"anywhere": "{}", "awaited": "{} †", "addressed": "F, {}"}
_LISTS = {
    "pc": "name",
    "character": "name",
    "player": "name",
    "guest": "name",
    "seat": "name",
    "text": "words",
    "npc": "NPC",
}
_GLUE = {"i", "the", "to", "and", "with", "called"}
_PROPER = re.compile(r"\b(i|exodia|joey|drive|host)\b")
_HEADING_OR_PHRASE = re.compile(r"^\n# ([^\n.]+)\n(?=\n?\[\[phrase)|^\[\[phrase]]", re.MULTILINE)


def _first_option(choice):
    first = choice[0][1:-1].partition("|")[0]
    return first if choice[0][0] == "(" or first.strip() in _GLUE else ""


def wording(template, macros):
    """The first way through a template, with no optional words but the small ones that make it read well."""
    while "<" in template:
        template = re.sub(r"<(\w+)>", lambda name: f"({macros[name[1]]})", template)
    changed = True
    while changed:
        template, changed = re.subn(r"\[[^][()]*]|\([^][()]*\)", _first_option, template)
    template = re.sub(r"^\s*i\s+(?=my )", "", template)
    words = _PROPER.sub(lambda word: word[0].capitalize(), " ".join(template.partition("|")[0].split()))
    return re.sub(
        r"\{(?:\w+:)?(\w+)\+?}", lambda slot: f"*{_LISTS.get(name := slot[1].lower(), name.split('_')[-1])}*", words
    )


def sections(path):
    """The file's phrases, under the short comments that divide it."""
    text = files("prompts").joinpath(*f"{path}.toml".split("/")).read_text(encoding="utf-8")
    groups, found, heading = iter(load(path)["phrase"]), {}, ""
    for mark in _HEADING_OR_PHRASE.finditer(text):
        if mark[1]:
            heading = mark[1]
        else:
            found.setdefault(heading, []).append(next(groups))
    assert next(groups, None) is None
    return found


def rows(groups, macros):
    table = {}
    for group in groups:
        plain, others = table.setdefault((group["means"], str(group.get("slots"))), ([], {}))
        if say := group.get("say", "").replace("Facilitator, ", "F, "):
            plain.append(say if "anywhere" in group or say.startswith("F, ") else f"{say} †")
        for reach in REACHES:
            for template in group.get(reach, [])[:_WORDINGS]:
                if words := wording(template, macros):
                    others.setdefault(words, _MARKS[reach].format(words))
    for plain, others in table.values():
        said = {each.removeprefix("F, ").rstrip("? †").lower() for each in plain}
        rest = [marked for words, marked in others.items() if words.lower() not in said]
        if plain or rest:
            yield f"| {' · '.join(plain) or rest.pop(0)} | {' · '.join(rest)} |"


def page():
    parts = [OPENING]
    for title, path in CHAPTERS.items():
        macros = {name: text for each in ("phrases", path) for name, text in load(each).get("macros", {}).items()}
        parts.append(f"## {title}\n")
        for heading, groups in sections(path).items():
            parts += [f"### {heading}\n"] if heading else []
            parts.append("\n".join(["| Say | Or |", "|---|---|", *rows(groups, macros), ""]))
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
