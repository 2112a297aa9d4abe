"""How much the X-card and "forget that" take, what they say about it, and what the table can do in the pause."""

import pytest

from agent.session.offered_buttons import offered
from agent.session.redaction.own_words import Piece
from agent.storage.entries import Heard
from agent.ui.web.captions import Captions
from tests.games.decade.party import KISSES, Party
from tests.playing import Game, table
from tests.session.safety.lasting import RESUME, on_disk, restarted, typed_by

LIFEJACKET = "Mark: I still have the lifejacket from that night."
CELLAR = ("Iris: I kept your dog in the cellar.", "Iris: And I never fed it.")


def story(game):
    return [moment.text for moment in game.session.history.story if not moment.ours]


def words(*lines):
    return [line.partition(": ")[2] for line in lines]


@pytest.fixture
def party(tmp_path):
    return Party(path=tmp_path / "game.sqlite").in_scene().hear(LIFEJACKET)


def test_the_moment_is_one_speech_and_the_reactions_to_it(party):
    party.hear(CELLAR[0], "Jane: Whoa.", CELLAR[1], "Mark: Ugh, really?", "Mark: Facilitator, where are we?", "X-card.")
    assert story(party) == words(LIFEJACKET)
    assert party.said.startswith("I've taken out four lines. ")


def test_with_unknown_voices_it_is_two_lines_at_most(party):
    assert story(party.hear(*words(LIFEJACKET, *CELLAR), "X-card.")) == words(LIFEJACKET, LIFEJACKET)


def test_a_speaker_who_went_on_much_later_began_another_moment(party):
    party.hear(CELLAR[0]).wait(2)
    assert story(party.hear("Iris: I sold the boat to your brother.", "X-card.")) == words(LIFEJACKET, CELLAR[0])


def test_our_answer_to_a_reaction_does_not_hide_the_moment():
    game = Game(source="keyboard").hear("I summon Big Otter.", "I summon Gory Maggot.", "Whoa.", "X-card.")
    assert story(game) == ["I summon Big Otter."]
    assert "two lines and two turns of mine" in game.said


def test_it_says_so_when_there_was_nothing_to_take():
    assert Party().started().hear("X-card.").said.startswith("I had nothing to take out.")


def test_a_sheet_gets_its_old_words_back_even_under_later_changes():
    game = Game("carnival")
    deck = game.view.pcs["Mira"].deck
    game.hear("Mira: Facilitator, change Mira's deck to gory maggots.", "Mira: Facilitator, talk less.", "X-card.")
    assert (game.view.pcs["Mira"].deck, game.view.setup.talk) == (deck, "quiet")
    assert "with what that put in the game" in game.said


@pytest.mark.parametrize("since", [(), KISSES[2:]])
def test_a_kiss_is_taken_back(since):
    party = Party().at_midnight().hear("Mark: I kiss Iris.", *since, "Iris: X-card.", RESUME)
    assert list(party.view.kisses) == [line.partition(":")[0] for line in since]


def test_a_card_that_we_played_leaves_the_field_and_is_not_played_again():
    game = Game().hear("Mira: I summon Big Otter. Your move.")
    card = game.session.history.notes["field"][-1][1][0]["card"]
    assert card not in game.hear("X-card.", RESUME, "Facilitator, what's on the field?").said
    assert f"{card} " not in game.hear("Mira: I summon Little Otter. Your move.").said


def test_settled_numbers_stand_and_are_not_captioned_undone():
    game = Game(dice="virtual").hear("Mira: I summon Gory Maggot. Facilitator, time to duel with Skill.", "No Drive.")
    before = game.state
    assert game.hear("X-card.").state == before
    assert not any(caption.undone for caption in Captions().latest(game.session.history, None))


def test_an_npc_whose_entrance_drew_a_card_stays_as_a_stranger(party):
    hand = party.hear("Jane: Facilitator, I play the maggot dealer.").hands("Jane")
    assert (party.hear("X-card.").hands("Jane"), party.view.scene.npcs) == (hand, {"Stranger": "Jane"})


def test_a_second_press_is_the_same_x_card_and_a_later_one_goes_further(party):
    party.hear(*CELLAR, "Jane: X-card.").wait(seconds=3)
    assert story(party.hear("Mark: X-card.")) == words(LIFEJACKET)
    party.wait(seconds=30)
    assert story(party.hear("Jane: I used the X-card because of the dog.")) == words(LIFEJACKET)
    assert story(party.hear("Mark: X-card.")) == []


@pytest.mark.parametrize(
    ("request_", "back"),
    [
        ("put it back", CELLAR),
        ("undo", CELLAR),
        ("put back the first line", CELLAR[:1]),
        ("put the last one back", CELLAR[1:]),
        ("put Iris's lines back", CELLAR),
        ("put that line back", ()),
        ("bring back the line about the cellar", CELLAR[:1]),
        ("bring back the line about the trombone", ()),
        ("go back", None),
    ],
)
def test_lines_are_put_back_by_voice(party, request_, back):
    party.hear(*CELLAR, "X-card.", f"Facilitator, {request_}.")
    assert story(party) == ([] if back is None else words(LIFEJACKET, *back))
    assert party.session.history.listening == "paused"


def test_a_players_line_can_be_put_back_without_our_reply():
    game = Game().hear("Mira: I summon Big Otter. Your move.", "X-card.", "Mira: Facilitator, put my line back.")
    assert [moment.text for moment in game.session.history.story[1:]] == ["I summon Big Otter."]


@pytest.mark.parametrize("ending", [lambda game: game.hear(RESUME, "Pause the game."), restarted])
def test_nothing_can_be_put_back_once_play_has_resumed_or_stopped(party, ending):
    ending(party.hear(*CELLAR, "X-card.")).hear("Facilitator, put it back.")
    assert (party.outcome, story(party)) == ("refused", words(LIFEJACKET))


def test_an_older_line_is_picked_with_the_fact_that_came_of_it(tmp_path):
    party = Party(path=tmp_path / "game.sqlite").in_scene().hear("Mark: Iris, you live in a cave of maggots.")
    at = party.reply.position
    party.hear("Facilitator, what did you overhear?", "Yes.", LIFEJACKET, "Pause the game.")
    assert "maggots" in str(party.player("Iris")["facts"])
    party.session.pause.taken.pick(Piece(at), out=True)
    assert ("maggot" in on_disk(party), story(party)) == (False, words(LIFEJACKET))


@pytest.mark.parametrize("word", ["Pause the game.", "X-card.", "Off the record."])
def test_a_restart_keeps_a_pause(party, word):
    assert "resume" in restarted(party.hear(word)).said
    assert "marzipan" not in on_disk(party.hear("Iris: My secret is marzipan."))


@pytest.mark.parametrize(
    "between",
    [
        ["Jane: Facilitator, what time is it?"],
        ["Iris: Facilitator, how long until the fireworks go off?"],
        ["Iris: I yield."],
        ["Iris: Oops."],
        ["Jane: I came by the night ferry."],
        ["Iris: Pause the game."],
        ["Mark: Off the record.", "Iris: Oh, sorry."],
    ],
)
def test_forget_that_finds_the_speakers_last_talk(party, between):
    party.hear(
        "Iris: I sold the boat.", "Iris: My real sister is in hospital in Leeds.", *between, "Iris: Forget that."
    )
    assert ("leeds" in on_disk(party), party.outcome) == (False, "applied")
    assert [line for line in ("lifejacket", "sold the boat") if line not in on_disk(party)] == []
    assert ("night ferry" in on_disk(party)) == ("night ferry" in between[0])


def test_forget_that_takes_a_sentence_that_a_pause_cut_in_two(party):
    assert story(party.hear(*CELLAR, "Iris: Forget that.")) == words(LIFEJACKET)
    assert "two lines" in party.said


def test_forget_that_deletes_nobody_elses_talk(party):
    assert (party.hear("Iris: Forget that.").outcome, story(party)) == ("refused", words(LIFEJACKET))


def test_forgetting_what_was_never_kept_deletes_nothing_in_its_place(party):
    party.hear("Mark: Pause the game.", "Mark: My real sister is in hospital in Leeds.", "Mark: Forget that.")
    assert ("aren't in the save" in party.said, story(party)) == (True, words(LIFEJACKET))
    assert story(party.hear("Mark: Forget that.")) == []


def test_a_line_typed_on_a_phone_in_a_pause_is_shown_but_speech_is_not(party):
    assert party.hear("Pause the game.", "Iris: It was my dog.").reply.entry.heard == Heard(text="(Not kept.)")
    assert typed_by(party, "Iris", "It was my dog.").reply.entry.heard.text == "It was my dog."
    assert "my dog" not in on_disk(party)


@pytest.mark.parametrize("echo", ["You kept my dog in the cellar?", "The cellar!", "Um, my real dog died last spring."])
def test_a_reaction_that_repeats_the_line_does_not_shield_it(party, echo):
    assert story(party.hear(CELLAR[0], f"Mark: {echo}", "X-card.")) == words(LIFEJACKET)


@pytest.mark.parametrize(
    "sentence",
    ["Can we X-card the cult?", "Sorry, X-card on that fact about the cult.", "X-card, it's the cult thing."],
)
def test_something_older_is_x_carded_by_name(party, sentence):
    party.hear("Jane: Facilitator, fact about Iris: she was in a cult.", *CELLAR, f"Iris: {sentence}")
    assert ("in a cult" in on_disk(party), story(party)) == (False, words(LIFEJACKET, *CELLAR))
    assert "one line from earlier" in party.said


def test_a_reason_names_nothing(party):
    assert story(party.hear(*CELLAR, "Jane: X-card, I lost my own lifejacket.")) == words(LIFEJACKET)


def test_it_says_so_when_a_character_from_the_table_file_stays():
    assert "still in the cast" in Game().hear("Mira: Can I X-card Baron Vex?").said


@pytest.mark.parametrize("taking", ["X-card.", "Jane: Forget that."])
def test_a_player_who_has_begun_to_play_keeps_their_seat(taking):
    party = Party().started().hear("Jane: Facilitator, add a player called Samira.", "Samira: I pick up three cards.")
    assert party.hear(taking).hands("Samira") == [3]


def test_a_guest_gets_their_old_name_back():
    party = Party().started().hear("Jane: Facilitator, Mark's character is called Maggot.", "Mark: I stake Envy.")
    assert party.hear("X-card.").view.players["Mark"].called == "Lionel"


def test_kisses_stand_once_the_resolutions_have_begun():
    assert len(Party().at_resolutions().hear("X-card.").view.kisses) == len(KISSES)


@pytest.mark.parametrize(
    ("line", "left", "listening"),
    [
        ("Facilitator, that was only a pun, undo that.", (LIFEJACKET, *CELLAR), "paused"),
        ("Facilitator, undo the X-card.", (LIFEJACKET, *CELLAR), "paused"),
        ("Facilitator, I didn't mean to X-card that, put it back.", (LIFEJACKET, *CELLAR), "paused"),
        ("Facilitator, we're done with the X-card, resume.", (LIFEJACKET,), "on"),
        ("Facilitator, let's get back to it.", (LIFEJACKET,), "on"),
        ("Facilitator, let's get back into the story.", (LIFEJACKET,), "on"),
        ("Facilitator, I'm still feeling a bit panicky.", (LIFEJACKET,), "paused"),
        ("Could we X-card the line before that too?", (), "paused"),
    ],
)
def test_what_is_said_after_an_x_card(party, line, left, listening):
    party.hear(*CELLAR, "X-card.").wait(seconds=30)
    assert (story(party.hear(f"Jane: {line}")), party.session.history.listening) == (words(*left), listening)
    assert party.said


@pytest.mark.parametrize(
    "lines",
    [
        ["Facilitator, wibble the flange.", "Forget that."],
        ["Mark, do you want another drink?", "Forget that."],
        ["Can we pause the game for a sec?", "Oh no, sorry, forget that."],
        ["Forget that, and pause the game."],
        ["That was off the record."],
    ],
)
def test_private_talk_is_forgotten_however_that_is_asked(party, lines):
    party.hear("Iris: I sold the boat.", "Iris: My real sister is in hospital in Leeds.")
    party.hear(*(f"Iris: {line}" for line in lines))
    assert ("leeds" in on_disk(party), "sold the boat" in on_disk(party)) == (False, True)
    assert "Forgotten" in party.said


@pytest.mark.parametrize(
    "lines",
    [
        ["I have psoriasis.", "Forget that."],
        ["Pause the game.", "I'm thinking of leaving Tom, honestly.", "Forget that."],
        ["Pause the game.", "Facilitator, resume.", "Jane, is your wifi password still badger?", "Forget that."],
        ["My real sister is in hospital in Leeds. Facilitator, forget that."],
        ["Off the record, my real sister is in hospital in Leeds.", "Facilitator, resume.", "Forget that."],
        ["I kept your dog in the cellar.", "X-card.", "Forget that."],
    ],
)
def test_forgetting_takes_no_older_talk_in_the_place_of_what_has_gone(party, lines):
    party.hear("Iris: I sold the boat.", "Jane: I came by the night ferry.", *(f"Iris: {line}" for line in lines))
    assert story(party) == [*words(LIFEJACKET), "I sold the boat.", "I came by the night ferry."]


def test_forgetting_leaves_the_same_fact_that_someone_else_gave():
    party = Party().started().hear("Jane: Facilitator, fact about Mark: he yodels.")
    party.hear("Linda: Facilitator, fact about Raoul: he yodels.", "Jane: Forget that.")
    assert ["yodels" in party.player(name)["facts"] for name in ("Mark", "Raoul")] == [False, True]


def test_a_pause_that_could_not_be_saved_still_holds_when_the_disk_is_back(party):
    database = party.session.journal._database
    database.execute("PRAGMA query_only = ON")
    party.hear("Pause the game.")
    database.execute("PRAGMA query_only = OFF")
    assert "marzipan" not in on_disk(party.hear("Mark: Forget that.", "Iris: My secret is marzipan."))


@pytest.mark.parametrize(
    "request_",
    ["Facilitator, forget what I said about the hospital.", "That thing about the hospital was off the record."],
)
def test_earlier_talk_is_forgotten_by_name(party, request_):
    party.hear("Iris: My real sister is in hospital in Leeds.", "Iris: I sold the boat.", f"Iris: {request_}")
    assert story(party) == [*words(LIFEJACKET), "I sold the boat."]


def test_it_says_when_it_found_no_line_of_that_name(party):
    party.hear("Iris: I've started taking new sleeping pills.", "Iris: I sold the boat.")
    assert "it's still there" in party.hear("Iris: Facilitator, forget what I said about my doctor.").said


def test_what_went_last_is_put_back_whole(party):
    party.hear(*CELLAR, "Jane: I came by the night ferry.", "X-card.", "Facilitator, further back.")
    assert story(party.hear("Facilitator, put that last lot back.")) == words(LIFEJACKET, *CELLAR)


@pytest.mark.parametrize(
    "sentence", ["Sorry, Giggles is getting an X-card from me.", "That clown card, I'm X-carding it."]
)
def test_a_card_is_named_before_the_safety_word(sentence):
    game = Game("carnival").hear("Mira: I summon Giggles the Clown.", "Kai: I summon Turbo Moped.", f"Sol: {sentence}")
    assert story(game) == ["I summon Turbo Moped."]


def test_an_open_offer_does_not_change_what_is_forgotten(party):
    party.hear("Jane: Sorry, I'm really not comfortable with this, can we skip it?", "Mark: I failed my real bar exam.")
    assert story(party.hear("Mark: Forget that.")) == words(LIFEJACKET)


def test_a_command_in_a_pause_gets_a_reminder():
    assert "We're paused" in Game().hear("Pause the game.", "Mira: I summon Big Otter. Your move.").said


def test_an_unknown_voice_forgets_talk_that_came_after_an_x_card(party):
    party.hear(*CELLAR, "X-card.", RESUME, "Jane: I came by the night ferry.", "Forget that.")
    assert story(party) == words(LIFEJACKET)


def test_a_value_from_the_rules_own_list_is_not_taken_for_a_players_word(tmp_path):
    mira, *others = table("carnival")["characters"]
    sheets = [mira | {"finisher": "My Heart Will Lead the Way"}, *others]
    game = Game("carnival", dice="virtual", characters=sheets, seed=1, path=tmp_path / "game.sqlite")
    events = game.hear("Mira: Call the duel.", "Mira: Finishing move.").reply.entry.events
    assert "finisher" in str(events)
    state = game.session.state
    assert restarted(game.hear("X-card.")).session.state == state


def test_a_button_does_nothing_in_a_pause_and_going_back_still_works():
    game = Game(None, game="decade").hear("Jane and Mark.")
    [form] = (each for each in offered(game.session, None) if each.look == "form")
    says, intent = form.pressed({each.slot: ["0"] for each in form.fields if each.options})
    before = len(game.hear("X-card.").session.history.entries)
    reply = game.session.press(Heard(text=says, source="keyboard", page=True), intent)
    assert (reply.entry.outcome, len(game.session.history.entries)) == ("refused", before)
    assert game.hear("Facilitator, go back.").outcome == "applied"


def test_picking_our_own_reply_to_an_x_card_takes_nothing_more():
    game = Party().in_scene().hear("Iris: The quorblat sank into the harbour.", "X-card.", "Facilitator, pause.")
    taken = game.session.pause.taken
    pieces = taken.strike.pieces
    taken.pick(Piece(len(game.session.history.entries) - 1, ours=True), out=True)
    assert taken.strike.pieces == pieces
