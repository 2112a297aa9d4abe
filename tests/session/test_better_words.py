import pytest

from agent.session.better_words import reword
from agent.storage.journal import read_save
from tests.playing import Game

FIRST, BETTER = "I never for gave you for the teapot.", "I never forgave you for the teapot."


def talk(game, line):
    assert game.hear(line).outcome == "talk"
    return game.reply.position


def story(game):
    return [(moment.speaker, moment.text) for moment in game.session.history.story if not moment.ours]


@pytest.fixture
def game(tmp_path):
    return Game("lighthouse", path=tmp_path / "evening.sqlite")


def test_better_words_replace_the_first_in_the_story_and_the_save(game):
    reword(game.session, [(talk(game, f"Mark: {FIRST}"), FIRST, BETTER)])
    assert story(game) == [("Mark", BETTER)]
    assert [entry.heard.text for entry in read_save(game.session.journal.path).entries if entry.heard] == [BETTER]


@pytest.mark.parametrize("better", ["We all pick up our cards.", "Facilitator, undo.", "X-card."])
def test_they_never_trigger_a_command(game, better):
    state = game.state
    reword(game.session, [(talk(game, f"Mark: {FIRST}"), FIRST, better)])
    assert (game.state, game.session.history.listening, story(game)) == (state, "on", [("Mark", better)])


def test_undo_still_takes_back_the_last_command(game):
    position, state = talk(game, f"Mark: {FIRST}"), game.state
    assert game.hear("Jane: We all pick up our cards.").state != state
    reword(game.session, [(position, FIRST, BETTER)])
    assert game.hear("Jane: Facilitator, undo.").state == state


def test_an_open_question_stays_open(game):
    position = talk(game, f"Mark: {FIRST}")
    question = game.hear(
        "Jane: We all pick up our cards.", "Jane: Facilitator, start the party with."
    ).session.history.question
    reword(game.session, [(position, FIRST, BETTER)])
    assert question is not None
    assert game.session.history.question == question


@pytest.mark.parametrize("striking", [["Mark: Forget that."], ["Jane: X-card.", "Jane: Facilitator, resume."]])
def test_nothing_comes_back_of_a_line_that_was_struck_even_through_its_neighbour(game, striking):
    lines = [
        (talk(game, "Jane: More tea?"), "More tea?", "More tea? Teapot"),
        (talk(game, f"Mark: {FIRST}"), FIRST, BETTER),
    ]
    game.hear(*striking)
    reword(game.session, lines)
    assert b"eapot" not in game.session.journal.path.read_bytes()


def test_the_better_words_can_be_forgotten(game):
    reword(game.session, [(talk(game, f"Mark: {FIRST}"), FIRST, BETTER)])
    assert story(game.hear("Mark: Forget that.")) == []
    assert b"teapot" not in game.session.journal.path.read_bytes()
