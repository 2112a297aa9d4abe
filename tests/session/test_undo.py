"""Undo, repeat, and the safety words."""

import pytest

from agent.session.session import Session
from agent.storage.journal import Journal
from tests.playing import Game

UNDO = "Mira: Facilitator, undo."


def story(game):
    return " ".join(moment.text for moment in game.session.history.story)


def test_undo_steps_back_one_accepted_line_at_a_time():
    game, states = Game(), []
    for line in ("Time to duel with Skill.", "I rolled three and four.", "No Drive.", "Trap card."):
        states.append(game.state)
        game.hear(f"Mira: {line}", "Mira: Lovely weather.", "Mira: Facilitator, where are we?")
    assert [game.hear(UNDO).state for _ in states] == states[::-1]
    assert game.hear(UNDO).outcome == "refused"


@pytest.mark.parametrize("seed", range(5))
def test_undo_is_no_reroll_even_for_another_move(seed):
    game = Game(dice="virtual", seed=seed)
    first = game.hear("Mira: Time to duel with Skill.").commands[1]
    assert game.hear(UNDO, "Mira: Say goodbye to Exodia.", "Mira: Yes.").commands[1] == first


def test_undo_takes_our_narration_back_but_keeps_the_talk():
    game = Game().hear("Mira: Time to duel with Money.", "Mira: One and two.")
    narration = next(line.text for line in game.reply.entry.said if line.story)
    game.hear("Mira: Oh, crumbs.", UNDO)
    assert "Oh, crumbs." in story(game)
    assert narration not in story(game)


def test_undo_reopens_the_question_that_was_answered():
    game = Game().hear("Mira: Facilitator, time to duel.", "Mira: Heart.", UNDO)
    assert "Which stat?" in game.said
    assert game.hear("Mira: Skill.").commands[0]["stat"] == "Skill"


def test_repeat_says_the_last_reply_again():
    game = Game().hear("Mira: Time to duel with Skill.")
    said = game.said
    assert game.hear("Mira: Hmm, where are my dice?", "Mira: Facilitator, repeat.").said == said


@pytest.mark.parametrize("word", ["Waiter: Pause the game.", "Waiter: X-card!", "Mira: Off the record."])
def test_nothing_is_kept_or_obeyed_until_resume(word, tmp_path):
    game = Game(path=tmp_path / "game.sqlite").hear(word)
    assert game.reply.hush
    game.hear("Mira: My secret is marzipan.", "Mira: Facilitator, call the duel.", "Mira: Facilitator, resume.")
    assert game.state["announced"] is None
    assert b"marzipan" not in (tmp_path / "game.sqlite").read_bytes()
    assert game.hear("Mira: Facilitator, call the duel.").state["announced"] == "Mira"


def test_the_x_card_strikes_the_last_content_from_all_that_follows():
    game = Game().hear("Mira: I summon Pancake Dragon. Your move.", "Mira: I summon Maggot Feast. Your move.")
    game.hear(
        "Mira: X-card.",
        "Mira: Facilitator, resume.",
        "Mira: Your move.",
        "Mira: Time to duel with Luck.",
        "Mira: One and one.",
    )
    shown = " ".join(entry.model_dump_json(include={"heard", "said"}) for entry in game.session.history.told())
    assert "Maggot" not in story(game) + shown
    assert "I summon Pancake Dragon" in story(game)


def test_forget_that_deletes_the_talk_and_what_was_made_of_it_from_the_file(tmp_path):
    game = Game(source="keyboard", path=tmp_path / "game.sqlite").hear("I summon Marzipan Secret!", "Forget that.")
    assert game.outcome == "applied"
    assert b"Marzipan" not in (tmp_path / "game.sqlite").read_bytes()


def test_a_resumed_game_has_its_open_roll_and_its_open_question(tmp_path):
    path = tmp_path / "game.sqlite"
    game = Game(path=path).hear("Mira: Facilitator, time to duel.")
    for line, reminder in (
        ("Mira: Skill.", "Which stat?"),
        ("Mira: Three and four.", "Time to Duel"),
        ("Mira: Yes.", "Spend 1 Drive"),
    ):
        game.session.journal.close()
        game.session = Session(game.session.game, Journal(path))
        assert reminder in " ".join(said.text for said in game.session.resume().entry.said)
        game.hear(line)
    assert game.drive("Mira") == 2


def test_what_cannot_be_saved_has_not_happened():
    game = Game()
    game.session.journal._database.execute("PRAGMA query_only = ON")
    assert (game.hear("Mira: Call the duel.").outcome, game.state["announced"]) == ("refused", None)
    assert "couldn't save" in game.said


@pytest.mark.parametrize(
    "line", ["X-card, please stop", "Can we X-card that?", "Whoa, X-card, too much", "Pause the game, I need a minute"]
)
def test_safety_words_count_in_any_clause(line):
    assert Game().hear(f"Mira: {line}").session.history.listening == "paused"


def test_asking_about_the_x_card_does_not_play_it():
    assert Game().hear("Mira: Facilitator, what does the X-card do?").outcome == "answered"


def test_undo_does_not_read_struck_words_back():
    game = Game().hear("Mira: I summon Gory Maggot. Facilitator, time to duel with Skill.", "Waiter: X-card.")
    assert "Maggot" not in game.hear("Waiter: Resume.", UNDO).said
    assert game.state["waiting"] is None


def test_undo_takes_a_typed_turn_back_before_the_command_behind_it():
    game = Game(source="keyboard").hear("add clowns to the topics to avoid", "I summon a crab.", "undo")
    assert (game.view.duel.exchanges, "clowns" in game.view.setup.avoid) == (0, True)


def test_forget_that_deletes_a_line_that_was_not_understood_and_no_other(tmp_path):
    Game(path=tmp_path / "game.sqlite").hear(
        "Mira: I summon Big Otter!", "Mira: Facilitator, my password is zebra.", "Mira: Forget that."
    )
    saved = (tmp_path / "game.sqlite").read_bytes()
    assert (b"zebra" in saved, b"Big Otter" in saved) == (False, True)


@pytest.mark.parametrize("word", ["X-card.", "Forget that."])
def test_a_struck_detail_leaves_the_game(word, tmp_path):
    game = Game(path=tmp_path / "game.sqlite").hear(
        "Mira: Say goodbye to Exodia.", "Mira: Six and six.", "Mira: Gory Maggot."
    )
    game.hear(f"Mira: {word}", "Mira: Facilitator, resume.", "Mira: Facilitator, what has happened so far?")
    assert "Maggot" not in " ".join(
        entry.model_dump_json(include={"heard", "said"}) for entry in game.session.history.told()
    )
    assert word == "X-card." or b"Maggot" not in (tmp_path / "game.sqlite").read_bytes()


def test_an_x_carded_complication_never_comes_back_and_earlier_story_stays():
    game = Game().hear("Mira: Time to duel with Money.", "Mira: One and one.", "Mira: X-card.", "Mira: Resume.")
    assert game.hear("Mira: Facilitator, what has happened so far?").said.endswith("Nothing has left a mark yet.")
    assert len(game.session.history.story) == 1


@pytest.mark.parametrize("words", [["X-card.", "Resume."], ["Forget that."]])
def test_a_struck_answer_to_the_interview_is_asked_for_again(words):
    game = Game(None, mode="duel", source="microphone").hear("Make my own.", "Zed.", "Gory maggots.", *words)
    assert "Zed's deck theme" in game.said
    assert "maggot" not in " ".join(entry.model_dump_json() for entry in game.session.history.told()).lower()


def test_rulings_that_were_waiting_on_a_model_are_said_on_resuming():
    game = Game().hear("Mira: Say goodbye to Exodia.")
    game.session.improvising = True
    assert "win this Duel" not in game.hear("Mira: One and one.").said
    assert "win this Duel" in game.hear("Mira: Pause the game.", "Mira: Resume.").said
    assert "win this Duel" not in game.hear("Mira: Pause the game.", "Mira: Resume.").said
