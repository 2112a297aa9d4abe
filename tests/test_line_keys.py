"""A written line that is missing fails here, and not at a table on the evening that it is first reached."""

from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from agent.games.decade import deadlines, moments
from agent.games.decade import intents as decade
from agent.games.hearts import intents as hearts
from agent.games.hearts import notes, past_consequences, secret
from agent.games.hearts.npc_speech import NARRATED_AS
from agent.games.registry import GAMES
from agent.games.shared.interview import EachSeat, SetupQuestion
from agent.language.examples import examples
from agent.language.speech_acts import ACTS
from prompts import load
from rules.decade import sheet as decade_sheet
from rules.decade import state as decade_state
from rules.decade.cards import Emotion
from rules.hearts import events, moves
from rules.hearts import sheet as hearts_sheet
from rules.hearts.legal import ANYONES, PERSONAL
from tests.line_keys import Source, Unknown

AGENT = Path(__file__).parents[1] / "agent"


def literals(model, field):
    return get_args(model.model_fields[field].annotation)


def questions(game):
    groups = (each.questions if isinstance(each, EachSeat) else [each] for each in game.interview.questions)
    return [question for group in groups for question in group]


def is_paired(game, question):
    return question in game.interview.expected and game.interview.expected[question].paired


def shared(game):
    return {
        "shared/interview.py": {
            "f'ask_{ask.question}' + '_both' * ask.both": [
                f"ask_{each.name}{both}"
                for each in questions(game)
                if each.line is SetupQuestion.line
                for both in ("", "_both" * is_paired(game, each.name))
            ]
        },
        "shared/motives.py": {"occasion": [f"replies.{act}" for act in ACTS if act not in ("play", "aside")]},
        "dialogue/guesses.py": {"kind": ["text", "number", "name", "other"]},
        "shared/answers.py": {
            "intent.polarity": ["yes", "no", "nearest"],
            "intent.name": [
                each.label.slots["name"] for each in examples("play") if each.label[:2] == (game.name, "rule")
            ],
        },
        "safety/offers.py": {"offer.means": ["x_card", "pause", "off_record", "forget", "avoid_topics"]},
        "safety/pause.py": {"request": ["pause", "off_record"], "session.history.listening": ["paused", "off_record"]},
        "safety/removal.py": {"request": ["x_card", "further"]},
        "safety/strike.py": {"whose": ["amount.yours", "amount.mine"]},
        "session/session.py": {"self.history.listening": ["paused", "off_record"]},
    }


def of_hearts(game):
    marks = set(get_args(moves.Mark)) - {"complication", "swap", "change"}  # The last two are growth.
    detailed = marks - set(past_consequences.NO_DETAIL)
    own_lines = {each.name for each in questions(game) if each.line is not SetupQuestion.line} - {"match"}
    again = ("ready_made", "deck", "stats", "special", "finisher", "rivals")
    variants = [*((name, "") for name in own_lines), *((name, "_again") for name in again), ("ready_made", "_for")]
    variants += [("ready_made", "_short")]
    variants += [("name", variant) for variant in ("_for", "_second", "_for_again")]
    seat_lines = [f"ask_{name}{way}{both}" for name, way in variants for both in ("", "_both" * is_paired(game, name))]
    return {
        "hearts/setup/answers.py": dict.fromkeys(
            ("field", "key"),
            game.interview.out_of_turn.keys() - {"avoid", "players", "rivals", "friends", "best", "worst"},
        ),
        ".py": {"intent.dice": get_args(hearts_sheet.Dice), "result": get_args(secret.Outcome)},
        "hearts/announcements.py": {
            "roll.tier": get_args(moves.Tier),
            "made.move": [*moves.SPECIAL_MOVES, *moves.FINISHING_MOVES],
        },
        "hearts/consequences.py": {
            "f'ask_{noted.mark}'": [f"ask_{mark}" for mark in detailed],
            "past_consequences.kind(noted)": marks | {"recovery_for"},
        },
        "hearts/past_consequences.py": {"kind(noted)": marks | {"swap", "change", "recovery_for"}},
        "hearts/duel_announcements.py": {
            "announced.why": literals(events.Announced, "why"),
            "move": [moves.Move.TIME_TO_DUEL, moves.Move.TRAP_CARD, moves.Move.EXODIA],
        },
        "hearts/handlers/queries.py": {
            "kind": {*PERSONAL, *ANYONES, "narrate", "narrate_typed", "scene"} - {"pass_turn"},
            "about": ["tournament", "venue", "organiser", "prize"],
        },
        "hearts/handlers/table_changes.py": {"level": get_args(hearts_sheet.Talk)},
        "hearts/intents.py": {"self.option": moves.Option, "each": moves.Option},
        "hearts/wording.py": {"option": moves.Option},
        "hearts/move_offers.py": {
            "intent.means": [kind.means for kind in hearts.Declaration.kinds()],
            "kind": [kind.means for kind in hearts.BasicMove.kinds() if kind.risky],
        },
        "hearts/npc_speech.py": {
            "deed.kind": get_args(notes.DeedKind),
            "NARRATED_AS[roll.move]": [NARRATED_AS[move] for move in (*moves.ROLLED_MOVES, *moves.FINISHING_MOVES)],
            "roll.tier": ["partial", "failure"],
        },
        "hearts/setup/interview.py": {
            "f'ask_{ask.question}' + '_both' * ask.both": seat_lines,
            "f'ask_{ask.question}{variant}' + '_both' * ask.both": seat_lines,
            "answer.question": ["explain", "second", "pace", "flavour", "introductions", "ready"],
        },
        "hearts/secret.py": {
            "ready_made": load("hearts/secrets")["ready_made"],
            "ready_made or 'ending'": [*load("hearts/secrets")["ready_made"], "ending"],
            "_STAGES[played - 1]": secret._STAGES,
            "_own_clue(played, values)": ["faint", "faint_word", "plainer", "plainer_words", "plain", "wordless"],
        },
        "hearts/setup/stock.py": {"ask.question": ["why_play", "why_win"]},
    }


def of_decade(game):
    book, keywords = load("decade/acting"), load("decade/keywords")
    moods = {each["mood"] for each in book["act_feelings"].values()}
    manners = book["act_manners"].keys() - {"guest"}
    kinds = {kind for intent in game.handlers if has_a_button(intent) for kind in intent.forms}
    return {
        "decade/announcements.py": {"str(made.result)": ["downside", "negated"]},
        "decade/deadlines.py": {"duty": deadlines._DUTIES.values()},
        "decade/execution.py": {"kind": get_args(decade_sheet.CardKind)},
        "decade/handlers/hands.py": {"where": ["headphones", "laptop", "phone", "board"]},
        "decade/handlers/queries.py": {
            "form.kind": {*kinds, "fact", "voice_npc"},
            "view.phase": ["arrival", "over"],
            "topic": load("decade/phrases")["lists"]["topic"],
        },
        "decade/handlers/settings.py": {
            "intent.kind": get_args(decade_sheet.CardKind),
            "intent.hands": get_args(decade_sheet.Hands),
            "intent.suggestions": get_args(decade_sheet.Suggestions),
        },
        "decade/moments.py": {"held.kind": get_args(get_type_hints(moments.Hold)["kind"])},
        "decade/next_step.py": {"view.motion.what": literals(decade_state.Motion, "what")},
        "decade/npc_speech.py": {
            "emotion": Emotion,
            "f'act.over_{mood}'": [f"act.over_{mood}" for mood in moods],
            "mood": moods | {"plain"},
            "_manner(tx, role)": manners,
        },
        "decade/setup/interview.py": {
            "option": {option for name in ("mix", "cards", "hands", "method") for option in keywords[name]} - {"custom"}
        },
        "decade/undone_draws.py": {"was.view.setup.cards": get_args(decade_sheet.CardKind)},
        "decade/who_acts.py": {"intent.means": game.wordings("who")},
    }


def has_a_button(intent):
    return intent.label or intent.buttons.__func__ is not decade.Action.buttons.__func__


@pytest.mark.parametrize("name", GAMES)
def test_every_line_that_can_be_asked_for_is_written(name):
    game = GAMES[name]
    known = shared(game) | {"hearts": of_hearts, "decade": of_decade}[name](game)
    folders = ("dialogue", "session", "games/shared", f"games/{name}")
    paths = [AGENT / "app" / "loop.py", *(path for folder in folders for path in (AGENT / folder).rglob("*.py"))]
    asked = dict(Source(paths, known).keys())
    assert len(asked) > 300
    assert {key: place for key, place in asked.items() if key not in game.script} == {}


def test_a_key_is_followed_through_choices_names_and_arguments(tmp_path):
    (path := tmp_path / "lines.py").write_text(
        "def greet(tx, how):\n"
        "    when = 'early' if tx.time else 'late'\n"
        "    tx.say(f'{how}_{when}' + '_again' * tx.aloud)\n"
        "greet(tx, 'hello')\n"
    )
    assert set(dict(Source([path], {}).keys())) == {
        "hello_early",
        "hello_late",
        "hello_early_again",
        "hello_late_again",
    }
    path.write_text("tx.say(f'dice_{view.dice}')")
    with pytest.raises(Unknown, match=r"view\.dice"):
        list(Source([path], {}).keys())
