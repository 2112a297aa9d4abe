"""The engine, with small games of its own."""

from dataclasses import replace

import pytest

from agent.dialogue.common_intents import Avoid, Help, Where
from agent.games.shared import progress
from agent.games.shared.draft_fields import DraftPlayer, Text, Texts
from agent.games.shared.interview import EachSeat, Given, Interview, SetupQuestion, players, refusal, topics
from agent.games.shared.roster import Roster
from agent.games.shared.setup_intents import Answer, Choose, Confer, FillIn, Spell
from agent.refusals import NotAnAnswer
from agent.session.history import History
from agent.session.memory import Note
from agent.session.transaction import Setting, Transaction
from agent.storage.entries import Heard
from prompts import script
from rules.game import Frozen, Refused
from rules.hearts import RULES

LINES = script("lines", "interview") | {
    "ask_ship": ["What's the ship called?"],
    "about_ship": ["Any name will do."],
    "ask_job": ["What does {name} do?"],
}


class Draft(Frozen):
    players: tuple[DraftPlayer, ...] = ()


class Progress(progress.Progress):
    draft: Draft


BEGUN = Note("begun", dict | None, None)


def begin(tx, now):
    tx.note(BEGUN, now.draft.model_dump(exclude_none=True, mode="json"))


SMALLEST = Interview(Progress, [players(Roster(most=3))], begin)


class Sailor(DraftPlayer):
    job: Text | None = None


class Voyage(Frozen):
    avoid: Texts | None = None
    players: tuple[Sailor, ...] = ()
    ship: Text | None = None


class Planning(progress.Progress):
    draft: Voyage


def job(tx, now, answer):
    crew = list(now.draft.players)
    crew[answer.seat] = crew[answer.seat].but(job=answer.text)
    return now.drafting(players=tuple(crew))


SHIP = SetupQuestion(
    "ship",
    lambda now, _: now.draft.ship is None,
    lambda tx, now, answer: now.drafting(ship=answer.text),
    surprise=lambda tx, now, _: now.drafting(ship="Petrel"),
    skip=lambda tx, now, _: now.drafting(ship=""),
    other_choice=refusal("about_ship"),
    help=lambda tx, now, _: tx.line("about_ship"),
    chatter=lambda text: text.endswith("!"),
)
JOB = SetupQuestion(
    "job",
    lambda now, ask: now.draft.players[ask.seat].job is None,
    job,
    line=lambda tx, now, ask: tx.line("ask_job", name=now.people[ask.seat]),
)
VOYAGE = Interview(
    Planning,
    [
        topics("avoid", lambda now, _: now.draft.avoid is None),
        players(Roster(3), seat=lambda tx, now, them: now.drafting(players=tuple(Sailor(name=n) for n in them.names))),
        SHIP,
        EachSeat(lambda now: now.people, [JOB]),
    ],
    begin,
)


def opened(engine, draft, speaker=None):
    heard = Heard(text="", speaker=speaker, source="keyboard")
    tx = Transaction(History(RULES, []), Setting(1, LINES), heard)
    engine.go_on(tx, engine.kind(draft=draft, guided=True))
    return tx


def at_the_ship(engine=VOYAGE, speaker=None):
    tx = opened(engine, Voyage(avoid=(), players=(Sailor(name="Ana"), Sailor(name="Ben"))), speaker)
    assert said(tx) == "What's the ship called?"
    return tx


def say(engine, tx, intent, overheard=False):
    tx.overheard = overheard
    engine.handlers[type(intent)](tx, None, intent)


def said(tx):
    """Since the last look."""
    lines, tx.reply = tx.reply, []
    return " ".join(line.text for line in lines)


def test_a_game_with_only_players_asks_once_and_begins():
    tx = opened(SMALLEST, Draft(), speaker="Ana")
    assert said(tx).startswith("Who's playing?")
    say(SMALLEST, tx, Answer(text="Me and Ben."))
    assert said(tx) == "Hello, Ana and Ben."
    assert (tx.recall(SMALLEST.note), tx.recall(BEGUN)) == (None, {"players": [{"name": "Ana"}, {"name": "Ben"}]})


def test_it_cannot_begin_with_nobody_or_too_many():
    tx = opened(SMALLEST, Draft())
    for choice in ("skip", "surprise", "yes"):
        with pytest.raises(Refused, match="need your first names"):
            say(SMALLEST, tx, Choose(choice=choice))
    with pytest.raises(Refused, match="room for 3"):
        say(SMALLEST, tx, Answer(text="Ana, Ben, Cy and Di."))


def test_only_what_is_due_is_asked_and_each_seat_in_turn():
    tx = at_the_ship(speaker="Ana")
    say(VOYAGE, tx, Answer(text="Tern"))
    assert (said(tx), tx.question.to) == ("What does Ana do?", "Ana")
    say(VOYAGE, tx, Answer(text="cook"))
    assert (said(tx), tx.question.to) == ("What does Ben do?", "Ben")
    say(VOYAGE, tx, Answer(text="pilot"))
    assert [each["job"] for each in tx.recall(BEGUN)["players"]] == ["cook", "pilot"]


def test_a_seats_question_is_open_to_all_while_speakers_are_not_known():
    tx = at_the_ship(speaker="Speaker 1")
    say(VOYAGE, tx, Answer(text="Tern"))
    assert tx.question.to is None
    assert VOYAGE.seats(tx) == {"Ana": "Ana", "Ben": "Ben", "Speaker 1": "Speaker 1"}


@pytest.mark.parametrize(("choice", "ship"), [("surprise", "Petrel"), ("skip", ""), ("no", ""), ("none", "")])
def test_a_choice_takes_its_declared_step(choice, ship):
    tx = at_the_ship()
    say(VOYAGE, tx, Choose(choice=choice))
    assert VOYAGE.progress(tx).draft.ship == ship


def test_any_other_choice_can_be_refused():
    with pytest.raises(Refused, match="Any name will do"):
        say(VOYAGE, at_the_ship(), Choose(choice="yes"))


def test_chatter_is_an_answer_only_when_said_to_us():
    tx = at_the_ship()
    with pytest.raises(NotAnAnswer, match=r"^$"):
        say(VOYAGE, tx, Answer(text="Ahoy!"), overheard=True)
    say(VOYAGE, tx, Answer(text="Ahoy!"))
    assert VOYAGE.progress(tx).draft.ship == "Ahoy!"


def test_conferring_lasts_until_we_are_answered():
    tx = at_the_ship()
    say(VOYAGE, tx, Confer())
    with pytest.raises(NotAnAnswer):
        say(VOYAGE, tx, Answer(text="Tern"), overheard=True)
    say(VOYAGE, tx, Answer(text="Tern"))
    say(VOYAGE, tx, Answer(text="cook"), overheard=True)
    assert VOYAGE.progress(tx).draft.players[0].job == "cook"


def test_help_and_where_put_the_question_again():
    tx = at_the_ship()
    say(VOYAGE, tx, Help())
    assert said(tx) == "Any name will do. What's the ship called?"
    say(VOYAGE, tx, Where())
    assert said(tx) == "We're setting up. What's the ship called?"


def test_asking_about_the_options_gets_help():
    engine = replace(VOYAGE, questions=[replace(SHIP, has_options=True)])
    tx = at_the_ship(engine)
    say(engine, tx, Answer(text="What are the choices?"))
    assert said(tx) == "Any name will do. What's the ship called?"


def test_topics_are_asked_for_and_can_be_added_at_any_question():
    tx = opened(VOYAGE, Voyage())
    say(VOYAGE, tx, Answer(text="Spiders."))
    say(VOYAGE, tx, Avoid(text="wasps"))
    assert (VOYAGE.progress(tx).draft.avoid, VOYAGE.pending(VOYAGE.progress(tx)).question) == (
        ("spiders", "wasps"),
        "players",
    )


def test_a_spelling_mends_the_name_that_it_is_most_like():
    tx = at_the_ship()
    say(VOYAGE, tx, Spell(text="A, N, N, A"))
    assert (said(tx), VOYAGE.progress(tx).people) == ("Anna. Got it. What's the ship called?", ["Anna", "Ben"])
    say(VOYAGE, tx, Spell(text="Z, O, E", who="Ben"))
    assert VOYAGE.progress(tx).people == ["Anna", "Zoe"]


def test_an_answer_that_a_table_file_could_not_hold_is_refused():
    tx = at_the_ship()
    with pytest.raises(Refused, match=r"400 characters\. Try another"):
        say(VOYAGE, tx, Answer(text="a" * 401))
    assert VOYAGE.progress(tx).draft.ship is None


@pytest.mark.parametrize(
    ("text", "found"), [("oh, the quick one", "fast"), ("quick or slow", ""), ("not the quick one", ""), ("hm", "")]
)
def test_a_keyword_settles_a_choice_only_if_it_is_alone(text, found):
    assert Given("pace", text=text).keyword({"fast": ["quick"], "slow": ["slow"]}) == found


def test_a_game_with_no_forms_of_its_own_is_asked_the_rest_once_the_lobby_starts_it():
    tx = opened(VOYAGE, Voyage())
    say(VOYAGE, tx, VOYAGE.seating(tx, "ben"))
    assert VOYAGE.lobby(tx) == [("Ben", True, "", False)]
    say(VOYAGE, tx, FillIn(answers={"avoid": "wasps, clowns"}))
    assert tx.question.text == "What's the ship called?"
    assert VOYAGE.progress(tx).draft == Voyage(avoid=("wasps", "clowns"), players=(Sailor(name="Ben"),))
