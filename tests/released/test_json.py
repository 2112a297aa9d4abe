"""The keys and types of what --json prints. A key may be added here, but none taken away."""

from tests.command import PRACTICE
from tests.playing import TRANSCRIPTS
from tests.released.program import NO_MODELS, records

RECORD = {"speaker": "str null", "text": "str null", "outcome": "str", "said[]": "str", "said_by[]": "str"}
HEARTS = {
    "game": "str",
    "phase": "str",
    "duellists[]": "str",
    "control": "str null",
    "announced": "str null",
    "waiting": "null",
    "waiting.who": "str",
    "waiting.for": "str",
    "results[]": "str",
    "characters.*.drive": "int",
    "characters.*.forward": "int",
    "characters.*.stats.heart": "int",
    "characters.*.stats.skill": "int",
    "characters.*.stats.luck": "int",
    "characters.*.stats.money": "int",
    "characters.*.special": "str",
    "characters.*.finisher": "str",
}
DECADE = {
    "game": "str",
    "phase": "str",
    "year": "int",
    "clock": "str",
    "host": "str",
    "turn": "str null",
    "draw": "int",
    "discard": "int",
    "scene": "null",
    "scene.guests[]": "str",
    "scene.npcs.*": "str null",
    "scene.ends": "str null",
    "challenge": "null",
    "challenge.by": "str",
    "challenge.defender": "str",
    "challenge.npc": "null",
    "challenge.bid": "int",
    "claim": "null",
    "claim.by": "str",
    "claim.cards[]": "str",
    "resolutions[].player": "str",
    "resolutions[].strength": "int",
    "resolutions[].result": "str",
    "resolutions[].text": "str",
    "resolutions[].downside": "str",
    "players.*.character": "str",
    "players.*.presence": "str",
    "players.*.hand": "int",
    "players.*.stake[]": "str",
    "players.*.kept.*": "int",
    "players.*.points": "int",
    "players.*.facts[]": "str",
}
_BY_NAME = ("characters", "players", "npcs", "kept")

A_DUEL = (
    "Facilitator, time to duel with Skill.",
    "I rolled six and six.",
    "Facilitator, call the duel.",
    "Facilitator, finishing move.",
    "Done.",
    "I rolled six and six.",
)
A_YEAR = """
Jane: We all pick up our cards.
Jane: Facilitator, start the party with Mark.
Mark: I stake Envy.
Mark: I invite Iris.
Iris: I join.
Mark: Facilitator, you play Joey.
Mark: Facilitator, start the scene.
Linda: Facilitator, I play the bartender.
Linda: Yes.
Iris: What a view.
Mark: Challenge Iris.
Mark: Two.
Iris: I yield.
Iris: Facilitator, I stake Love.
Mark: End scene.
Mark: I claim Envy.
Jane: Agreed.
Jane: Facilitator, skip to midnight.
Mark: I kiss Iris.
Iris: I kiss Mark.
Jane: I kiss nobody.
Linda: I kiss nobody.
Raoul: I kiss nobody.
Jane: Facilitator, time for resolutions.
Mark: Facilitator, one point: I buy a boat.
Jane: Facilitator, settle it.
Jane: Facilitator, where are we?
"""


def leaves(value, path=""):
    if isinstance(value, dict):
        for key, each in value.items():
            yield from leaves(each, f"{path}.{'*' if path.endswith(_BY_NAME) else key}".lstrip("."))
    elif isinstance(value, list):
        for each in value:
            yield from leaves(each, f"{path}[]")
    else:
        yield path, "null" if value is None else type(value).__name__


def assert_shape(values, shape):
    expected = {(path, kind) for path, kinds in shape.items() for kind in kinds.split()}
    assert {leaf for value in values for leaf in leaves(value)} == expected


def a_duel():
    return records("duel", "--table", PRACTICE, "--save", "friday", "--seed", 1, "--typed", *NO_MODELS, lines=A_DUEL)


def test_a_game_of_hearts():
    heard = a_duel()
    assert_shape([record["state"] for record in heard], HEARTS)
    assert records("show", "friday") == [heard[-1]["state"]]


def test_a_game_of_decade(tmp_path):
    (evening := tmp_path / "evening.txt").write_text(A_YEAR, encoding="utf-8")
    table = tmp_path / "table.toml"
    lighthouse = (TRANSCRIPTS / "tables" / "lighthouse.toml").read_text(encoding="utf-8")
    table.write_text(f'suggestions = "off"\n{lighthouse}', encoding="utf-8")
    heard = records("replay", evening, "--table", table, "--seed", 1, *NO_MODELS)
    assert_shape([record.pop("state") for record in heard], DECADE)
    assert_shape(heard, RECORD)
    assert {record["outcome"] for record in heard} == {"cue", "applied", "refused", "asked", "answered", "talk"}


def test_the_commands_for_saves_and_settings(tmp_path):
    a_duel()
    listed = {"name", "game", "played", "state"}
    assert [set(record) for record in (*records("games"), *records("restore", "friday"))] == [listed, listed]
    assert records("restore", "friday", "duel-1", "--save", "again") == [{"name": "again"}]
    assert records("rename", "again", "sunday") == [{"name": "sunday"}]
    files = {"text": str(tmp_path / "sunday-transcript.txt")}
    exported = records("export", "sunday", "--to", tmp_path, "--format", "text")
    assert exported == [{"name": "sunday", "game": "hearts", "files": files}]
    assert records("delete", "friday", "--yes") == [{"name": "friday", "backups": ["duel-1"]}]
    assert [set(record) for record in records("settings")] == [{"file", "saves", "models", "settings"}]
