"""Takes emoji out of a text, and leaves its words and punctuation as they were."""

import re

_GAP = "\0"
_HEART = re.compile(
    r"\b(?:I|[Ww]e|[Yy]ou(?=.{3,4}[a-z])|[Tt]hey|(?P<name>[A-Z]\w+)) (?P<heart><3|[❤♥💕💖💗💙💚💛💜🖤🧡]\ufe0f?)"
    r"(?= (?!(?:I|You|We|The|It)\b)(?(name)(?:[A-Z]|(?:you|me|him|her|it|us|them)\b)|\w))"
)
# Unicode counts these as emoji, but they are a number and punctuation.
_KEYCAP = re.compile("(?<=[0-9])\ufe0f?\u20e3")
_MARKS = str.maketrans({"‼": "!!", "⁉": "!?"})


def without_emoji(text: str) -> str:
    """A heart that stands for the verb becomes it.

    >>> without_emoji("🎲 Your move 😈, fool!🔥 I ❤️ you.")
    'Your move, fool! I love you.'
    """
    text = _HEART.sub(lambda found: found[0].replace(found["heart"], "loves" if found["name"] else "love"), text)
    if max(text, default="") < "‼":  # The first emoji, but for © and ®. Loading the list takes a moment.
        return text
    import emoji

    marked = emoji.replace_emoji(_KEYCAP.sub("", text).translate(_MARKS), _GAP)
    return re.sub(f"[ \t]*{_GAP}[ \t{_GAP}]*", _closed, marked)


def _closed(gap: re.Match[str]) -> str:
    before, after = gap.string[: gap.start()], gap.string[gap.end() :]
    opens = re.search(r"""(?:\A|[\n(\[“‘]|(?:\A|\s)["'*_]+)\Z""", before)
    closes = re.match(r"""\Z|[\n.,;:!?…)\]”’]|["'*_]+(?!\w)""", after)
    return "" if opens or closes else " "
