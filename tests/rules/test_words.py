"""Every string in a command or an event says by its type whether the X-card can strike it."""

from typing import Annotated, Any, Literal, get_args, get_origin

import pytest

from agent.games.decade.own_words import OWN_WORDS as DECADE
from agent.games.hearts.own_words import OWN_WORDS as HEARTS
from rules import decade, hearts
from rules.decade import events as e
from rules.decade.state import Scene
from rules.game import Frozen, Name, OwnName, OwnWords, Text, Words
from rules.words import Marked, Marker, hints_of, marked, rewritten
from tests.rules.decade.playouts import campaign
from tests.rules.hearts.bench import Bench


def strings(hint, place=None):
    """The model, field and marker of each place where this type can hold any string at all."""
    args = get_args(hint)
    if hint is str or hint is Any:
        yield (*place, None)
    elif get_origin(hint) is Annotated and isinstance(args[1], Marker):
        yield (*place, args[1])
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


@pytest.mark.parametrize(("game", "table"), [(hearts, HEARTS), (decade, DECADE)])
def test_the_marked_fields_are_those_that_redaction_lists(game, table):
    for model, field, marker in in_the_journal(game):
        if field == "about" and model != "Npc":  # Here it is whom a fact is about, and no description.
            assert marker is Text.NAME
        elif field in table.texts:
            assert marker == OwnWords(field if table.texts[field] else ""), (model, field)
        elif field in table.names:
            assert marker is Text.OWN_NAME, (model, field)
        else:
            assert marker is (Text.VERBATIM if field in ("voice", "song_file", "avoid") else Text.NAME), (model, field)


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


def test_json_of_another_type_is_never_passed_over():
    with pytest.raises(ValueError, match="none of the types"):
        marked(decade.Event, {"kind": "sung", "text": "a secret"})


def test_a_whole_campaign_is_the_same_once_rewritten_with_no_change():
    game = campaign(0, wild=True)
    for hint, values in ((decade.Command, game.inputs), (decade.Event, game.log)):
        for dump in (value.model_dump(mode="json") for value in values if not isinstance(value, int)):
            assert rewritten(hint, dump, lambda each: each.text) == dump
