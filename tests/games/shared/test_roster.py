import pytest

from agent.games.decade.vocabulary import vocabulary as decade_vocabulary
from agent.games.hearts.vocabulary import vocabulary as hearts_vocabulary
from agent.games.shared.roster import Roster, renamed, respelled, with_short_forms
from agent.refusals import NotAnAnswer
from agent.session.history import History
from agent.session.transaction import Setting, Transaction
from agent.storage.entries import Heard
from prompts import script
from rules.game import Refused
from rules.hearts import RULES

ROSTER = Roster(most=4, fewest=3, when_full="Take turns.", game_words=("Luck",))


def transaction(*, aloud=False):
    heard = Heard(text="", speaker="Ana", source="keyboard")
    return Transaction(History(RULES, []), Setting(1, script("lines", "interview"), aloud=aloud), heard)


@pytest.mark.parametrize(
    ("seated", "text", "names", "more"),
    [
        ([], "Me, Ben and Cy.", "Ana Ben Cy", False),
        ([], "Ben.", "Ben", True),
        ([], "Just Ben.", "Ben", False),
        ([], "Ben and Cy.", "Ben Cy", True),
        (["Ben", "Cy"], "Di.", "Ben Cy Di", True),
        (["Ben", "Cy", "Di"], "Ed.", "Ben Cy Di Ed", False),
        (["Ben"], None, "Ben", False),
    ],
)
def test_players_come_all_at_once_or_round_the_table(seated, text, names, more):
    assert ROSTER.add(transaction(), seated, text) == (names.split(), names.split()[len(seated) :], more)


def test_a_list_needs_names():
    with pytest.raises(NotAnAnswer, match="first names"):
        ROSTER.add(transaction(), [], "Who is it?")
    with pytest.raises(Refused, match="do need your first names"):
        ROSTER.add(transaction(), [], None)


@pytest.mark.parametrize(
    ("names", "cause"), [("Ana ANA", "same name"), ("A B C D E", "room for 4 players. Take turns")]
)
def test_limits(names, cause):
    ROSTER.check(["Ana", "Ben", "Cy", "Di"])
    with pytest.raises(Refused, match=cause):
        ROSTER.check(names.split())


@pytest.mark.parametrize(
    ("text", "aloud", "warning"),
    [
        ("Anna.", True, "Anna sounds much like Ana"),
        ("Luk.", True, "Luk sounds much like Luck"),
        ("Ben.", True, ""),
        ("Anna.", False, ""),
    ],
)
def test_names_that_sound_alike_matter_only_aloud(text, aloud, warning):
    ROSTER.add(tx := transaction(aloud=aloud), ["Ana"], text)
    assert "".join(line.text for line in tx.reply).partition(" to me")[0] == warning


def test_a_spelling_is_of_the_nearest_name_or_else_the_latest():
    assert respelled("Zoe", ["Ana", "Zoey"], 0.6, latest="Ana") == "Zoey"
    assert respelled("Bartholomew", ["Ana", "Zoey"], 0.6) == ""
    assert respelled("Jon", ["John", "Jonn"], 1.0, latest="Jonn") == "Jonn"


def test_renaming_keeps_the_order():
    assert renamed(["Ana", "Zoey", "Ben"], "Zoey", "Zoe") == ("Ana", "Zoe", "Ben")


def test_a_short_form_is_nobody_elses_and_never_hides_a_whole_name():
    ways = with_short_forms({"Mae": "Ben", "Annie Mae": "Ana", "Annie Oakley": "Ana"}, str.split)
    assert (ways["Mae"], ways["Annie"], ways["Oakley"]) == ("Ben", "Ana", "Ana")


def test_each_game_chooses_which_parts_of_a_name_count():
    name = "Old Tom Bombadil Smith"
    ways = set(hearts_vocabulary({}, [name])["npc"])
    assert {way for way in ways if " " not in way} == {"Old", "Tom", "Bombadil", "Smith"}
    assert {name, "Old Tom", "Tom Smith"} <= ways
    assert set(decade_vocabulary({}, [name])["npc"]) == {name, "Smith"}
