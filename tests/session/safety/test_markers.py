"""A marker is planted in every kind of line that can hold players' words, is X-carded, and is then found nowhere."""

from random import Random

import pytest

from agent.session.history import History
from agent.session.redaction.own_words import Piece, Redaction
from agent.storage.entries import Entry, Question
from tests.games.decade.party import KISSES, Party, newcomers
from tests.playing import Game, table
from tests.session.safety.lasting import RESUME, exported, in_prompts, on_disk, on_screens, restarted

MARKER = "quorblat"
RESOLVED = "Mark: Facilitator, one point: I swim."
SONGLESS = [table("carnival")["characters"][0] | {"song": ""}, *table("carnival")["characters"][1:]]
MOMENTS = {
    "duel": lambda **given: Game("carnival", **given),
    "practice": Game,
    "typed practice": lambda **given: Game(source="keyboard", **given),
    "songless": lambda **given: Game("carnival", characters=SONGLESS, **given).hear("Mira: Call the duel."),
    "robbing": lambda **given: Game(**given).hear("Mira: Say goodbye to Exodia.", "Mira: Six and six."),
    "between": lambda **given: Game("carnival", **given).hear(
        "Mira: Call the duel.", "Mira: Finishing move.", "Mira: Six and six."
    ),
    "own character": lambda **given: Game(None, mode="duel", **given).hear("Make my own."),
    "premise": lambda **given: Game(None, game="decade", players=[{"name": "Jane"}, {"name": "Mark"}], **given),
    "door": newcomers,
    "party": lambda **given: Party(**given).started(),
    "scene": lambda **given: Party(**given).in_scene(),
    "bar": lambda **given: Party(**given).in_scene().hear("Mark: Facilitator, you play the bartender."),
    "midnight": lambda **given: Party(**given).at_midnight(),
    "last kiss": lambda **given: Party(**given).at_midnight().hear(*KISSES[:-1]),
    "resolutions": lambda **given: Party(**given).at_resolutions(),
    "pledged": lambda **given: Party(**given).at_resolutions().hear(RESOLVED, "Jane: I pledge one card."),
}
PLANTED = {
    "talk": ("scene", "Iris: The quorblat sank into the harbour."),
    "talk over two lines": ("scene", "Iris: I kept a quorblat in the cellar.", "Iris: And I never fed it."),
    "talk with a command": ("duel", "Mira: My quorblat eats your hat. Facilitator, time to duel with Skill."),
    "talk that is undone": ("practice", "Mira: I summon Quorblat Hound. Your move.", "Mira: Facilitator, undo."),
    "a refused line": ("scene", "Jane: Facilitator, feed the quorblat to the lighthouse keeper."),
    "a question": ("duel", "Sol: Facilitator, what is a quorblat?"),
    "a stray word": ("party", "Mark: Facilitator, I stake Envy quorblat."),
    "a card": ("duel", "Mira: I summon Quorblat Hound."),
    "a card that an NPC answers": ("practice", "Mira: I summon Quorblat Hound. Your move."),
    "a typed play": ("typed practice", "I summon Quorblat Hound."),
    "a card that a roll is told with": (
        "duel",
        *("Mira: I summon Quorblat Hound.", "Mira: Time to duel with Money.", "Mira: One and one."),
    ),
    "a card put on the field": ("duel", "Mira: Facilitator, add Quorblat Hound to Mira's field."),
    "a stolen card": ("robbing", "Mira: Quorblat Hound."),
    "a deck": ("duel", "Mira: Facilitator, change Mira's deck to quorblat corpses."),
    "a favourite card": ("duel", "Mira: Facilitator, change Mira's favourite card to Quorblat King."),
    "a prize": ("duel", "Mira: Facilitator, change the prize to a stuffed quorblat."),
    "a deck that play goes on with": (
        "duel",
        *("Mira: Facilitator, change Mira's deck to quorblat corpses.", "Mira: Facilitator, talk less."),
    ),
    "a song": ("songless", "Mira: Quorblat Blues."),
    "a newcomer": ("duel", "Mira: Facilitator, Quorblat joins the game."),
    "talk to a rival": ("between", "Mira: Baron Vex, I found your quorblat in the river."),
    "a character's name": ("own character", "Quorblat."),
    "an answer": ("own character", "Zed.", "Quorblat corpses."),
    "a Premise": ("premise", "Jane.", "Make our own.", "Quorblat smugglers."),
    "a fact": ("party", "Jane: Facilitator, fact about Mark: he eats quorblats."),
    "a fact in two lines": ("party", "Jane: Facilitator, fact about Mark.", "Jane: He eats quorblats."),
    "a fact that is confirmed": ("party", "Jane: Facilitator, Mark is fond of quorblats.", "Jane: Yes."),
    "a fact that is undone": ("party", "Jane: Facilitator, fact about Mark: he eats quorblats.", "Facilitator, undo."),
    "a fact that cards are drawn for": (
        "door",
        *("Jane: Facilitator, fact about Mark: he eats quorblats.", "Mark: I pick up four cards."),
    ),
    "a draft": ("door", "Mark: Raoul, you live in a cave of quorblats.", "Facilitator, what did you overhear?"),
    "a kept draft": (
        "door",
        *("Mark: Raoul, you live in a cave of quorblats.", "Facilitator, what did you overhear?", "Mark: Yes."),
    ),
    "an older draft": (
        "door",
        *("Mark: Raoul, you live in a cave of quorblats.", "Jane: I brought the cake from Lisbon."),
        "Facilitator, what did you overhear?",
    ),
    "a Guest's name": ("party", "Jane: Facilitator, Mark's character is called Quorblat."),
    "a player's NPC": ("scene", "Jane: Facilitator, I play the quorblat dealer."),
    "our NPC": ("scene", "Mark: Facilitator, you play Quorblat, who sells eels."),
    "an NPC's description": ("scene", "Mark: Facilitator, you play Joey, who sells quorblats."),
    "an NPC who is Challenged": (
        "scene",
        *("Jane: Facilitator, I play the quorblat dealer.", "Mark: Challenge, one card."),
    ),
    "talk to an NPC": ("bar", "Mark: Bartender, nobody bought my quorblat."),
    "a vote": ("party", "Jane: Facilitator, let's vote on whether quorblats count."),
    "a kiss": ("midnight", "Iris: Facilitator, I kiss the quorblat dealer."),
    "the last kiss": ("last kiss", "Raoul: Facilitator, I kiss Quorblat."),
    "a kiss that others follow": ("midnight", "Iris: Facilitator, I kiss Quorblat.", *KISSES[2:]),
    "a Resolution": ("resolutions", "Mark: Facilitator, one point: I eat quorblats."),
    "a Resolution with no strength": ("resolutions", "Mark: Facilitator, my resolution is to eat quorblats."),
    "a settled Resolution": (
        "resolutions",
        *("Mark: Facilitator, one point: I eat quorblats.", "Jane: I pledge one card.", "Facilitator, settle it."),
    ),
    "last year's Resolution": (
        "resolutions",
        *("Mark: Facilitator, two points: I eat quorblats.", "Facilitator, settle it.", "Facilitator, next year."),
    ),
    "talk that is retold": ("scene", "Iris: I sold my quorblat last week.", "Facilitator, sum up this scene."),
    "a correction": ("scene", "Iris: Facilitator, correct the story: I sold the quorblat."),
    "a correction in a Duel": ("duel", "Mira: Facilitator, correct the story: Kai stole my quorblat."),
    "a fact that lost a Challenge": (
        "scene",
        *("Mark: Facilitator, fact about Iris: she eats quorblats.", "Iris: Challenge, one card.", "Mark: I yield."),
    ),
    "an NPC who awaits a Challenger's bid": (
        "scene",
        "Iris: Facilitator, I play Quorblat.",
        "Mark: Challenge Quorblat.",
    ),
    "a catch": ("pledged", "Jane: The catch is he eats quorblats."),
}
REACTIONS = ("Whoa.", "Ugh, really?", "Oh my god.", "Wait, what?")
READ_BACK = {
    "hearts": ("what's on the field?", "what's my deck?", "where are we?", "what has happened so far?", "repeat."),
    "decade": ("read Mark's sheet.", "where are we?", "who is in the scene?", "repeat."),
}
X_CARDS = ("X-card.", "I'm going to X-card that, sorry.", "My own quorblat died, so X-card.", "Could we X-card that?")
ON_WE_GO = {
    "hearts": ("Mira: I summon Big Otter. Your move.", "Mira: Time to duel with Luck.", "Mira: One and one."),
    "decade": ("Mark: Bartender, another drink?", "Facilitator, what happened in year one?", "Mark: I yield."),
}


KINDS = [pytest.param(kind, marks=[pytest.mark.thorough] * bool(at % 4)) for at, kind in enumerate(PLANTED)]


def planted(kind, path, seed):
    moment, *lines = PLANTED[kind]
    game = MOMENTS[moment](path=path, seed=seed).hear(*lines)
    assert MARKER in on_disk(game)
    return game


def assert_gone(game):
    assert MARKER not in on_disk(game)
    assert MARKER not in on_screens(game) + exported(game) + in_prompts(game)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in (1, 2))])
@pytest.mark.parametrize("kind", KINDS)
def test_an_x_carded_marker_is_nowhere(kind, seed, tmp_path):
    chance, game = Random(f"{kind}/{seed}"), planted(kind, tmp_path / "game.sqlite", seed)
    name = game.session.game.name
    afterwards = [f"Facilitator, {question}" for question in READ_BACK[name]] + list(REACTIONS)
    game.hear(*chance.sample(afterwards, chance.randrange(4) * (game.state["phase"] != "setup")))
    game.session.journal.back_up("year-9")
    game.hear(chance.choice(X_CARDS))
    assert_gone(game)
    assert game.session.state == History(game.session.game.rules, game.session.journal.read().entries).state
    (restarted(game) if chance.random() < 0.5 else game).hear(RESUME)
    assert MARKER not in in_prompts(game, *ON_WE_GO[name], *afterwards[:5], "Facilitator, undo.", "Facilitator, undo.")
    assert_gone(game)


@pytest.mark.parametrize("request_", ["X-card.", "Facilitator, forget what I said about the quorblat."])
@pytest.mark.parametrize(
    "kind", ["a card", "a deck", "a stolen card", "an answer", "a fact", "our NPC", "a Resolution"]
)
def test_the_markers_are_all_that_a_game_needs(kind, request_, tmp_path, monkeypatch):
    game = planted(kind, tmp_path / "game.sqlite", 0)
    monkeypatch.setattr(type(game.session.game), "redaction", Redaction())
    assert_gone(restarted(game.hear(request_)).hear(RESUME))


@pytest.mark.parametrize("words", ["Quorblat", "sank the harbour"])
def test_keys_and_slots_that_are_no_longer_declared_lose_the_words_too(words, tmp_path):
    game = planted("talk", tmp_path / "game.sqlite", 0)
    old = {"motto": {"said": [words, 3], words: None}, "weather": "Drizzle"}
    questions = (Question(text="Sure?", means="end_scene", slots=old), Question(text="Sure?", means="sing", slots=old))
    for question in questions:
        game.session.journal.write({(count := len(game.session.journal.read().entries)): Entry(notes=old, gist=old)})
        game.session.journal.write({count + 1: Entry(question=question), count + 2: Entry()})
    assert words.lower() in on_disk(restarted(game))
    assert words.lower() not in on_disk(game.hear("X-card."))
    assert restarted(game).hear(RESUME).session.history.notes["weather"] == "Drizzle"


@pytest.mark.parametrize("kind", KINDS)
def test_putting_it_back_restores_the_journal_and_its_backups(kind, tmp_path):
    game = planted(kind, tmp_path / "game.sqlite", 0)
    game.session.journal.back_up("year-9")
    before, state = game.session.journal.read().entries, game.session.state
    game.hear("X-card.", "Facilitator, go further back.", "Facilitator, put everything back.")
    assert (game.session.journal.read().entries[: len(before)], game.session.state) == (before, state)
    assert game.session.history.question == before[-1].question
    assert MARKER.encode() in next(tmp_path.rglob("year-9.sqlite")).read_bytes().lower()


@pytest.mark.thorough
@pytest.mark.parametrize("kind", KINDS)
def test_any_lines_can_be_picked_and_play_goes_on(kind, tmp_path):
    chance, game = Random(kind), planted(kind, tmp_path / "game.sqlite", 0)
    lines = ON_WE_GO[game.session.game.name]
    game.hear(*lines, "Pause the game.")
    for at in chance.sample(range(count := len(game.session.history.entries)), count):
        game.session.pause.taken.pick(Piece(at, ours=chance.random() < 0.2), out=True)
        game.session.pause.taken.pick(Piece(chance.randrange(count)), out=chance.random() < 0.7)
    assert restarted(game).hear(RESUME, *lines).session.history.listening == "on"
    assert on_screens(game) + exported(game)
