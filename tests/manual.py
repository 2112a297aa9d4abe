"""Reads the manual's pages for their commands, links and anchors."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))
}
_FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
_PROGRAM = r"(?:(?:\.venv/bin/)?sparechair|scripts[/\\]play(?:\.cmd)?)"
_COMMAND = re.compile(rf"(?:^|[|&;] +)(?:\$ )?(?P<variables>(?:\w+=\S* +)*){_PROGRAM}(?P<words>(?: .*)?)$")
_SHELLS_OWN = re.compile(r" (?:\d?>|[<|&;]).*")


def command_in(line):
    """Its variables and its words, or None."""
    if found := _COMMAND.search(line.strip()):
        variables = dict(each.split("=", 1) for each in shlex.split(found["variables"]))
        return variables, shlex.split(_SHELLS_OWN.sub("", found["words"]), comments=True)
    return None


def blocks(text):
    """The commands of each fenced block that has any. A console block also shows their output."""
    for language, body in _FENCE.findall(text):
        lines = [line for line in body.replace("\\\n", " ").splitlines() if language != "console" or line[:2] == "$ "]
        if commands := list(filter(None, map(command_in, lines))):
            yield commands


def prose(text):
    return _FENCE.sub("", text)


def mentions(text):
    """The words of each command in running text, where they may be placeholders."""
    return [words.split() for words in re.findall(rf"`{_PROGRAM} ([^`]+)`", prose(text))]


def links(text):
    found = re.findall(r"]\(([^)\s]+)\)|(?:href|src)=\"([^\"]+)\"", re.sub(r"`[^`\n]*`", "", prose(text)))
    return [target for target in map("".join, found) if not re.match(r"\w+:", target)]


def anchors(text):
    """As GitHub makes them."""
    found = re.findall(r"<a (?:id|name)=\"([^\"]+)\"", text)
    slugs = []
    for heading in re.findall(r"^#+ (.+)", prose(text), re.MULTILINE):
        slug = re.sub(r"[^\w -]", "", re.sub(r"]\([^)]*\)", "", heading).lower()).replace(" ", "-")
        found.append(f"{slug}-{slugs.count(slug)}" if slug in slugs else slug)
        slugs.append(slug)
    return found
