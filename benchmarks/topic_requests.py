"""Measure the taking of topics from requests: python -m benchmarks.topic_requests, or `fit` it, or `validate` it"""

import hashlib
import re
import sys
import tomllib
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

import prompts
from agent.language import classifier, meaning
from agent.language import topic_requests as requests
from agent.language.embedding import Embedder
from agent.language.move_spotter import terms
from agent.language.topic_requests import EXAMPLES, FIRST, LAST, MIDDLE, ONLY, OUTSIDE, TAGGER, tokens
from agent.language.words import plain
from agent.models.catalogue import DEFAULT_MEANING
from agent.models.store import prepare
from benchmarks.chain import fit_chain

HELD_OUT = Path(__file__).with_name("topic-requests-held-out.toml")
_FILLINGS, _REPEATS = 12, 4  # of each request, and of each line that has no topic
_BARE = 2  # times that each topic is the whole line
_RIDGE, _HIDDEN = 1.0, 0.7
_SENSE = 2.5  # how much a word's vector weighs beside one clue
_TWO_REQUESTS = ("{}, and {}", "{}, and {}", "{}. {}", "{}. And {}", "{}. Oh, and {}", "{}, also {}")
_WITH_A_REASON = ("{0}, {1}.", "{0}. {1}.", "{0}? {1}.", "{0}, because {1}.", "{1}, so {0}.", "{1}, and {0}.")
_WITH_A_REASON += ("So {1}, and {0}.", "{1}. {0}.", "{0}, since {1}.", "{0}, it's just that {1}.", "Look, {1}, so {0}.")
_FILLERS = ("er", "um", "uh", "erm", "oh", "well", "okay", "God", "ugh", "guys", "honestly", "yeah, so", "Facilitator")

Arrays = dict[str, np.ndarray]
Wordings = list[tuple[str, str]]
"""Each with its kind: topics, none or chatter."""


class Example(NamedTuple):
    text: str
    kind: str
    tags: list[int]


def lines(name: str) -> list[str]:
    return prompts.load(EXAMPLES)[name].strip().splitlines()


def digest() -> str:
    return hashlib.sha256(repr(prompts.load(EXAMPLES)).encode()).hexdigest()


def made_up(count: int, rng: Random, shapes: str = "shapes") -> list[str]:
    """Any phrase can be a topic, so the tagger must not learn to go by what is grim."""
    book = prompts.load(EXAMPLES)["made_up"]
    words = {kind: listed.split() for kind, listed in book["words"].items()}
    drawn = rng.choices(book[shapes], k=count)
    return [" ".join(rng.choice(words[each]) if each in words else each for each in shape.split()) for shape in drawn]


def example(template: str, kind: str, topics: list[str], rng: Random) -> Example:
    chosen = [rng.choice(topics) for _ in range(template.count("{}"))]
    tags = []
    for between, topic in zip(template.split("{}"), [*chosen, ""], strict=True):
        count = len(tokens(topic))
        inside = [ONLY] * count if count < 2 else [FIRST, *[MIDDLE] * (count - 2), LAST]
        tags += [OUTSIDE] * len(tokens(between)) + (inside if kind == "topics" else [OUTSIDE] * count)
    return Example(template.format(*chosen), kind, tags)


def examples(wordings: Wordings, topics: list[str], rng: Random) -> list[Example]:
    """Some come with a second request, chatter or a reason. Some lose their punctuation, as hasty typing does."""
    found = [
        example("{}" + rng.choice(("", ".")), "topics", [topic], rng)
        for topic in [*topics * _BARE, *made_up(len(topics), rng)]
    ]
    topics = [*topics * 8, *made_up(8 * len(topics), rng)]
    reasons = [*lines("reasons") * 8, *made_up(600, rng, "reason_shapes")]
    facts = [it for it in dict.fromkeys(reasons) if re.match(r"(I|my|we|our)\b", it) and len(it.split()) > 3]
    found += [example(fact, "chatter", topics, rng) for fact in facts]
    asking = [wording for wording, kind in wordings if kind == "topics"]
    chatter = [wording for wording, kind in wordings if kind == "chatter" and "{}" not in wording]
    for wording, kind in wordings:
        for _ in range(_FILLINGS if "{}" in wording else _REPEATS):
            template, luck = wording, rng.random()
            if kind == "topics" and rng.random() < 0.25:
                template = rng.choice(_TWO_REQUESTS).format(wording.rstrip(".?"), rng.choice(asking))
            if kind != "none" and luck < 0.12:
                template = " ".join(rng.sample([template, rng.choice(chatter)], 2))
            elif kind == "topics" and luck < 0.45:
                template = rng.choice(_WITH_A_REASON).format(template.rstrip(".?"), rng.choice(reasons))
            if rng.random() < 0.1:
                template = f"{rng.choice(_FILLERS)}, {template}"
            if rng.random() < 0.25:
                template = template.rstrip(".?!") if "}, {" in template else re.sub(r"[,.:?!]", "", template)
            found.append(example(template, kind, topics, rng))
    return found


def tagger(rows: list[Example], wordings: Wordings, embedder: Embedder, rng: Random) -> Arrays:
    counts = Counter(plain(word) for wording, _ in wordings for word in set(tokens(wording)))
    found, sentences = [], [tokens(row.text) for row in rows]
    for words in sentences:
        # A rare word is often hidden, so that the tagger learns what to do with one that it has never seen.
        shown = {it for it in dict.fromkeys(map(plain, words)) if rng.random() < counts[it] / (counts[it] + _HIDDEN)}
        found += requests.clues(words, shown)
    vectoriser = CountVectorizer(analyzer=list, min_df=4, dtype=np.float32)
    present = vectoriser.fit_transform(found)
    senses = _SENSE * np.vstack([requests.senses(words, embedder) for words in sentences])
    arrays = {"terms": vectoriser.get_feature_names_out().astype(str), "known": np.array(sorted(counts))}
    allowed = np.isin(range(5), (FIRST, MIDDLE))[:, None] == np.isin(range(5), (MIDDLE, LAST))
    allowed[np.ix_([LAST, ONLY], [FIRST, ONLY])] = False
    for probe, dense in (("words", senses[:, :0]), ("meaning", senses)):
        weights, arrays[f"{probe}_steps"] = fit_chain(present, dense, [row.tags for row in rows], allowed, _RIDGE)
        weights[:, present.shape[1] :] *= _SENSE
        arrays[probe] = weights.astype(np.float16)
    return arrays


def sorter(rows: list[Example], wordings: Wordings, embedder: Embedder) -> Arrays:
    """Weights for `classifier`. Its terms are the wordings' own, so that it doesn't learn the topics by name."""
    own = {term for wording in (*dict(wordings), *lines("reasons")) for term in terms(wording)}
    own &= {term for row in rows for term in terms(row.text)}
    places = {term: place for place, term in enumerate(sorted(own))}
    inputs = np.array([classifier.features(row.text, places, embedder) for row in rows])
    arrays = {"terms": np.array(list(places))}
    for probe, columns in (("words", inputs[:, : len(places)]), ("meaning", inputs)):
        model = LogisticRegression(C=10, max_iter=300).fit(sparse.csr_matrix(columns), [row.kind for row in rows])
        arrays |= {probe: model.coef_.astype(np.float16), f"{probe}_bias": model.intercept_, "labels": model.classes_}
    return arrays


def fitted(wordings: Wordings, topics: list[str], embedder: Embedder) -> dict[str, Arrays]:
    rows = examples(wordings, topics, rng := Random(0))
    return {TAGGER: tagger(rows, wordings, embedder, rng), EXAMPLES: sorter(rows, wordings, embedder)}


def all_wordings() -> Wordings:
    kinds = classifier.labelled(EXAMPLES) | {"topics": lines("requests")}
    kinds["chatter"] += lines("remarks")
    return [(wording, kind) for kind, each in kinds.items() for wording in each]


def fit(embedder: Embedder) -> None:
    for name, arrays in fitted(all_wordings(), lines("topics"), embedder).items():
        np.savez_compressed(Path(prompts.__file__).parent / f"{name}.npz", digest=digest(), **arrays)


def validate(embedder: Embedder) -> None:
    """On a fifth of the wordings and topics, having fitted the rest."""
    rng = Random(1)
    shuffled = [rng.sample(each, len(each)) for each in (all_wordings(), lines("topics"))]
    models = fitted(*(each[len(each) // 5 :] for each in shuffled), embedder)
    (wordings, topics), cases = (each[: len(each) // 5] for each in shuffled), []
    for wording, kind in wordings:
        for _ in range(3 if kind == "topics" else 1):
            chosen = rng.sample(topics, wording.count("{}"))
            cases.append((wording.format(*chosen), chosen if kind == "topics" else []))
    places = {name: {term: at for at, term in enumerate(models[name]["terms"].tolist())} for name in models}
    with patch.object(classifier, "fitted", lambda name: (places[name], models[name])):
        report(cases, embedder)


def report(cases: list[tuple[str, list[str]]], embedder: Embedder) -> None:
    for name, model in (("Words", None), ("MiniLM", embedder)):
        meaning.use(model)
        results = [(line, wanted, requests.topics_in(line)) for line, wanted in cases]
        for kind, asking in (("requests give exactly their topics", True), ("other lines give none", False)):
            right = [_plain(found) == _plain(wanted) for _, wanted, found in results if bool(wanted) == asking]
            print(f"{name}: {sum(right)}/{len(right)} {kind} ({np.mean(right):.0%})")
        for line, wanted, found in results if "-v" in sys.argv else ():
            if _plain(found) != _plain(wanted):
                print(f"  {line} {found}, not {wanted}")


def _plain(topics: list[str]) -> set[str]:
    return {plain(topic).removeprefix("the ") for topic in topics}


if __name__ == "__main__":
    loaded = Embedder(prepare(DEFAULT_MEANING))
    if "fit" in sys.argv:
        fit(loaded)
    elif "validate" in sys.argv:
        validate(loaded)
    else:
        held_out = tomllib.loads(HELD_OUT.read_text(encoding="utf-8"))["line"]
        report([(line["text"], line["topics"]) for line in held_out], loaded)
