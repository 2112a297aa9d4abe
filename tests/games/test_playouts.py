"""Every game, played at random by speech and by buttons. Only its declarations say what may be said or pressed."""

import re
from random import Random

import pytest

from agent.dialogue.common_intents import OffRecord, Pause, Quit
from agent.games.registry import PACKAGES
from agent.language.grammar import Choice, Slot
from agent.session.history import History
from agent.session.offered_buttons import offered
from agent.session.speech_hints import hint, near_misses
from agent.storage.entries import Heard
from tests.games.decade.party import Party, newcomers
from tests.playing import Game
from tests.sweeping import sweep

TEXTS = ("Joey", "the bartender", "he lives in Leeds", "nobody", "Dot hates the sea", "Mark", "she is rich", "it")
TALK = (
    *("Joey, how is your daughter?", "You owe me money.", "I summon Big Otter!", "Strike fear.", "The friend."),
    *("Yes.", "No.", "Done.", "Mark", "Kai.", "Three.", "Envy", "Luck.", "Ana and Ben.", "Facilitator, undo."),
)
TABLES = {
    "lanterns": lambda seed: Game(None, game="lanterns", seed=seed, players=[{"name": "Ana"}, {"name": "Ben"}]),
    "hearts": lambda seed: Game("carnival", seed=seed, dice="physical", source="microphone"),
    "decade": lambda seed: Party(seed=seed),
    "lanterns-interview": lambda seed: Game(None, game="lanterns", seed=seed, source="keyboard"),
    "hearts-unplanned": lambda seed: Game("carnival", seed=seed, dice="virtual", duels=[]),
    "hearts-practice": lambda seed: Game("practice", seed=seed, source="microphone"),
    "hearts-interview": lambda seed: Game(None, game="hearts", seed=seed, source="keyboard"),
    "decade-unnamed": lambda seed: Party(seed=seed, source="microphone", house_rules={"unstoppable_clock": True}),
    "decade-virtual": lambda seed: newcomers(seed=seed, hands="open", mix={"love": 2, "hate": 1}, method="collusion"),
    "decade-private": lambda seed: newcomers("Jane", "Mark", seed=seed, source="keyboard", minutes=10),
    "decade-solo": lambda seed: newcomers("Jane", seed=seed),
    "decade-practice": lambda seed: Party(None, game="decade", practice=True, seed=seed, source="keyboard"),
    "decade-interview": lambda seed: Party(None, game="decade", seed=seed, source="keyboard"),
}


def words(pattern, vocabulary, rng):
    for part in pattern:
        if isinstance(part, Choice):
            yield from words(rng.choice(part.options), vocabulary, rng)
        elif isinstance(part, Slot):
            values = part.values.rstrip("+")
            yield rng.choice({"number": "11223345", "text": TEXTS}.get(values) or [*vocabulary[values]] or TEXTS)
        else:
            yield from part


def any_line(session, rng):
    """Mostly a phrase of some legal command, so that play gets somewhere."""
    if session.history.listening != "on":
        return "Facilitator, resume."
    if rng.random() < 0.25:
        return rng.choice(TALK)
    game, tx = session.game, session.transaction()
    phrases = [phrase for phrase in game.phrases(tx.state) if phrase.intent not in (Pause, OffRecord, Quit)]
    if tx.legal and rng.random() < 0.6:
        giving = game.giving(rng.choice(tx.legal))
        phrases = [phrase for phrase in phrases if phrase.intent in giving]
    return "Facilitator, " * (rng.random() < 0.7) + " ".join(
        words(rng.choice(phrases).pattern, game.vocabulary(tx), rng)
    )


def step(game, rng):
    session = game.session
    player = rng.choice([*session.game.players(session.state), None])
    buttons = [each for each in offered(session, player) if each.intent and each.look not in ("form", "minor")]
    if buttons and rng.random() < 0.4:
        button = rng.choice(buttons)
        answers = {
            field.slot: [*map(str, rng.sample(range(len(field.options)), max(1, field.least)))]
            if field.options
            else [str(rng.randint(0, 9)) if field.number else rng.choice(TEXTS)]
            for field in button.fields
        }
        says, intent = button.pressed(answers)
        game.reply = session.press(Heard(text=says, speaker=player, source="keyboard", page=True), intent)
    else:
        says = any_line(session, rng)
        near_misses(session, says[:-2])
        game.reply = session.hear(
            Heard(text=says, speaker=player if game.source != "microphone" else None, source=game.source)
        )
    return says


def play(table, seed, steps):
    rng, game = Random(seed), TABLES[table](seed)
    session, applied = game.session, 0
    session.adjust(models={"spot": lambda line, allowed: rng.choice([None, *allowed])})
    session.improvising = seed % 2 == 0
    for _ in range(steps):
        before, says = session.state, step(game, rng)
        applied += game.outcome == "applied"
        assert game.said or game.reply.rest or game.outcome == "talk", (seed, says)
        assert not re.search(r"None|[{}]", game.said), (seed, says, game.said)
        assert game.outcome not in ("refused", "answered") or session.state == before, (seed, says)
        if game.reply.entry.undoable and game.reply.entry.undoes is None:
            assert session.history.without(game.reply.position).state == before, (seed, says)
        assert bool(session.history.question) == bool(session.preview("").asked), (seed, says)
        game.wait(seconds=rng.choice((0, 0, 5, 90)))
        if session.lull_after() and rng.random() < 0.5:
            game.lull()
        tx = session.transaction()
        assert all([session.game.status(tx), hint(session), *session.game.prompts(tx)])
        assert all(map(session.game.giving, tx.legal))
    session.keep_time()
    assert History(session.game.rules, session.journal.read().entries).state == session.state
    assert applied >= 3


@pytest.mark.parametrize("table", sweep(TABLES, quick=3))
def test_random_play_breaks_nothing(monkeypatch, table):
    monkeypatch.setitem(PACKAGES, "lanterns", "tests.games.lanterns")
    play(table, seed=len(table), steps=80)
