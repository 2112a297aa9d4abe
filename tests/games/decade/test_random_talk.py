"""Whole sessions of things said at random: nothing crashes, no card is lost, and a save resumes as it was."""

import random
import re

import pytest

from agent.language.grammar import Choice, Slot
from agent.session.history import History
from rules.decade.legal import forms
from tests.games.decade.party import Party, newcomers
from tests.sweeping import sweep

TEXTS = ("Joey", "the bartender", "he lives in Leeds", "nobody", "Dot hates the sea", "Mark", "she is rich", "it")
TALK = (
    "Joey, how is your daughter?",
    "You owe me money.",
    "Yes.",
    "No.",
    "Mark",
    "Three.",
    "Envy",
    "Facilitator, undo.",
)
TABLES = {
    "physical": lambda seed: Party(seed=seed),
    "unnamed": lambda seed: Party(seed=seed, source="microphone", house_rules={"unstoppable_clock": True}),
    "virtual": lambda seed: newcomers(seed=seed, hands="open", mix={"love": 2, "hate": 1}, method="collusion"),
    "private": lambda seed: newcomers("Jane", "Mark", seed=seed, source="keyboard", minutes=10),
    "solo": lambda seed: newcomers("Jane", seed=seed),
    "practice": lambda seed: Party(None, game="decade", practice=True, seed=seed, source="keyboard"),
    "interview": lambda seed: Party(None, game="decade", seed=seed, source="keyboard"),
}
# The phrase that gives each legal command, so that play gets somewhere.
MEANS = {
    "make_claim": "claim",
    "make_challenge": "challenge",
    "declare_kiss": "kiss",
    "offer_swap": "swap",
    "toast": "resolutions",
    "start_resolutions": "resolutions",
    "word_downside": "catch",
    "vote": "agree",
    "skip_to_midnight": "skip",
}


def sample(pattern, vocabulary, rng):
    for part in pattern:
        if isinstance(part, Choice):
            yield from sample(rng.choice(part.options), vocabulary, rng)
        elif isinstance(part, Slot):
            values = part.values.rstrip("+")
            yield rng.choice({"number": "11223345", "text": TEXTS}.get(values) or [*vocabulary[values]] or TEXTS)
        else:
            yield from part


def line(party, rng):
    session, view = party.session, party.view
    rare = ("pause", "off_record", "quit")
    phrases = [phrase for phrase in session.game.phrases(session.state) if phrase.intent.means not in rare]
    vocabulary, speaker = session.game.vocabulary(session.transaction()), rng.choice([*view.present, None])
    if session.history.listening != "on":
        return "Facilitator, resume."
    if rng.random() < 0.2:
        words = rng.choice(TALK)
    else:
        if (legal := forms(view)) and rng.random() < 0.7:
            form = rng.choice(legal)
            speaker = form.by or speaker
            phrases = [phrase for phrase in phrases if phrase.intent.means == MEANS.get(form.kind, form.kind)]
            emotions = form.slots.get("card") or form.slots.get("give") or session.state.faces.hands.get(speaker)
            vocabulary = {**vocabulary, "pc": [speaker or "Jane"], "emotion": emotions or vocabulary["emotion"]}
        words = "Facilitator, " * (rng.random() < 0.7) + " ".join(sample(rng.choice(phrases).pattern, vocabulary, rng))
    return f"{speaker}: {words}" if speaker and party.source != "microphone" else words


def play(table, seed, lines):
    rng, party = random.Random(seed), TABLES[table](seed)
    for _ in range(lines):
        before, said = party.view, line(party, rng)
        party.hear(said)
        assert party.said or party.outcome == "talk", said
        assert not re.search(r"None|[{}]", party.said), (said, party.said)
        if party.outcome in ("refused", "answered"):
            assert party.view == before, said
        party.wait(seconds=rng.choice((0, 0, 5, 90)))
        if party.session.lull_after():
            party.lull()
        game, turn = party.session.game, party.session.transaction()
        assert all([game.status(turn), game.hint(turn), *game.prompts(turn)])
    party.session.keep_time()
    assert History(party.session.game.rules, party.session.journal.read().entries).state == party.session.state
    return party


@pytest.mark.parametrize("table", sweep(TABLES))
def test_random_talk_breaks_nothing(table):
    play(table, seed=1, lines=80)
