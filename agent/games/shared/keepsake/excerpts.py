"""Which of an evening's talk to print. These are rules of thumb: no model is asked."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, takewhile

from agent.games.shared.keepsake.book import Chapter, Gap, Passage, Quote, Remark, Ruling
from agent.language.topics import mentions

_MOST_QUOTES, _LINES_PER_QUOTE = 8, 3
_SHORTEST_QUOTE, _BEST_QUOTE, _LONGEST_QUOTE = 5, 16, 30  # words
_LONGEST_RUN, _LONGEST_SPEECH = 60, 120  # words
_FILLER = re.compile(r"\b(?:u+[mh]+|erm?|h+m+|mm+|okay|ok|yeah|yep|like|basically|sort of|kind of|you know|i mean)\b")
_LAUGHTER = re.compile(r"\b(?:(?:ha ?){2,}|lol|laugh(?:s|ter))\b")
_TABLE_TALK = re.compile(
    r"\b(?:facilitator|whose turn|(?:is it|it's) (?:my|your) (?:turn|go)|how many (?:cards|points)|how much drive"
    r"|rulebook|what do i roll|out of character|(?:any|some)(?:one|body) want|pass the dice|the microphone on)\b"
)
_SENTENCE_END = re.compile(r"(?:(?<=[.!?…])|(?<=[.!?…][\"”]))(?<!\b[MD]r\.)(?<!\bMrs\.) +")
_PERSONAL = re.compile(r"\b(?:i|me|my|you|your|we|our)\b")
_PLAIN_PLAY = re.compile(r"i (?:summon|play|cast|set|draw)\b")


def merit(speech: Remark) -> float:
    """Higher for a whole thought of quotable length, in particular words, that mattered. Below zero for chatter.

    >>> merit(Remark("Dot", "I carried the records up a ladder in a gale.")) > merit(Remark("Dot", "I see.")) > 0
    True
    >>> merit(Remark("Dot", "Um, yeah, okay.")) < 0 and merit(Remark("Dot", "Sorry, whose turn is it?")) < 0
    True
    """
    text = speech.text.casefold().replace("’", "'")
    words = re.findall(r"[\w']+", _LAUGHTER.sub("", _FILLER.sub("", text)))
    if not words or (not speech.ours and _TABLE_TALK.search(text)):
        return -1
    length = min(len(words) / _BEST_QUOTE, 1, _LONGEST_QUOTE / len(words))
    particular = min(len({word for word in words if len(word) > 4}), 6) / 6
    shaped = bool(_PERSONAL.search(text)) + bool(_SENTENCE_END.search(text)) - 2 * bool(_PLAIN_PLAY.match(text))
    fluent = 1 / (1 + len(_FILLER.findall(text)) / 2)
    return max(0.01, (2 * length + particular + shaped / 2) * fluent + speech.weight - speech.ours)


def stress_last(passage: Passage, weight: float) -> None:
    """Credits what a player has just said with what came of it."""
    if passage and isinstance(last := passage[-1], Remark) and not last.ours:
        last.weight += weight


def add(passage: Passage, speech: Remark) -> None:
    """Speech comes in breaths, which are run together again."""
    last = passage[-1] if passage else None
    if merit(speech) < 0:
        stress_last(passage, bool(_LAUGHTER.search(speech.text.casefold())))
    elif (
        isinstance(last, Remark)
        and (last.who, last.ours) == (speech.who, speech.ours)
        and (speech.who or speech.ours)
        and len(f"{last.text} {speech.text}".split()) <= _LONGEST_RUN
    ):
        last.text, last.weight = f"{last.text} {speech.text}", max(last.weight, speech.weight)
    else:
        passage.append(speech)


def excerpt(passage: Passage, most: int) -> Passage:
    """Every beat, and the best of the talk. A line brings its neighbours, so that exchanges stay whole."""
    talk = {at: item for at, item in enumerate(passage) if isinstance(item, Remark)}
    ranked = sorted(talk, key=lambda at: -merit(talk[at]))
    kept = set(list(dict.fromkeys(near for at in ranked for near in (at, at + 1, at - 1) if near in talk))[:most])
    chosen: Passage = []
    for at, item in enumerate(passage):
        if isinstance(item, Ruling):
            chosen.append(item)
        elif at in kept:
            if chosen and at - 1 in talk and at - 1 not in kept:
                chosen.append(Gap())
            chosen.append(_shortened(talk[at]))
    return chosen


def _shortened(speech: Remark) -> Remark:
    words = speech.text.split()
    return replace(speech, text=f"{' '.join(words[:_LONGEST_SPEECH])} …") if len(words) > _LONGEST_SPEECH else speech


def best_lines(chapters: Sequence[Chapter], whens: Sequence[str], avoid: tuple[str, ...]) -> list[Quote]:
    """The players' own, in order, and shared out among the cast and the chapters."""
    found = [
        (Quote(best.text, best.who, when), merit(best))
        for chapter, when in zip(chapters, whens, strict=True)
        for part in chapter.parts
        for item in part.passage
        if isinstance(item, Remark) and not item.ours
        if (best := max(_quotable(item), key=merit, default=None))
    ]
    left, chosen = dict(found), set[Quote]()
    voices, times = Counter[str](), Counter[str]()
    wanted = min(_MOST_QUOTES, -(-len(left) // _LINES_PER_QUOTE))
    while left and len(chosen) < wanted:
        quote = max(left, key=lambda quote: left[quote] - voices[quote.who] - times[quote.when] / 2)
        del left[quote]
        if not mentions(quote.text, avoid):
            chosen.add(quote)
            voices[quote.who] += 1
            times[quote.when] += 1
    return [quote for quote in dict(found) if quote in chosen]


def _quotable(speech: Remark) -> Iterator[Remark]:
    """The whole of a short speech, or the longest run from each sentence of a long one."""
    said = _SENTENCE_END.split(speech.text)
    whole = len(speech.text.split()) <= _LONGEST_QUOTE
    for start in range(1 if whole else len(said)):
        runs = list(takewhile(lambda run: len(run.split()) <= _LONGEST_QUOTE, accumulate(said[start:], "{} {}".format)))
        if runs and len(runs[-1].split()) >= _SHORTEST_QUOTE:
            yield replace(speech, text=runs[-1])
