"""How loosely players may speak. A row is a moment, what is said, and what the last line comes to."""

import pytest

from agent.llm.guessing import Guess
from agent.session.players.support import PlayerSupport
from agent.storage.entries import Heard
from tests.dialogue.moments import at, resumed
from tests.games.decade.party import newcomers

DUEL_AND_DICE = "time_to_duel Mira Skill; dice Mira 3 4"


def result(game):
    """The commands given, or else the question or the outcome."""

    def flat(value):
        return " ".join(value) if isinstance(value, list) else str(value)

    given = [" ".join(flat(value) for value in command.values() if value) for command in game.commands]
    return "; ".join(given) or (game.said if game.outcome == "asked" else game.outcome)


@pytest.mark.parametrize(
    ("moment", "lines", "expected"),
    [
        # In one breath
        ("duel", "Facilitator, time to duel with Skill. I rolled three and four.", DUEL_AND_DICE),
        ("duel", "Time to duel and I rolled three and four. / Skill.", DUEL_AND_DICE),
        ("rolling", "i rolled three and four i spend one drive", "dice Mira 3 4; spend Mira 1"),
        ("rolling", "I rolled three and four. Yes!", "dice Mira 3 4"),
        ("scene", "Mark: End scene and I claim Envy.", "end_scene Mark; make_claim Mark Envy"),
        ("invited", "Iris joins and stakes Love.", "join Iris; stake Iris Love"),
        ("invited", "Iris: I'd rather not join.", "talk"),
        ("staked", "Mark: Facilitator, undo, and I stake Love.", "stake Mark Love"),
        # Across a pause
        ("duel", "Facilitator... / duel with Skill.", "time_to_duel Mira Skill"),
        ("rolling", "I rolled three. / And four.", "dice Mira 3 4"),
        ("claims", "Mark: I claim / Iris: Envy", "talk"),
        ("joined", "Iris: I stake Anger. / And Love.", "stake Iris Anger Love"),
        ("challenged", "What if / I yield", "Do you yield?"),
        ("duel", "Pause the / game", "applied"),
        # With no gap
        ("duel", "and then he just left facilitator time to duel with skill", "time_to_duel Mira Skill"),
        ("claims", "Mark: that was awful I claim Envy", "Claim Envy?"),
        # Second thoughts and stammers
        ("claims", "Mark: I claim Envy, no wait, I discard Envy.", "discard Mark Envy"),
        ("scene", "Mark: challenge Iris three cards no four", "make_challenge Mark Iris 4"),
        ("claims", "I c-c-claim... Envy", "make_claim Mark Envy"),
        ("claims", "I I I cl claim claim Envy", "make_claim Mark Envy"),
        ("claims", "I click, click, click, claim Envy.", "make_claim Mark Envy"),
        ("joined", "Iris: I stake. Lull, lull, lull, Love.", "stake Iris Love"),
        ("staked", "Fa- Fa- Facilitator, un- undo", "applied"),
        ("rolling", "I I rolled three, three.", "dice Mira 3 3"),
        ("joined", "Iris: I I stake Love, Love.", "stake Iris Love Love"),
        # One of two
        ("party", "I stake shame-ness.", "Shame or Shamelessness?"),
        ("party", "I stake shameless. / The long one.", "stake Mark Shamelessness"),
        ("party", "I stake shameless. / Shame.", "stake Mark Shame"),
        # Corrections
        ("staked", "I invite Iris and Linda. / Not Iris, Raoul.", "invite Mark Raoul Linda"),
        ("rolling", "I rolled three and five. / I meant four.", "dice Mira 3 4"),
        ("claims", "Mark: that was awful I claim Envy / No, Fear.", "make_claim Mark Fear"),
        ("staked", "I invite row all. / No, Raoul.", "invite Mark Raoul"),
        ("staked", "I invite Iris and Rayoral. / No, I said Linda.", "invite Mark Iris Linda"),
        ("invited", "Iris: No, Raoul.", "talk"),
        ("invited", "Mark: No, Love.", "talk"),
        ("invited", "Mark: Nice. / Mark: No, Raoul.", "talk"),
    ],
)
def test_what_is_said_comes_to(moment, lines, expected):
    assert result(at(moment).hear(*lines.split(" / "))) == expected


def test_questions_denials_and_quotations_change_nothing():
    game = at("scene")
    before = game.state
    for line in (
        "What if I challenged?",
        "If he leaves, I end the scene.",
        "She said, Facilitator, end the scene.",
        "Facilitator, don't end the scene.",
        "Facilitator, I was going to end the scene.",
        "Facilitator, did I end the scene?",
        "Facilitator, end the scene. No, wait.",
    ):
        assert (game.hear(f"Mark: {line}").outcome in ("talk", "answered"), game.state) == (True, before), line
    assert result(game.hear("Mark: Facilitator, can I end the scene?")) == "End the Scene?"


def test_two_commands_are_one_entry_with_no_stale_prompt_and_stand_or_fall_together():
    game = at("rolling")
    before = game.state
    assert "Mira has 1 Drive" in game.hear("I rolled three and four and I spend five Drive.").said
    assert (game.outcome, game.state) == ("refused", before)
    assert "Spend 1 Drive" not in game.hear("I rolled three and four and I spend one Drive.").said
    assert game.hear("Facilitator, undo.").state == before


def test_the_start_of_a_command_is_no_story():
    game = at("claims").hear("Mark: I claim", "Mark: Envy")
    assert (result(game), resumed(game).session.history.story) == ("make_claim Mark Envy", [])


def test_a_correction_is_remembered_until_it_is_itself_undone():
    game = at("staked")
    before = game.state
    game = resumed(game.hear("I invite Zorblat.", "No, I said Raoul.", "I invite Jane.", "Facilitator, undo."))
    assert result(game.hear("Challenge Zorblat, one card.", "Mark.")) == "make_challenge Mark Raoul 1"
    game.hear(*["Facilitator, undo."] * 3)  # The answer, the Challenge that was asked about, and the correction.
    assert (game.state, game.session.history.aliases, game.session.history.question) == (before, {}, None)


@pytest.mark.parametrize("heard", ["Iris", "Well"])
def test_another_name_or_a_common_word_is_never_learned(heard):
    game = at("staked").hear(f"I invite {heard}.", "No, I said Linda.")
    assert (result(game), game.session.history.aliases) == ("invite Mark Linda", {})


def test_corrected_words_can_still_be_forgotten():
    game = at("staked").hear("Mark: Facilitator, fact about Iris: she keeps wasps.", "Mark: No, Raoul.")
    assert "wasps" in game.player("Raoul")["facts"][-1]
    assert "wasps" not in str(game.hear("Forget that.").session.journal.read())


def test_two_names_that_fit_equally_are_asked_about():
    game = at("arrival").hear("Facilitator, add a player called Joan.", "Facilitator, add a player called Jon.")
    assert game.hear("Jane: Facilitator, make John the Host.").said == "Joan or Jon?"


def test_the_talk_key_addresses_commands_and_leaves_talk_alone():
    session = at("scene").session
    lines = ("You are a fool.", "Good night!", "Yes.", "We are done, darling.", "Cut the scene.")
    outcomes = [session.hear(Heard(text=line, source="microphone", pushed=True)).entry.outcome for line in lines]
    assert outcomes == ["talk", "talk", "talk", "asked", "applied"]


@pytest.mark.parametrize(
    ("moment", "asked", "whole", "unfinished"),
    [
        ("rolling", (), ["I rolled three and four."], ["I rolled three", "Three and four and", "Three and four, um"]),
        (
            "duel",
            (),
            ["Trap card!"],
            ["Trap card, card", "I rolled three and four.", "Yes.", "Time to duel", "Facilitator"],
        ),
        ("duel", ["Time to duel."], ["Skill.", "No."], ["Skill, no"]),
    ],
)
def test_listening_stops_early_only_for_what_would_be_acted_on(moment, asked, whole, unfinished):
    session = at(moment).hear(*asked).session
    assert [line for line in (*whole, *unfinished) if PlayerSupport(session).is_command(line)] == whole


def test_a_guess_of_a_model_can_be_corrected():
    game = at("staked").hear("Mark: Facilitator, fetch Iris over here.")
    game.session.guess(game.reply, Guess("invite", {"guests": ["Iris"]}))
    assert result(game.hear("Mark: No, Raoul.")) == "invite Mark Raoul"


def test_the_either_or_question_says_nothing_of_a_private_hand():
    party = newcomers(mix={"shame": 10}).hear("We all pick up three cards.", "Facilitator, start the party with Mark.")
    assert party.hear("Mark: I stake shame-ness.").said == "Shame or Shamelessness?"
