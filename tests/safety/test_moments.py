"""How much the X-card and "forget that" take, what they say about it, and what the table can do in the pause."""

import pytest

from agent.facilitating.redaction.own_words import Piece
from agent.storage.entries import Heard
from agent.web.captions import Captions
from tests.decade.party import KISSES, Party
from tests.playing import Game
from tests.safety.lasting import RESUME, on_disk, restarted, typed_by

LIFEJACKET = "Mark: I still have the lifejacket from that night."
CELLAR = ("Iris: I kept your dog in the cellar.", "Iris: And I never fed it.")


def story(game):
    return [moment.text for moment in game.session.past.story if not moment.ours]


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
    card = game.session.past.notes["field"][-1][1][0]["card"]
    assert card not in game.hear("X-card.", RESUME, "Facilitator, what's on the field?").said
    assert f"{card} " not in game.hear("Mira: I summon Little Otter. Your move.").said


def test_settled_numbers_stand_and_are_not_captioned_undone():
    game = Game(dice="virtual").hear("Mira: I summon Gory Maggot. Facilitator, time to duel with Skill.", "No Drive.")
    before = game.state
    assert game.hear("X-card.").state == before
    assert not any(caption.undone for caption in Captions().latest(game.session.past, None))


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
        ("go back", None),
    ],
)
def test_lines_are_put_back_by_voice(party, request_, back):
    party.hear(*CELLAR, "X-card.", f"Facilitator, {request_}.")
    assert story(party) == ([] if back is None else words(LIFEJACKET, *back))
    assert party.session.past.listening == "paused"


def test_a_players_line_can_be_put_back_without_our_reply():
    game = Game().hear("Mira: I summon Big Otter. Your move.", "X-card.", "Mira: Facilitator, put my line back.")
    assert [moment.text for moment in game.session.past.story[1:]] == ["I summon Big Otter."]


@pytest.mark.parametrize("ending", [lambda game: game.hear(RESUME, "Pause the game."), restarted])
def test_nothing_can_be_put_back_once_play_has_resumed_or_stopped(party, ending):
    ending(party.hear(*CELLAR, "X-card.")).hear("Facilitator, put it back.")
    assert (party.outcome, story(party)) == ("refused", words(LIFEJACKET))


def test_an_older_line_is_picked_with_the_fact_that_came_of_it(tmp_path):
    party = Party(path=tmp_path / "game.sqlite").in_scene().hear("Mark: Iris, you live in a cave of maggots.")
    at = party.reply.position
    party.hear("Facilitator, what did you overhear?", "Yes.", LIFEJACKET, "Pause the game.")
    assert "maggots" in str(party.player("Iris")["facts"])
    party.session.pause.pick(Piece(at), out=True)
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
    assert ("never saved" in party.said, story(party)) == (True, words(LIFEJACKET))
    assert story(party.hear("Mark: Forget that.")) == []


def test_a_line_typed_on_a_phone_in_a_pause_is_shown_but_speech_is_not(party):
    assert party.hear("Pause the game.", "Iris: It was my dog.").reply.entry.heard == Heard(text="(Not kept.)")
    assert typed_by(party, "Iris", "It was my dog.").reply.entry.heard.text == "It was my dog."
    assert "my dog" not in on_disk(party)
