"""The names that people have: with initials, shared, or the same as ordinary words."""

import pytest

from agent.audio.tts.wording import pieces
from agent.importers.display_names import seating
from agent.language.dictation import people
from agent.language.mentions import mentions
from agent.language.sense import pieces as read_pieces
from tests.dialogue.moments import resumed
from tests.games.decade.party import newcomers
from tests.playing import Game, table

PAIRS = [
    *(("Sam A", "Sam B"), ("Sam B", "Sam A"), ("Sam 2", "Sam 1"), ("Chris", "Big Chris"), ("Chris Ng", "Chris Hall")),
    *(("J.R.", "A.J."), ("AJ", "JR"), ("So", "Bo"), ("Oh", "So Yeon"), ("Will", "May"), ("An", "Ann"), ("My", "Do")),
    *(("Mary-Jane", "Mary"), ("Zoë", "José"), ("O'Neil", "St. John")),
]


def staked(*names):
    party = newcomers("Jane", "Mark", *names, cards="physical")
    return party.hear("We all pick up six cards.", "Jane: Facilitator, start with Mark.", "Mark: I stake Envy.")


def in_scene(*names):
    party = staked(*names).hear(f"Mark: I invite {' and '.join(names)}.")
    return party.hear(*(f"{name}: I join." for name in names), "Mark: Facilitator, start the scene.")


def given(game, line, *keys):
    command = (after := resumed(game).hear(line)).commands[0]
    assert ".." not in after.said
    return tuple(command[key] for key in keys)


@pytest.mark.parametrize(("name", "other"), PAIRS)
def test_who_is_playing(name, other):
    assert people(f"{name}, {other} and Iris.", typed=True) == [name, other, "Iris"]
    assert people(f"Um, Iris, {other} and {name}") == ["Iris", other, name]
    assert people(f"It's {name}, and this is {other}") == [name, other]
    assert people(name) == [name]


@pytest.mark.parametrize(("name", "other"), PAIRS)
def test_in_commands(name, other):
    party = staked(name, other)
    assert given(party, f"Mark: I invite {name}", "guests") == ([name],)
    assert given(party, f"Mark: So, I invite {other}, oh and Jane.", "guests") == ([other, "Jane"],)
    scene = in_scene(name, other)
    assert given(scene, f"Mark: Challenge {name}, two cards.", "by", "target", "bid") == ("Mark", name, 2)
    for opening in ("So, challenge", "So challenge", "Oh, I challenge", "I will challenge"):
        assert given(scene, f"Mark: {opening} {other}, two cards.", "by", "target") == ("Mark", other)
    assert given(scene, f"Jane: {name} challenges Mark, two cards.", "by") == (name,)
    assert given(scene.hear(f"Mark: Challenge {other}, two cards."), f"{other}: So, I yield.", "by") == (other,)


@pytest.mark.parametrize(
    ("said", "meant"), [("Sam Bee", "Sam B"), ("Sam Ay", "Sam A"), ("Jr.", "J.R."), ("Jay Are", "J.R."), ("T.J.", "TJ")]
)
def test_initials_as_they_are_written_down(said, meant):
    assert given(staked("Sam A", "Sam B", "J.R.", "TJ"), f"Mark: I invite {said}", "guests") == ([meant],)


@pytest.mark.parametrize("names", [("Sam A", "Sam B"), ("Chris T", "Chris P"), ("Chris Hall", "Chris Ng")])
def test_a_shared_first_name_is_asked_about(names):
    first = names[0].split()[0]
    party = staked(*names).hear(f"Mark: I invite {first}.")
    assert (party.said, given(party, f"Mark: {names[1]}.", "guests")) == (" or ".join(names) + "?", ([names[1]],))
    scene = in_scene(*names).hear(f"Mark: Challenge {first}, two cards.")
    assert given(scene, f"Mark: {names[1]}.", "target", "bid") == (names[1], 2)
    midnight = staked(*names).hear("Jane: Facilitator, skip to midnight.", f"Mark: I kiss {first}.")
    assert (midnight.said, given(midnight, f"Mark: {names[1]}.", "partner")) == (party.said, (names[1],))


@pytest.mark.parametrize("game", ["decade", "hearts"])
@pytest.mark.parametrize(
    ("source", "answer", "reply"),
    [
        ("microphone", "Sam A, Sam B and J.R.", "Hello, Sam A, Sam B and J.R. "),
        ("keyboard", "So, A.J. and T.J.", "Hello, So, A.J. and T.J. "),
        ("microphone", "So, Bo and Will.", 'If So is a player too, "go back" and begin with "It\'s So". Hello, Bo and'),
        ("microphone", "It's So, Bo and Will.", "Hello, So, Bo and Will."),
        ("microphone", "So, it's Bo and Will.", "Hello, Bo and Will."),
        ("keyboard", "sam a sam b j.r.", "Hello, Sam A, Sam B and J.R. "),
    ],
)
def test_the_table_is_greeted_by_its_names(game, source, answer, reply):
    table = Game(None, source=source, game=game, mode=game, avoid=[])
    assert table.hear(*["No."] * (game == "hearts"), answer).said.startswith(reply)


def test_a_label_may_write_a_name_another_way():
    party = staked("J.R.", "Mary-Jane").hear("Mark: I invite J.R. and Mary-Jane.")
    party.source = "keyboard"
    assert (given(party, "jr: I join", "by"), given(party, "Mary Jane: I join", "by")) == (("J.R.",), ("Mary-Jane",))
    seats = seating(["Sam Adams", "Sam Brown (he/him)", "JR"], ["Sam A", "Sam B", "J.R."]).seats
    assert seats == {"Sam Adams": "Sam A", "Sam Brown (he/him)": "Sam B", "JR": "J.R."}


def test_a_player_of_hearts_is_known_by_their_initials():
    first, *others = table("carnival")["characters"]
    game = Game("carnival", characters=[first | {"player": "J.R."}, *others])
    assert game.hear("Sol: Facilitator, how much Drive has JR got?").said.startswith(first["name"])


def test_an_ordinary_word_is_no_name_in_own_words():
    names = {"pc": {"So": "So", "Will": "Will", "Bo": "Bo"}}
    line = "So, I will take Bo so we can talk"
    assert [each.value for each in mentions(line, "pc", names, exact=True)] == ["Bo"]
    assert [each.text for each in read_pieces(line, names["pc"])][:5] == ["so", ",", "i", "will", "take"]
    assert [each.value for each in mentions("Will, do you and So want in?", "pc", names, exact=True)] == ["Will", "So"]


def test_an_initial_is_spoken_as_a_letter_and_ends_no_sentence():
    assert pieces("Sam A yields. J.R. pays two.") == ["Sam Eigh yields.", "J.R. pays two."]
