"""What Decade's pages offer, and how it coaches those who use them."""

from random import Random

import pytest

from agent.games.decade import intents, notes
from agent.games.decade.npc_context import said_in_scene
from agent.session.history import History
from agent.session.menu_buttons import listed
from agent.session.offered_buttons import offered
from agent.storage.entries import Heard
from rules.decade.cards import Emotion
from tests.games.decade.party import NAMES, Party, newcomers
from tests.games.decade.tapping import awaited, fill_in, find, labels, press, tap, types, waiting
from tests.playing import Game
from tests.session.safety.lasting import RESUME, on_disk

SAID_ALOUD = "Pick up for facts said aloud"
WORDS = {"minutes": "30", "year": "1", "strength": "1"}


def any_answers(button, rng):
    def answer(field):
        if not field.options:
            return [
                WORDS.get(field.slot, rng.choice(["Joey", "Wanda", "Otto", "Pia"]) + "".join(rng.sample("aeiou", 3)))
            ]
        least = max(1, field.least)
        count = (
            least if button.label == "Offer a swap" else rng.randint(least, min(field.most or 1, len(field.options)))
        )
        return list(map(str, rng.sample(range(len(field.options)), count)))

    return {field.slot: answer(field) for field in button.fields}


def practice(*names):
    return Game(None, game="decade", practice=True, players=[{"name": name} for name in names], source="keyboard")


@pytest.mark.parametrize(
    "new",
    [
        lambda: newcomers(minutes=10),
        lambda: newcomers("Jane", "Mark", minutes=10, cards="physical"),
        lambda: newcomers("Jane", minutes=10),
        lambda: practice("Ana"),
        lambda: practice("Ana", "Ben"),
    ],
)
def test_a_year_is_played_by_the_big_buttons_of_whoever_is_awaited(new):
    game, rng = new(), Random(1)
    game.session.adjust(board=True)
    for _ in range(300):
        if game.state["year"] == 2 or game.state["phase"] == "over":
            return
        player = next(iter(awaited(game)), None)
        big = [each for each in offered(game.session, player) if each.look == "big"]
        to_speak = game.session.transaction().recall(notes.CALLED_ON)
        assert big or player in (None, to_speak), (game.state, player)
        if player and not big:
            types(game, player, "It all happened just as I said.")
        if big:
            press(game, player, button := rng.choice(big), any_answers(button, rng))
            assert game.outcome != "refused", (button.label, game.said)
            assert "Facilitator," not in game.said
        game.wait(seconds=60 if game.view.setup.practice else 10)
    raise AssertionError(f"Stalled at {game.state}")


@pytest.mark.parametrize(
    ("moment", "player"),
    [
        (newcomers, None),
        (
            lambda: Party().in_scene().hear("Linda: I play Joey.", "Mark: Challenge Iris, one.", "Iris: I yield."),
            "Jane",
        ),
    ],
)
def test_each_of_decades_own_menu_entries_works(moment, player):
    game = moment()
    own = [each for each in listed(game.session, player) if type(each.intent).__module__ == intents.__name__]
    assert len(own) > 25
    for button in own:
        if button.label != "Strike a fact":  # Its words must be those of one.
            _, intent = button.pressed(any_answers(button, Random(1)))
            heard = Heard(text="", speaker=player, source="keyboard", page=True, seat=player)
            trial = game.session.wordless(heard).trial(intent, answering=True)
            assert (trial.refusal, bool(trial.tx.reply)) == (None, True), button.label


def test_what_is_ticked_or_typed_keeps_its_button_through_others_moves():
    game = Party(cards="virtual").started().hear("Mark: I invite Iris and Jane.", "Iris: I join.")
    before = [find(game, "Iris", label) for label in ("Stake", "Add a fact")]
    after = [find(tap(game, "Jane", "Join"), "Iris", "Stake"), find(game, "Iris", "Add a fact")]
    assert [(each.identity, each.fields[0].options) for each in before] == [
        (each.identity, each.fields[0].options) for each in after
    ]
    assert (before[0].fields[0].most, after[0].fields[0].most) == (2, 3)


def test_only_open_sheets_are_offered_a_fact():
    game = newcomers().hear("Mark: I pick up three cards.")
    assert [option.label for option in find(game, "Jane", "Add a fact").fields[0].options] == ["Linda", "Raoul"]
    assert "Add a fact" not in labels(game.hear("We all pick up three cards."), "Jane")


def test_giving_facts_comes_first_and_picking_up_once_there_are_enough():
    game = newcomers()
    assert (labels(game, "Mark", "big"), labels(game, "Mark", "plain")) == (["Add a fact"], [SAID_ALOUD])
    assert not find(game, "Mark", SAID_ALOUD).fields[0].options  # No single tap closes a sheet.
    for fact in ("keeps bees", "sings bass", "fears gulls"):
        tap(game, "Jane", "Add a fact", "Mark", fact)
    assert (labels(game, "Mark", "big"), awaited(game)[0]) == (["Pick up my cards"], "Mark")
    assert tap(game, "Linda", SAID_ALOUD, "4").hands("Linda") == [4]


def test_at_the_door_each_page_says_what_its_reader_is_to_do():
    def line(name):
        return game.session.game.display(game.session.transaction(), name)["waiting"]

    game = newcomers()
    game.session.adjust(phones=frozenset({"Mark"}))
    assert (line("Mark"), labels(game, "Mark", "minor")) == ("Make up facts about each other", [SAID_ALOUD])
    assert "Start the party" in labels(game, "Jane", "minor")
    for fact in ("keeps bees", "sings bass", "fears gulls"):
        tap(game, "Jane", "Add a fact", "Mark", fact)
    assert (line("Mark"), line("Jane")) == ("You can pick up your cards", "Make up facts about Linda and Raoul")
    game.hear("Linda: I pick up three cards.", "Raoul: I pick up three cards.")
    assert (line("Jane"), line(None)) == ("The others make up facts about you", "Make up facts about Jane")


def test_only_those_in_the_scene_have_the_form_for_a_fact_laid_out():
    game = Party().in_scene()
    game.session.adjust(phones=frozenset(NAMES))
    assert [name for name in NAMES if "Add a fact" in labels(game, name, "plain")] == ["Mark", "Iris"]


def test_what_is_a_characters_own_keeps_their_name_on_the_board():
    game = newcomers().hear("Jane: Facilitator, fact about Mark: Mark's album is a hit.")
    shown = game.session.game.display(game.session.transaction(), None)
    assert shown["notes"]["Mark"][0].fact == shown["sheets"][1].facts[0][1] == "Mark's album is a hit"


def test_one_overheard_fact_is_asked_about_as_one():
    game = types(newcomers(), "Jane", "Mark, you live in Lisbon.")
    assert tap(game, "Jane", "Go through the overheard facts").said.endswith("Keep it?")


def test_a_sheet_that_was_closed_early_takes_facts_again_at_the_party():
    game = newcomers().hear("We all pick up three cards.", "Jane: Facilitator, start the party with Mark.")
    game.session.adjust(phones=frozenset({"Jane"}))
    assert "Add a fact" in labels(game, "Jane", "minor")
    assert tap(game, "Jane", "Add a fact", "Linda", "keeps bees").player("Linda")["facts"] == ["keeps bees"]


def test_a_greeting_typed_at_a_page_is_acknowledged_counted_and_offered_with_whose_it_is():
    game = newcomers()
    assert not game.hear("Jane: Mark, you own a gold mine.").said
    assert types(game, "Jane", "Mark, you live in Lisbon.").said.startswith("Overheard.")
    assert not labels(game, "Mark", "big").count("Pick up my cards")
    assert labels(tap(game, "Jane", "Add a fact", "Mark", "sings bass"), "Mark", "big") == ["Pick up my cards"]
    assert tap(game, "Jane", "Go through the overheard facts").said.endswith("Keep them?")
    hints = [each.hint for each in find(game, "Jane", "Keep only some").fields[0].options]
    assert hints == ["Mark owns a gold mine", "Mark lives in Lisbon"]


def test_what_holds_up_a_scene_is_named_in_the_waiting_line_and_when_asked():
    game, blocked = Party().started(), "The Scene can't start until Mark Stakes a card."
    assert find(game, "Mark", "Invite").fields[0].preset == []
    tap(game, "Mark", "Invite", ["Iris"])
    assert (waiting(game), awaited(game)) == ("Mark must Stake a card", ["Mark", "Iris"])
    assert types(game, "Jane", "why hasn't the scene started?").said == f"{blocked} Iris has still to join or decline."
    assert tap(tap(game, "Iris", "Join"), "Iris", "Stake", "Love").said.endswith(blocked)
    assert labels(game, "Mark", "big") == ["Stake"]
    assert "Add a Guest" in labels(game, "Jane", "plain")
    game = Party().started().hear("Mark: I stake Envy.")
    assert waiting(game) == "Mark invites Guests"
    assert types(game, "Jane", "Who are we waiting for?").said == "Mark invites Guests."
    game.hear("Mark: I invite Iris.")
    assert tap(game, "Mark", "Start the Scene").said == "Iris has not answered the invitation. Start without them?"


def test_a_guests_typed_line_starts_the_scene_as_its_first_or_is_told_why_not(monkeypatch):
    monkeypatch.setattr("agent.games.decade.waiting.hears_acting", lambda: True)
    game, line = Party().started().hear("Mark: I invite Iris.", "Iris: I stake Love."), "That was my money."
    assert types(game, "Iris", line).said == "The Scene can't start until Mark Stakes a card."
    assert types(game.hear("Mark: I stake Envy."), "Jane", "I am only watching.").state["phase"] == "party"
    assert types(game, "Mark", line).state["phase"] == "scene"
    assert [(each.speaker, each.text) for each in said_in_scene(game.session.transaction())] == [("Mark", line)]


@pytest.mark.real
@pytest.mark.usefixtures("with_readers")
def test_the_reader_tells_a_typed_line_of_acting_from_table_talk():
    game, line = Party().started().hear("Mark: I invite Iris.", "Iris: I stake Love."), "Stop going on about the rent!"
    assert "until Mark Stakes" in types(game, "Mark", line).said
    assert "until Mark Stakes" in types(game, "Mark", "why hasn't the scene started?").said
    game.hear("Mark: I stake Envy.")
    assert types(game, "Iris", "hang on, I need to charge my phone before we play").state["phase"] == "party"
    assert types(game, "Mark", line).state["phase"] == "scene"


def test_asking_at_a_page_to_skip_to_midnight_is_told_who_can():
    game = types(Party().started(), "Mark", "can we skip to midnight?")
    assert (game.state["phase"], "Jane" in game.said) == ("party", True)
    assert types(game, "Jane", "can we skip to midnight?").state["phase"] == "midnight"


def test_a_pressed_choice_reads_as_a_sentence():
    assert tap(Party().at_claims(), "Mark", "Claim", "all of them").reply.entry.heard.text == "I claim all of them."
    assert tap(Party().at_midnight(), "Jane", "Kiss", "nobody").reply.entry.heard.text == "I kiss nobody."


def test_a_latecomer_is_seated_while_there_is_room_and_one_who_stepped_away_comes_back():
    game = Party().in_scene()
    decade = game.session.game
    for name in ("Sam", "Tom", "Una"):
        game.session.press(Heard(text="Hello.", page=True), decade.latecomer(game.session.transaction(), name))
    assert (game.view.at_the_door, decade.latecomer(game.session.transaction(), "Vic")) == (["Sam", "Tom", "Una"], None)
    assert "Linda" not in tap(game, "Linda", "Step away", "Linda").view.present
    assert "Linda" in tap(game, "Linda", "I'm back").view.present


def test_the_host_breaks_a_tie_a_challenge_is_withdrawn_and_we_play_an_npc():
    assert tap(Party().at_resolutions(), "Jane", "Break the tie", "Iris").state["turn"] == "Iris"
    game = tap(Party().in_scene().hear("Mark: Challenge Iris, one card."), "Mark", "Withdraw my Challenge")
    assert tap(game, "Mark", "Have Spare Chair play", "the barman").state["scene"]["npcs"] == {"the barman": None}


def reword(game, position, player, *choices):
    button = game.session.game.rewording(game.session.transaction(), game.session.history.entries[position], player)
    return button and fill_in(game, player, button, *choices)


def test_an_earlier_fact_is_reworded_in_its_place_by_whoever_gave_it():
    game = newcomers().hear("Jane: Facilitator, fact about Mark: he keeps peas.")
    at = game.reply.position
    game.hear("Jane: Facilitator, fact about Mark: he sings.", "Mark: I pick up three cards.")
    assert reword(game, at, "Mark", "is perfect") is None
    assert reword(game, at, "Jane", "he keeps my bees").player("Mark")["facts"] == ["keeps Jane's bees", "sings"]
    assert game.hear("Facilitator, undo.").player("Mark")["facts"] == ["keeps peas", "sings"]


def test_rewording_a_name_renames_the_character():
    game = newcomers().hear("Jane: Facilitator, fact about Mark: he is called Atom.")
    assert reword(game, game.reply.position, None, "is called Adam").player("Mark")["character"] == "Adam"


def test_a_resolution_and_its_catch_are_reworded_but_bring_in_nobody_new():
    game = Party().at_resolutions().hear("Mark: Facilitator, two points: I buy a goat.")
    made = game.reply.position
    caught = game.hear("Jane: I pledge two cards.", "Jane: The catch is it stinks.").reply.position
    assert reword(game, made, "Mark", "I buy Iris a boat").outcome == "refused"
    reword(reword(game, made, "Mark", "I buy a boat"), caught, None, "it sinks")
    assert [game.state["resolutions"][0][part] for part in ("text", "downside")] == ["buys a boat", "it sinks"]
    assert game.player("Mark")["facts"][-2:] == ["buys a boat", "it sinks"]


@pytest.mark.parametrize(
    ("old", "new", "request_"),
    [
        ("keeps peas", "keeps quorblats", "X-card."),
        ("eats quorblats", "sings bass", "Jane: Facilitator, forget what I said about the quorblats."),
    ],
)
def test_either_wording_can_be_struck_from_the_save(old, new, request_, tmp_path):
    game = Party(path=tmp_path / "game.sqlite").started().hear(f"Jane: Facilitator, fact about Mark: he {old}.")
    reword(game, game.reply.position, "Jane", new).hear(request_)
    assert "quorblat" not in on_disk(game)
    assert game.session.state == History(game.session.game.rules, game.session.journal.read().entries).state
    assert game.hear(RESUME).session.history.listening == "on"


@pytest.mark.parametrize("hands", ["laptop", "headphones", "read aloud"])
@pytest.mark.parametrize(
    "line", ["I stake {lacking}.", "I stake {held} and {lacking}.", "I stake {lacking} and invite Iris."]
)
def test_a_stake_that_is_typed_at_a_seat_and_refused_names_no_card_to_the_others(hands, line):
    game = Party(cards="virtual", hands=hands.replace("read aloud", "laptop")).started()
    if hands == "read aloud":
        game.hear("Mark: Facilitator, read my cards out.", "Mark: Yes.")
    hand = game.session.state.faces.hands["Mark"]
    types(game, "Mark", line.format(held=hand[0], lacking=next(card for card in Emotion if card not in hand)))
    assert (game.outcome, [each.to for each in game.reply.private]) == ("refused", ["Mark"])
    assert (game.reply.position, game.said, game.reply.entry.heard.speaker) == (None, "", None)
    assert not [card for card in Emotion if card in game.reply.entry.model_dump_json()]


def test_a_hand_is_pointed_to_on_the_screen_that_has_it():
    game = Party(cards="virtual").started()
    assert "take the laptop" in game.hear("Mark: Facilitator, my hand.").said
    game.session.adjust(board=True, phones=frozenset(NAMES[:2]))
    assert types(game, "Mark", "Facilitator, my hand.").said == "Mark, your cards are on your phone."
    assert "on the board" in types(game, "Iris", "Facilitator, my hand.").said


def test_with_printed_cards_a_challenge_says_who_hands_how_many_to_whom():
    game = Party().in_scene().hear("Mark: Challenge Iris, one card.")
    assert "Iris, hand 2 cards to Mark" in game.hear("Iris: I counter with two.").said
    assert "Mark, hand 2 cards to Iris" in game.hear("Jane: Facilitator, void that Challenge.").said
    virtual = Party(cards="virtual").started().hear("Mark: Challenge Iris, one card.", "Iris: I yield.")
    assert "face down" not in virtual.said
