"""What the interviews do with each reading of a line. The readings are scripted: see test_setup_wordings.py."""

import re

import pytest

from agent.games.hearts.setup.expected import OUT_OF_TURN
from agent.language import meaning
from agent.language.examples import Example, Label, examples
from agent.language.sense import Sense, pieces
from agent.storage.entries import Heard
from rules.hearts.sheet import Stats
from tests.fake_reader import reads
from tests.playing import Game
from tests.playing import table as table_file

LABELS = {each.label for each in examples("setup")}
SLOTS = {slot for each in examples("setup") for _, slot in each.parts()}


class Scripted:
    """Reads "answer| it's [prize:a ham]" as it is marked. Labels that are joined by a slash are equally likely."""

    def __init__(self):
        self.known = {}

    def learn(self, marked):
        means, bar, line = marked.rpartition("| ")
        parts = Example(None, line).parts()
        line = "".join(text for text, _ in parts)
        if bar:
            self.known[line] = means.split("/"), [slot for text, slot in parts for _ in text]
        return line

    def read(self, line, names=(), context=""):
        means, slots = self.known.get(line, (["chatter"], [""] * len(line)))
        if context == "conferring":
            means = ["done" if "decided" in line else "chatter"]
        said = pieces(line, names)
        tags = [{slot: 12.0 * (slot == slots[piece.start]) for slot in SLOTS} for piece in said]
        return Sense(line, {label: 12.0 * (label.means in means) for label in LABELS}, said, tags)


class Table(Game):
    def __init__(self, *lines, **how):
        self.reader = meaning.readers["setup"] = Scripted()
        super().__init__(how.pop("name", None), **how)
        self.say(*lines)

    def say(self, *lines):
        for line in lines:
            speaker, marked = re.fullmatch(r"(\w+: )?(.*)", line).groups("")
            self.hear(speaker + self.reader.learn(marked))
        return self

    @property
    def draft(self):
        return self.session.game.interview.progress(self.session.transaction()).draft


SEATED = ("No.", "No.", "answer| [players:Ana], [players:Ben] and [players:Cy]", "Make our own.")
WORLD = (
    "answer| [card_game:soup wars] at [venue:a lido]",
    "answer| [tournament:the Ladle Cup], run by [organiser:a dog]",
    "answer| [prize:a ham] but [secret:the ham is alive]",
)


def sheet(player, name):
    lines = (
        f"answer| [name:{name}], [pronouns:she her]",
        f"answer| [deck:fine wines] with [favourite_card:{name}'s cork]",
        "answer| bad at [worst:money], all [best:skill] then [best:luck]",
        "shadow_game| the sly one",
        "take_a_chance| the gamble",
    )
    return [f"{player}: {line}" for line in lines]


def hearts(*lines):
    return Table(*SEATED, *lines, mode="hearts")


def decade(*lines):
    return Table(
        "No.",
        "answer| [players:Ana] [players:Ben] [players:Cy] [players:Dee]",
        "answer| [host:Ana]",
        *lines,
        game="decade",
    )


def test_the_examples_have_every_question_and_option_and_slot():
    contexts = {context for each in examples("setup") for context in each.contexts}
    for table in (Table(mode="hearts"), Table(game="decade")):
        interview = table.session.game.interview
        for expected in (*interview.expected.values(), *interview.out_of_turn.values()):
            assert expected.context in contexts
            assert {Label("", means) for means in expected.options} <= LABELS
            assert set(expected.slots) <= SLOTS
    assert OUT_OF_TURN.keys() <= SLOTS


def test_three_players_make_everything_in_under_forty_lines():
    cast = {"Ana": "Mira Vale", "Ben": "Kai", "Cy": "Sol"}
    lines = [*WORLD, *(line for each in cast.items() for line in sheet(*each)), "Now."]
    for player in cast:
        lines += [f"{player}: answer| [look:a red cape] and [song:la bamba]"]
        lines += [f"{player}: answer| [why_play:it rained], and now [why_win:to pay the rent]"]
    lines += ["Ready."]
    for player, rival, friend in (("Ana", "Kai", "Sol"), ("Ben", "Mira", "Old Tom"), ("Cy", "Ben", "Vale")):
        lines += [f"{player}: answer| [friends:{friend}] is nice, unlike [rivals:{rival}], obviously"]
    table = hearts(*lines, "Ready.")
    assert (table.state["phase"], len(SEATED) + len(lines) + 1) == ("duel", 34)
    world, mira = table.view.setup.world, table.view.pcs["Mira Vale"]
    assert (world.card_game, world.venue, world.secret) == ("Soup Wars", "a lido", "the ham is alive")
    assert (mira.pronouns, mira.deck, mira.song, mira.why_win) == (
        "she/her",
        "fine wines",
        "La Bamba",
        "to pay the rent",
    )
    assert (mira.stats, mira.special) == (Stats(skill=2, luck=1, heart=0, money=-1), "Shadow Game")
    assert (table.view.pcs["Kai"].rivals, table.view.pcs["Sol"].friends) == (("Mira Vale",), ("Mira Vale",))


def test_half_of_a_double_question_leaves_the_other_half_and_an_early_answer_is_not_asked_for():
    table = hearts("answer| it's at [venue:a lido], and the prize is [prize:a ham]")
    assert table.said.startswith("A lido. The prize: a ham. What's the card game called?")
    assert table.say("answer| [card_game:Snap]", WORLD[1]).said.endswith("And its terrible secret?")
    assert "prize" not in table.said


def test_surprise_me_answers_both_halves():
    world = hearts("surprise| dealer's choice").draft.world
    assert (bool(world.card_game), bool(world.venue), world.tournament) == (True, True, None)


@pytest.mark.parametrize("line", ["chatter| like a cookery thing", "Yeah.", "Nah.", "answer| yes, [venue:soup wars]"])
def test_chatter_and_reactions_change_nothing(line):
    table = hearts("answer| [card_game:soup wars]")
    before = table.draft
    assert (table.say(line).outcome, table.said, table.draft) == ("talk", "", before)


def test_a_line_that_may_have_been_an_answer_is_never_passed_over_in_silence():
    table = hearts(WORLD[0], "answer/chatter/skip| it has to be something to do with all those ladles")
    assert table.said == "I didn't catch that. What's the tournament called, and who runs it?"


def test_a_few_words_that_are_said_to_us_are_taken_whatever_they_look_like():
    assert hearts("Facilitator, Good Grief.").draft.world.card_game == "Good Grief"


def test_a_correction_goes_to_what_it_names_or_else_to_the_last_answer():
    table = hearts(*WORLD[:2], "correction| the game, I said [card_game:broth wars]")
    assert table.said.startswith("The card game: Broth Wars. What's the prize")
    world = table.say("answer| [prize:a ham]", "correction| sorry, [last:two hams]").draft.world
    assert (world.card_game, world.prize, world.secret) == ("Broth Wars", "two hams", None)


def test_while_one_player_is_asked_another_may_mend_their_own_sheet_but_only_suggests_for_the_first():
    table = hearts(*WORLD, *sheet("Ana", "Mira Vale"), "Ana: answer| call him [name:Bob]")
    assert table.outcome == "talk"
    table.reader.learn("my_friends| the chummy one")
    table.say(
        "Ana: correction| she's only [name:Mira]",
        "Ana: correction| I'd prefer [special:the chummy one]",
        "Cy: answer| mine will be [name:Sol]",
        "Cy: correction| [whose:Mira's] deck is [deck:cheese]",
    )
    mira, second, sol = table.draft.characters
    assert (mira.name, mira.special, mira.deck) == ("Mira", "My Friends Are My Power", "cheese")
    assert (second.name, sol.name) == (None, "Sol")


def test_the_reason_for_a_topic_is_not_a_topic():
    table = Table("answer| no [avoid:hospitals] please, my aunt had a [avoid:stroke]", mode="hearts")
    assert table.draft.avoid == ("hospitals",)


def test_an_option_that_is_in_doubt_is_asked_for_again():
    table = Table(*SEATED[:3], "own/ready_made| from thin air", mode="hearts")
    assert (table.outcome, table.draft.world.venue) == ("refused", None)


@pytest.mark.parametrize(
    ("line", "deck", "card"),
    [
        ("[deck:knives] and [favourite_card:forks]", "knives and forks", None),
        ("[deck:knives and] [favourite_card:the spork]", "knives", "The Spork"),
    ],
)
def test_two_things_in_one_answer_are_told_from_two_answers(line, deck, card):
    mira = hearts(*WORLD, sheet("Ana", "Mira")[0], f"Ana: answer| {line}").draft.characters[0]
    assert (mira.deck, mira.favourite_card) == (deck, card)


def test_a_bad_half_is_refused_and_the_good_half_is_kept():
    table = hearts(*WORLD, "Ana: answer| [name:Ben], [pronouns:he]")
    assert "another player's name" in table.said
    assert (table.draft.characters[0].name, table.draft.characters[0].pronouns) == (None, "he/him")


@pytest.mark.parametrize(
    "asking", ["explain| how does [option:the sad one] go", "Facilitator, explain Stop At Nothing."]
)
def test_that_is_the_option_that_was_just_explained(asking):
    table = hearts(*WORLD, *sheet("Ana", "Mira")[:3])
    table.reader.learn("stop_at_nothing| the sad one")
    assert (table.say(f"Ana: {asking}").outcome, "tragedy" in table.said) == ("answered", True)
    assert table.say("Ana: yes| sold").draft.characters[0].special == "I Will Stop At Nothing"


def test_going_back_and_other_requests_are_not_answers():
    table = hearts(WORLD[0], "go_back| that was a joke")
    assert table.draft.world.card_game is None
    request = table.reader.learn("request| louder, old bean")
    assert table.session.interpreter(Heard(text=request)).wants_something_else
    assert table.hear(request).draft.world.card_game is None


def test_while_the_table_confers_only_a_decision_counts():
    table = hearts("Give us a minute.", "answer| or [card_game:snap]")
    assert table.outcome == "talk"
    assert table.say("answer| we've decided on [card_game:whist]").draft.world.card_game == "Whist"


def test_what_is_settled_can_be_asked_for():
    table = hearts(*WORLD, *sheet("Ana", "Mira"))
    assert table.say("Ben: recall| remind me of [about:the prize]").said.startswith("A ham.")
    assert table.say("Ana: recall| who was I").said.startswith("Ana is Mira, playing fine wines.")


def test_a_player_who_was_left_out_or_misheard_is_put_right():
    table = hearts("answer| and [players:Dee] is here", "correction| it's [players:Anna]")
    assert [each.player for each in table.draft.characters] == ["Anna", "Ben", "Cy", "Dee"]


def test_a_character_of_ones_own_may_be_named_in_place_of_the_one_on_offer():
    table = Table("answer| I'd sooner be [name:Doctor Plum]", mode="duel", source="keyboard")
    assert table.said.startswith("What's Doctor Plum's deck theme, and")


def test_a_premise_is_read_back_once_and_settings_may_come_early():
    table = decade("answer| we're [who:spies], [how:we trained together], and use [mix:backstabbing]")
    table.say("answer| [year:1961] at [where:a safe house]")
    assert table.said == (
        "You are spies: you trained together. You meet at a safe house, starting in 1961. "
        "Do you have real cards, or shall I deal?"
    )
    table.say(
        "correction| let [host:Ben] do it", "virtual| we have none", "open| we don't hide things", "door| as usual"
    )
    assert (table.state["phase"], table.state["host"], table.view.setup.hands) == ("arrival", "Ben", "open")


def test_an_invented_premise_can_be_taken_with_one_change():
    table = decade("surprise| invent one")
    offer = table.said
    premise = table.say("correction| fine, but in [year:1850]").draft.premise
    assert (premise.year, premise.who in offer) == (1850, True)


def test_a_question_that_was_put_off_takes_a_long_answer_and_no_banter():
    characters = [each | {"look": ""} for each in table_file("carnival")["characters"]]
    table = Table(name="carnival", characters=characters)
    name = table.session.history.question.to
    assert not table.say(f"{name}: chatter| Tin Badger, charge!").view.pcs[name].look
    look = "a long grey coat with a hundred pockets and a live eel in every one"
    assert table.say(f"{name}: answer| I stroll in wearing [look:{look}]").view.pcs[name].look == look


@pytest.mark.parametrize("rest", [" that will eat the moon", ", and the ham is angry"])
def test_a_secret_keeps_its_later_clauses(rest):
    table = hearts(*WORLD[:2], "answer| [prize:a ham]", f"answer| so [secret:each duel feeds a pig]{rest}. Ha!")
    assert table.draft.world.secret == f"each duel feeds a pig{rest}"


def test_what_is_only_recalled_beside_an_answer_is_not_changed():
    premise = ("own| our own", "answer| [who:retired sky pirates], [how:we shared a ship]")
    table = decade(*premise, "answer| [where:a barge] in [year:1990]", "answer| we're [who:pirates], so [mix:classic]")
    assert table.draft.mix
    assert table.draft.premise.who == "retired sky pirates"


def test_an_answer_is_taken_back_unasked_only_if_both_readers_think_so():
    table = hearts(WORLD[0])
    reads("I only skimmed it", {"talk": 1})
    reads("no, hang on, rewind", {"undo": 1})
    assert table.say("Ben: go_back| I only skimmed it").draft.world.venue == "a lido"
    assert table.say("Ben: go_back| no, hang on, rewind").draft.world.venue is None


def test_a_rejected_value_is_not_taken_for_the_new_one():
    table = hearts(*WORLD, "correction| I don't want [last:a lido]")
    assert (table.outcome, table.draft.world.secret) == ("refused", "the ham is alive")


def test_an_invented_friend_is_not_mistaken_for_a_duellist():
    cast = {"Ana": "Brie Larceny", "Ben": "Gnorman", "Cy": "Sol"}
    table = hearts(*WORLD, *(line for each in cast.items() for line in sheet(*each)), "skip| later", "done| ready")
    table.say("Ana: answer| [rivals:Sol], and [friends:a lady called Maureen]")
    assert table.draft.characters[0].friends == ("Maureen",)


def test_an_organiser_keeps_the_name_that_the_table_gave():
    world = (WORLD[0], "answer| [tournament:the Ladle Cup], run by [organiser:a chef called Baron Gravy]", WORLD[2])
    table = hearts(*world, *["ready_made| any"] * 3)
    for _ in range(8):
        if table.state["phase"] == "setup":
            table.hear("Ready." if "eady" in table.said else "Surprise me.")
    assert [npc.name for npc in table.view.setup.npcs if npc.role == "organiser"] == ["Baron Gravy"]


def test_a_request_gives_way_to_an_option_that_is_as_likely():
    table = Table(*SEATED[:3], "ready_made/request| deal us something, we brought snacks", mode="hearts")
    assert table.draft.world.card_game


def test_a_rival_who_is_named_before_the_duellist_is_a_solo_duels_opponent_and_otherwise_waits():
    solo = Table("answer| it has to be [rivals:Greg]", mode="duel", source="keyboard")
    assert [npc.name for npc in solo.draft.npcs] == ["Greg"]
    assert (
        "once your duellist has a name"
        in Table(*SEATED, *WORLD, "answer| it has to be [rivals:Greg]", mode="hearts").said
    )
