"""Every string in a command or an event says by its type whether the X-card can strike it."""

from typing import Annotated, Any, Literal, get_args

import pytest
from pydantic import JsonValue

from rules import decade, hearts
from rules.decade import events as e
from rules.decade.state import Scene
from rules.game import Frozen, Name, OwnName, OwnWords, Text, Words
from rules.words import Marked, hints_of, marked, marker_of, rewritten
from tests.rules.decade.playouts import campaign
from tests.rules.hearts.bench import Bench


def strings(hint, place=None):
    """The model, field and marker of each place where this type can hold any string at all."""
    args = get_args(hint)
    if any(hint is each for each in (str, Any, JsonValue, object, dict, list, tuple)):
        yield (*place, None)
    elif marker := marker_of(hint):
        yield (*place, marker)
    elif args:
        yield from (found for arg in args for found in strings(arg, place))
    elif isinstance(hint, type) and issubclass(hint, Frozen):
        for field, each in hints_of(hint).items():
            yield from strings(each, (hint.__name__, field))


def in_the_journal(game):
    return {*strings(game.Command), *strings(game.Event)}


@pytest.mark.parametrize("game", [hearts, decade])
def test_no_string_of_a_command_or_an_event_is_unmarked(game):
    assert [place for *place, marker in in_the_journal(game) if marker is None] == []


def test_a_new_unmarked_field_would_be_noticed():
    class Toast(Frozen):
        wishes: dict[Name, tuple[str, ...] | None]

    assert set(strings(Toast)) == {("Toast", "wishes", Text.NAME), ("Toast", "wishes", None)}


@pytest.mark.parametrize("game", [hearts, decade])
def test_only_voices_files_and_topics_are_beyond_the_x_card(game):
    kept = {field for _, field, marker in in_the_journal(game) if marker is Text.VERBATIM}
    assert kept <= {"voice", "song_file", "avoid"}


def test_words_are_found_through_a_union_a_model_and_a_tuple():
    dump = Bench(sheets={"B": {"cards": ("Moth", "Lamp")}}).log[0].model_dump(mode="json")
    found = marked(hearts.Event, dump)
    assert Marked(("setup", "characters", 1, "cards", 1), OwnWords("cards"), "Lamp") in found
    assert Marked(("setup", "npcs", 0, "name"), Text.OWN_NAME, "N") in found
    assert not {"set_up", "physical", "I Will Stop At Nothing"} & {each.text for each in found}


def test_keys_are_renamed_too_but_not_a_fixed_value_that_equals_the_name():
    def renamed(event):
        dump = rewritten(decade.Event, event.model_dump(mode="json"), lambda each: each.text.replace("Love", "Sam"))
        return decade.RULES.events.validate_python(dump)

    def events(name):
        scene = Scene(starter=name, npcs={name: None, "Joey": name}, entrances=((name, "Joey"),))
        moved = e.CardsMoved(source=("hand", name), target=e.DISCARD, count=1, cards=("Love",))
        return [e.CastChanged(scene=scene), e.CastChanged(scene=None), moved]

    assert [renamed(event) for event in events("Love")] == events("Sam")


def test_the_arms_of_a_union_are_told_apart_by_their_shape():
    hint = Literal["nobody"] | OwnName | list[Words] | int | None
    found = [[each.marker for each in marked(hint, dump)] for dump in ("nobody", "Ana", ["a", "b"], 3, None)]
    assert found == [[], [Text.OWN_NAME], [OwnWords(), OwnWords()], [], []]


@pytest.mark.parametrize(
    "dump",
    [
        {"kind": "sung", "text": "a secret"},
        {"kind": "fact_struck", "about": "Ana", "why": "a secret"},
        {"kind": "cast_changed", "scene": ["a secret"]},
        {"kind": "cast_changed", "scene": {"starter": "Ana", "mood": {"a secret": 1}}},
        {"kind": "cards_moved", "cards": ["Love", "a secret"]},
    ],
)
def test_json_of_another_type_is_never_passed_over(dump):
    assert [each.marker for each in marked(decade.Event, dump) if each.text == "a secret"] == [None]


def test_the_outer_marker_holds_for_all_that_is_inside():
    hint = Annotated[tuple[Words, ...] | None, Text.VERBATIM]
    assert (marked(hint, ["a"]), marked(hint, None)) == ([Marked((0,), Text.VERBATIM, "a")], [])
    assert marked(Annotated[Words, Text.NAME], "a") == [Marked((), Text.NAME, "a")]


def test_a_whole_campaign_is_the_same_once_rewritten_with_no_change():
    game = campaign(0, wild=True)
    for hint, values in ((decade.Command, game.inputs), (decade.Event, game.log)):
        for dump in (value.model_dump(mode="json") for value in values if not isinstance(value, int)):
            assert rewritten(hint, dump, lambda each: each.text) == dump
