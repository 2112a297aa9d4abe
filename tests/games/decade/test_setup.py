import pytest

from agent.app.sessions import prepare_game
from agent.storage.errors import BadInput
from rules.decade.cards import MIXES
from tests.command import run
from tests.games.decade.party import Party, newcomers
from tests.playing import TRANSCRIPTS

SEATED = ("No.", "Jane, Mark, Linda, Raoul and Iris.", "Jane is.")


def interview(*answers):
    return Party(None, game="decade", source="microphone").hear(*answers)


def test_the_safety_talk_comes_first_and_topics_are_kept():
    party = interview()
    assert "X-card" in party.said
    party.hear("Spiders, please.", "That's all.", *SEATED[1:], *["Surprise me."] * 6)
    assert (party.state["phase"], party.view.setup.avoid) == ("arrival", ("spiders",))


def test_a_table_that_starts_from_a_file_is_told_the_safety_words_too():
    assert 'say "pause the game" to stop, or "X-card"' in Party().said


@pytest.mark.parametrize(
    ("answers", "asked", "told"),
    [
        (SEATED, "What's a premise?", "A Premise says who you are"),
        ((*SEATED, "The artists."), "What is the Classic mix like", "Beginner is heavy on"),
    ],
)
def test_a_question_about_a_choice_is_answered_and_chooses_nothing(answers, asked, told):
    party = interview(*answers)
    question = party.session.history.question
    party.hear(f"Facilitator, {asked}")
    assert (party.outcome, party.said.startswith(told), party.session.history.question) == ("answered", True, question)


def test_D6_E1_a_premise_is_dictated_in_four_parts():
    premise = ("Our own.", "Art school graduates.", "We shared a class.", "In Jane's studio.", "Nineteen ninety-six.")
    party = interview(*SEATED, *premise, "Classic.", "We have real cards.", "At the door.")
    assert dict(party.view.setup.premise) == {
        "who": "art school graduates",
        "how": "you shared a class",
        "where": "Jane's studio",
        "year": 1996,
    }
    assert (party.state["host"], party.state["draw"], party.view.setup.cards) == ("Jane", 120, "physical")


@pytest.mark.parametrize(
    ("answer", "year"),
    [("The artists.", 1996), ("The second one.", 1946), ("Superheroes!", 2006), ("Hogwarts.", 1980), ("Five.", 1922)],
)
def test_D49_the_five_samples(answer, year):
    party = interview(*SEATED, "A sample.", answer, "Friendship.", "You deal.", "Headphones.", "Our own outlines.")
    setup = party.view.setup
    assert (setup.premise.year, setup.mix, setup.hands, setup.method) == (
        year,
        MIXES["friendship"],
        "headphones",
        "collusion",
    )


def test_invented_premises_differ_until_one_is_taken_and_a_mix_can_be_custom():
    party = interview(*SEATED, "Invent one.")
    first = party.said
    second = party.hear("Another.").said
    party.hear("Yes.", "Custom.", "Three Love and two Hate.", "Deal.", "Open hands.", "Chat first.")
    assert party.view.setup.premise.who in second
    assert party.view.setup.premise.who not in first
    assert (party.state["draw"], party.view.socialising) == (25, True)


def test_names_go_round_the_table_and_can_be_spelled_or_taken_back():
    party = interview("No.", "Jane.", "Zoey.", "It's spelled Z, O, E.", "Bob.", "Go back.", "Mark and Linda.", "Zoe.")
    party.hear(*["Surprise me."] * 6)
    assert (list(party.state["players"]), party.state["host"]) == (["Jane", "Zoe", "Mark", "Linda"], "Zoe")


def test_a_file_is_asked_only_what_it_lacks():
    party = newcomers(premise={"who": "spies", "how": "by code", "where": "Vienna"})
    assert party.said.endswith("in what year is the first party?")
    assert party.hear("1961").state["phase"] == "arrival"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (('"Jane"\navoid', '"Jan"\navoid'), 'no player is called "Jan". Did you mean "Jane"?'),
        (('"classic"', '"clasic"'), 'Did you mean "classic"?'),
        (('"classic"', "{ envie = 2 }"), 'Did you mean "Envy"?'),
        (('"classic"', "{ envy = 0 }"), "at least one emotion"),
        (('"Lionel"', '"Iris"'), "Two people at the table are called Iris"),
        (("year = 1968", "year = 0"), "premise, year"),
        (("mix =", "minutes = 5\nmix ="), "minutes"),
    ],
)
def test_a_bad_table_file_names_its_fault(tmp_path, change, message):
    (path := tmp_path / "table.toml").write_text(
        (TRANSCRIPTS / "tables" / "lighthouse.toml").read_text().replace(*change)
    )
    with pytest.raises(BadInput, match=r"table\.toml") as fault:
        prepare_game("decade", "decade", path)
    assert message in str(fault.value)


def test_the_cards_command_takes_its_deck_from_a_table_file(tmp_path):
    done = run("cards", "--table", TRANSCRIPTS / "tables" / "lighthouse.toml", "--mix", "Love=2", cwd=tmp_path)
    assert "5 character sheets and 10 cards" in done.stdout
    assert (tmp_path / "decade-cards.pdf").read_bytes().startswith(b"%PDF")
