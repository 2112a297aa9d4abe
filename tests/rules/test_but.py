"""`Frozen.but` takes only a model's own fields, with values of their types."""

import re
from pathlib import Path

import pytest

from rules.decade.cards import Emotion
from rules.decade.sheet import Fact, Player, Premise, Setup
from rules.decade.state import Scene, View

ROOT = Path(__file__).parents[2]
ANA = Player(name="Ana")


def test_a_misspelt_field_fails():
    with pytest.raises(TypeError, match="Setup has no field 'minuts'"):
        Setup().but(minuts=5)


@pytest.mark.parametrize(
    ("model", "field", "value"),
    [
        (Setup(), "minutes", "ten"),
        (Setup(), "minutes", "10"),
        (Setup(), "minutes", True),
        (Setup(), "minutes", None),
        (Setup(), "cards", "paper"),
        (Setup(), "avoid", ["spiders"]),
        (Setup(), "removed", ("Love",)),
        (Setup(), "premise", {"year": 1999}),
        (ANA, "facts", ({"text": "swims"},)),
        (View(), "scene", Premise()),
        (View(), "players", {"Ana": 3}),
    ],
)
def test_a_value_of_another_type_fails_even_if_it_could_be_converted(model, field, value):
    with pytest.raises(TypeError, match=f"{field} can't be"):
        model.but(**{field: value})


@pytest.mark.parametrize(
    ("model", "field", "value"),
    [
        (Setup(), "minutes", 10),
        (Setup(), "parting", "fond"),
        (Setup(), "removed", (Emotion.LOVE,)),
        (Setup(), "reason", Emotion.LOVE),
        (ANA, "facts", (Fact(text="swims"),)),
        (View(), "scene", Scene(starter="Ana")),
        (View(turn="Ana"), "turn", None),
        (View(), "players", {"Ana": ANA}),
    ],
)
def test_a_value_that_fits_goes_uncopied_into_a_new_model(model, field, value):
    before = dict(model)
    changed = model.but(**{field: value})
    assert getattr(changed, field) is value
    assert (dict(changed), dict(model)) == (before | {field: value}, before)


@pytest.mark.thorough
def test_mypy_sees_a_misspelt_field_and_a_wrong_type(tmp_path, monkeypatch):
    from mypy import api

    lines = [
        "from rules.decade.sheet import Setup",
        "good: Setup = Setup().but(minutes=5, parting='fond')",
        "Setup().but(minuts=5)",
        "Setup().but(minutes='ten')",
        "Setup().but(**{'minutes': 5})",
    ]
    (tmp_path / "calls.py").write_text("\n".join(lines))
    monkeypatch.chdir(ROOT)
    report, _, _ = api.run([str(tmp_path / "calls.py"), "--cache-dir", str(tmp_path / "cache")])
    assert re.findall(r":(\d+): error: .*\[(.+)\]", report) == [("3", "call-arg"), ("4", "arg-type")], report
