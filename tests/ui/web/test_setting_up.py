"""The lobby and the set-up forms, with no server."""

import pytest

from agent.games import registry
from agent.games.hearts.setup import stock
from agent.games.hearts.setup.draft import DraftCharacter, DraftWorld
from agent.games.shared.lobby import Place
from agent.refusals import FieldFaults
from rules.decade.cards import MIXES
from rules.game import Refused
from tests.playing import table
from tests.ui.web.setting_up import KINDS, Lobby, started

FOUR = ("Ana", "Ben", "Cy", "Di")


def faults(press, *args, **answers):
    with pytest.raises(FieldFaults) as raised:
        press(*args, **answers)
    return raised.value.faults


def sheets(game):
    return {sheet.name: sheet for sheet in game.view.setup.characters}


def with_phones(lobby):
    lobby.session.adjust(phones=frozenset(place.name for place in lobby.places))
    return lobby


# Seats


@pytest.mark.parametrize(("kind", "room"), list(zip(KINDS, (4, 2, 8, 3), strict=True)))
def test_players_join_until_the_table_is_full_and_nothing_starts_by_itself(kind, room):
    names = ["Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"][:room]
    lobby = Lobby(kind, *names)
    for name in names if kind != "decade practice" else ():  # Its characters are ready-made.
        assert lobby.send(name).said == ""
    assert [(place.name, place.ready) for place in lobby.places] == [(name, True) for name in names]
    assert "Add a player" not in lobby.labels()
    late = lobby.session.game.seating(lobby.session.transaction(), "Zed")
    assert f"room for {room} players" in lobby.mean(None, late).said
    assert list(lobby.session.game.players(lobby.start().session.state)) == names


@pytest.mark.parametrize("kind", ["hearts", "decade"])
def test_a_name_that_is_in_use_or_is_no_name_is_refused(kind):
    lobby = Lobby(kind, "Zoë", "Sam").send("Sam", **{"name" if kind == "hearts" else "character": "Rex"})
    causes = {
        "zoe": "Zoë is already at the table",
        "Sam": "as in Sam B",
        "REX": "already a character called Rex",
        "facilitator": "my name",
        "Ana, Ben": "one name",
        "A" * 41: "40 characters",
        "?!": "a word",
    }
    for name, cause in causes.items():
        assert cause in faults(lobby.join, name)["name"]
    assert [place.name for place in lobby.join("sam b").places] == ["Zoë", "Sam", "Sam B"]


def test_a_player_is_renamed_or_removed_with_their_ties():
    lobby = Lobby("hearts", *FOUR).send("Ana", name="Rex", rivals_here=["Ben"], friends_here=["Cy", "Di"])
    lobby.send("Di", name="Dot").press(None, "Rename a player", who="Ben", name="Benno")
    assert "already at the table" in faults(lobby.press, None, "Rename a player", who="Cy", name="ana")["name"]
    lobby.press(None, "Remove a player", who="Di").press(None, "Rename a player", who="Ana", name="Anna")
    assert [(place.name, place.ready) for place in lobby.places] == [("Anna", True), ("Benno", False), ("Cy", False)]
    game = lobby.send("Benno", name="Bo").send("Cy", name="Cleo").start()
    assert (sheets(game)["Rex"].rivals, sheets(game)["Rex"].friends) == (("Bo",), ("Cleo",))
    assert "Dot" not in game.view.cast


def test_nobody_is_a_player_unless_they_were_added():
    with pytest.raises(Refused, match="Add a player first"):
        Lobby("hearts").start(prize="a ham")
    assert faults(Lobby("duel").start, opponent="Fang") == {"name": "Type your name to start."}
    game = Lobby("duel").start(name="Ana", opponent="Fang, a vampire dentist", opponent_deck="Bats", venue="On a bus")
    assert list(game.view.seats.values()) == ["Ana", "Ana"]
    fang = game.view.npcs["Fang"]
    assert (fang.manner, fang.deck.lower(), game.view.setup.world.venue) == ("a vampire dentist", "bats", "a bus")
    assert "Fang" in game.view.duel.between


def test_one_person_starts_the_decade_practice_with_a_name_and_one_press():
    game = Lobby("decade practice").start(name="ana")
    assert (game.state["phase"], game.view.people) == ("party", ["Ana"])


def test_a_player_can_join_a_table_file_that_is_still_being_asked_about():
    characters = [each | {"rivals": None} for each in table("carnival")["characters"][:2]]
    lobby = Lobby("hearts", "Zed", characters=[{key: it for key, it in each.items() if it} for each in characters])
    game = lobby.send("Zed").start().press(None, "Start without waiting")
    assert [sheet.player for sheet in sheets(game).values()] == [*(each["player"] for each in characters), "Zed"]


def test_the_smallest_game_has_a_lobby_without_asking_for_one(monkeypatch):
    monkeypatch.setitem(registry.PACKAGES, "lanterns", "tests.games.lanterns")
    monkeypatch.setitem(KINDS, "lanterns", {"game": "lanterns"})
    lobby = Lobby("lanterns", "Ana", "Ben")
    assert (lobby.places, lobby.labels("Ana")) == ([Place("Ana", True, ""), Place("Ben", True, "")], [])
    assert lobby.start(avoid="moths").view.players == ("Ana", "Ben")


# Hearts' forms


def test_every_answer_on_hearts_forms_reaches_the_game():
    rex = {"name": "Rex", "pronouns": "he/him", "deck": "angry geese", "favourite_card": "The Honk", "look": "a cape"}
    rex |= {"song": "Gander", "why_play": "a dare", "why_win": "pride", "special": "Shadow Game"}
    rex |= {"finisher": "Take a Chance"}
    ties = {"rivals_here": ["Ben"], "rivals": "Maureen, a health inspector", "friends": "cy and Old Tom"}
    stats = {"stat0": "Luck", "stat1": "Money", "stat2": "Heart", "stat3": "Skill"}
    world = {"card_game": "Snap", "venue": "a barge", "tournament": "The Cup", "organiser": "Vex, a heron"}
    world |= {"prize": "a ham", "secret": "the ham is alive"}
    # Whatever a table file's sheet or world can be asked for.
    unasked = {"player", "voice", "cards", "nicknames", "song_file", "stats"}
    assert rex.keys() | ties.keys() >= DraftCharacter.model_fields.keys() - unasked
    assert world.keys() == DraftWorld.model_fields.keys()
    own = {"Ana": rex | ties | stats, "Ben": {"ready_made": "Wilma"}, "Cy": {"name": "Cleo"}}
    game = started("hearts", *own, sheets=own, **world, duel_count=6, dice="physical", talk="quiet", avoid="wasps")
    setup, sheet = game.view.setup, sheets(game)["Rex"]
    assert {key: getattr(sheet, key) for key in rex} == rex
    assert (sheet.rivals, sheet.friends) == (("Maureen", "Wilma"), ("Old Tom", "Cleo"))
    assert (dict(sheet.stats), dict(setup.world)) == ({"luck": 2, "money": 1, "heart": 0, "skill": -1}, world)
    assert (setup.dice, setup.talk, setup.avoid) == ("physical", "quiet", ("wasps",))
    assert len(game.session.state.fate.plan) == 5
    assert (game.view.npcs["Maureen"].manner, game.view.npcs["Vex"].role) == ("a health inspector", "organiser")
    wilma = next(each for each in stock.characters() if each.name == "Wilma")
    assert (sheets(game)["Wilma"].stats, sheets(game)["Wilma"].deck) == (wilma.stats, wilma.deck)


@pytest.mark.parametrize("seed", range(4))
def test_what_is_left_blank_is_dealt_differently_for_each(seed):
    own = {name: {"name": f"{name} Prime"} for name in FOUR[seed % 2 * 2 :]}
    dealt = sheets(started("hearts", *FOUR, sheets=own, seed=seed)).values()
    assert len({each.deck for each in dealt}) == len({(each.special, each.finisher) for each in dealt}) == 4
    assert len({max(each.stats, key=lambda stat: stat[1]) for each in dealt}) == 4
    assert len({each.special for each in dealt}) == len({each.finisher for each in dealt}) == 3
    assert all(each.rivals and each.friends for each in dealt)


def test_a_topic_that_is_given_last_is_kept_out_of_what_was_dealt():
    game = started("hearts", "Ana", sheets={"Ana": {"ready_made": "Tabitha", "look": "a top hat"}}, avoid="frogs")
    [sheet] = sheets(game).values()
    assert "frog" not in repr(sheet)
    assert (sheet.look, f"Ana is {sheet.name}" in game.said) == ("a top hat", True)


def test_a_second_duellist_comes_with_being_a_pair_or_by_choice():
    lobby = Lobby("hearts", "Ana").send("Ana", name="Rex", second_name="Roo")
    assert [each.name for each in lobby.draft.characters] == ["Rex", "Roo"]
    lobby.press("Ana", "Change my character").send("Ana", second_wanted=False)
    assert [each.name for each in lobby.draft.characters] == ["Rex"]
    lobby.join("Ben").send("Ben", name="Bo", second_name="Bix", second_rivals_here=["Ana"])
    game = lobby.start()
    assert [each.player for each in sheets(game).values()] == ["Ana", "Ana", "Ben", "Ben"]
    assert sheets(game)["Bix"].rivals == (list(sheets(game))[1],)
    assert "without Bix" in game.hear("Facilitator, undo.").join("Cy").said
    assert [each.name for each in game.draft.characters] == ["Rex", "Bo", None]


def test_all_of_a_forms_faults_come_at_once_beside_their_fields():
    lobby = Lobby("hearts", "Ana", "Ben").send("Ben", name="Bo", second_ready_made="Hugo")
    found = faults(
        lobby.send, "Ana", name="ben", stat0="Luck", stat2="Luck", deck="...", second_ready_made="Hugo",
        rivals_here=["Ben"], friends_here=["Ben"], second_rivals="Ana",
    )  # fmt: skip
    assert found == {
        "name": "Ben is a player's name. Try another.",
        "stat2": "Luck is already your +2. Each stat is used once.",
        "deck": "This needs a word or two.",
        "second_ready_made": "There is already a character called Hugo. Try another.",
        "friends_here": "Ben's duellist can't be both your rival and your friend.",
        "second_rivals": "Ana is your own name. Name a duellist, or invent someone.",
    }
    assert "same player" in faults(lobby.send, "Ana", name="Rex", second_name="Roo", rivals="Roo")["rivals"]


def test_a_form_is_sent_again_unchanged_or_with_another_ready_made_duellist():
    lobby = Lobby("hearts", *FOUR[:3]).send("Ben", name="Bo")
    lobby.send("Ana", ready_made="Hugo", rivals="Maureen, a health inspector", friends_here=["Ben", "Cy"])
    before = lobby.draft
    assert lobby.press("Ana", "Change my character").presets("Ana")["friends_here"] == ["Ben", "Cy"]
    assert lobby.send("Ana").draft == before
    lobby.send("Cy", rivals="hugo").press("Ana", "Change my character")
    lobby.send("Ana", ready_made="Roxy", song="Vroom", rivals=None)
    ana, ben, cy = lobby.draft.characters
    roxy = next(each for each in stock.characters() if each.name == "Roxy")
    assert ana == roxy.but(player="Ana", song="Vroom", friends=("Bo", cy.name))
    assert (ben, cy.rivals, lobby.draft.npcs) == (before.characters[1], ("Roxy",), ())


def test_typed_places_are_tidied_as_spoken_ones_are():
    assert started("hearts", "Ana", venue="In Jane's cottage.").view.setup.world.venue == "Jane's cottage"
    game = started("decade", "Ana", where="In Jane's cottage", who="We're fine artists", how="We met at school")
    assert "You are fine artists: you met at school. You meet at Jane's cottage," in game.said


# Decade's forms


def test_every_answer_on_decades_forms_reaches_the_game():
    order = {"seat0": "Cy", "seat1": "Ana", "seat2": "Ben"}
    chosen = {"host": "Ben", "cards": "physical", "hands": "open", "method": "clock", "minutes": 30}
    own = {"Ana": {"character": "dot"}}
    game = started("decade", *FOUR[:3], sheets=own, sample="war veterans in 1946", year="1950", **order, **chosen)
    setup = game.view.setup
    assert {key: getattr(setup, key) for key in chosen} == chosen
    assert [(it.name, it.character) for it in game.view.players.values()] == [("Cy", ""), ("Ana", "Dot"), ("Ben", "")]
    assert (setup.premise.how, setup.premise.year) == ("you served in one squad", 1950)
    assert started("decade", "Ana", mix="beginner").view.setup.mix == MIXES["beginner"]
    assert started("decade", "Ana", custom="3 love, 2 Anger").view.setup.mix == {"Love": 3, "Anger": 2}
    assert Lobby("decade", "Ana", mix="love=3,pity=1").send("Ana").start().view.setup.mix == {"Love": 3, "Pity": 1}


def test_half_a_premise_is_finished_and_play_begins():
    game = started("decade", "Ana", "Ben", who="Retired spies")
    assert (game.state["phase"], game.view.setup.premise.who) == ("arrival", "retired spies")
    assert all(dict(game.view.setup.premise).values())


def test_decades_faults_come_at_once_beside_their_fields():
    lobby = Lobby("decade", *FOUR)
    found = faults(lobby.start, year="soon", seat2="Ana", custom="lots")
    assert (found.keys(), found["seat2"]) == ({"year", "seat2", "custom"}, "Ana is already in seat 1.")
    assert "up to 10 copies" in faults(lobby.start, custom="11 Love")["custom"]
    assert faults(lobby.send, "Ana", character="ben") == {"character": "Ben is a player's name. Try another."}


# Starting, undoing and talking


@pytest.mark.parametrize(("kind", "slot"), [("hearts", "prize"), ("decade", "who")])
def test_start_waits_for_whoever_is_not_ready(kind, slot):
    lobby = Lobby(kind, *FOUR[:3]).send("Ana").start(**{slot: "old goats"})
    assert (lobby.said, lobby.state["phase"]) == (
        "I'm waiting for Ben and Cy to press \"I'm ready\". Then we start. "
        'For Ben and Cy, press "Fill in" on the board to find it.',
        "setup",
    )
    assert lobby.labels() == ["Start without waiting", "Don't start yet"]
    assert lobby.press(None, "Don't start yet").presets()[slot] == "old goats"
    assert lobby.start().send("Ben").state["phase"] == "setup"
    assert "old goats" in repr(lobby.send("Cy").view.setup)
    assert lobby.hear("Facilitator, undo.").press(None, "Start without waiting").state["phase"] != "setup"


@pytest.mark.parametrize("line", ["Ben: I'm ready.", "Ben: Ready!", "Facilitator, start.", "Facilitator, yes."])
def test_saying_ready_does_not_throw_away_a_form_that_is_still_open(line):
    lobby = with_phones(Lobby("hearts", *FOUR[:3])).send("Ana").send("Cy").start()
    assert (lobby.hear(line).state["phase"], "waiting for Ben" in lobby.said) == ("setup", True)
    assert lobby.hear("Facilitator, start anyway.").state["phase"] != "setup"


def test_undo_takes_back_one_form_and_asks_nothing():
    lobby = Lobby("hearts", *FOUR[:3]).send("Ana", name="Rex").send("Ben", name="Bo").hear("Facilitator, undo.")
    assert [(place.ready, place.about[:3]) for place in lobby.places] == [(True, "Rex"), (False, ""), (False, "")]
    assert "?" not in lobby.said


def test_a_topic_from_a_phone_has_no_name_on_it():
    lobby = with_phones(Lobby("decade", "Ana", "Ben")).press("Ben", "Keep a topic out", topic="drowning")
    assert lobby.draft.avoid == ("drowning",)
    assert "Ben" not in repr(lobby.reply.entry.but(notes={}))
    assert "?" not in lobby.said
    assert lobby.send("Ana").send("Ben").start(avoid="wasps").view.setup.avoid == ("drowning", "wasps")


def test_the_x_card_reaches_what_was_typed_on_a_form():
    lobby = Lobby("hearts", *FOUR[:3]).send("Ana", name="Rex", deck="flayed marmots", rivals="Grelda, a torturer")
    saved = repr(lobby.hear("X-card.").session.journal.read()).lower()
    assert not any(word in saved for word in ("marmot", "grelda", "torturer"))
    assert not any(place.ready for place in lobby.places)
    game = started("hearts", *FOUR[:3], sheets={"Ana": {"deck": "weeping voles"}})
    assert "vole" not in repr(game.hear("Ana: Facilitator, forget that.").session.journal.read()).lower()


def test_the_interview_asks_only_what_the_forms_have_not_answered():
    lobby = Lobby("hearts", *FOUR[:3]).send("Ana", name="Rex").send("Cy")
    assert lobby.hear("Facilitator, nothing.", "Facilitator, no.").said == "Anyone else?"
    lobby.hear("Facilitator, that's everyone.", "Facilitator, make our own.", "Facilitator, Snap.")
    assert lobby.presets()["card_game"] == "Snap"
    while "Ben" not in lobby.said:
        lobby.hear("Facilitator, surprise me.")
    assert lobby.hear("Facilitator, Bo.").presets("Ben")["name"] == "Bo"
    assert lobby.send("Ben").said == 'Introduce yourselves in character, then say "ready".'
    assert lobby.hear("Facilitator, ready.").said == 'Say "ready" when everyone is here.'
    assert {"Rex", "Bo"} < sheets(lobby.hear("Facilitator, ready.")).keys()


def test_someone_who_was_named_aloud_has_a_form_and_a_seat_that_nobody_took_is_dropped():
    lobby = Lobby("hearts").hear("Facilitator, nothing.", "Facilitator, no.", "Facilitator, Ana.")
    assert list(sheets(lobby.send("Ana", name="Rex").start())) == ["Rex"]
    lobby = Lobby("duel").hear("Facilitator, two players.")
    assert [sheet.player for sheet in sheets(lobby.start(name="Ana")).values()] == ["Ana"]


def test_start_ends_an_interview_that_is_under_way():
    lobby = Lobby("duel").hear("Facilitator, make my own.", "Facilitator, Rex.").join("Ana")
    assert sheets(lobby.start().press(None, "Start without waiting"))["Rex"].player == "Ana"


def test_a_spoken_start_warns_of_a_form_that_is_open_on_a_phone():
    lobby = with_phones(Lobby("duel", "Ana", "Ben").send("Ana")).hear("Surprise me.")
    assert "waiting for Ben" in lobby.hear("Facilitator, ready.").said
    assert lobby.hear("Facilitator, start anyway.").state["phase"] != "setup"
