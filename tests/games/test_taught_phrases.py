"""Each phrase that help or coaching quotes is said at its moment, by voice and exactly as it is quoted."""

import re
from functools import cache

import pytest

from agent.games.decade import intents as decade
from agent.games.registry import GAMES
from agent.storage.entries import Heard
from prompts import script
from tests.dialogue.moments import at, resumed
from tests.games.decade.party import KISSES, Party, newcomers
from tests.games.hearts.test_questions import between_duels
from tests.playing import Game

pytestmark = pytest.mark.thorough

FILES = {"decade": ("decade/lines", "decade/practice"), "hearts": ("hearts/lines", "hearts/tournament")}
# A command line, a fact, a mark, and a phrase that needs the judge, whose own tests say it.
LEFT_OUT = {"practice_over", "confirm_strike", "suggestions_asked", "coach_floor_typed"}
TYPED = {"coach_safety_typed"}
VALUES = {
    "decade": {"example": "Iris", "emotion": "Envy", "card": "Envy", "npc": "Joey", "give": "Envy", "take": "Love"}
    | {"name": "Mark", "number": 2},
    "hearts": {"name": "Kai", "special": "Shadow Game", "other": "Baron Vex", "move": "Shadow Game"},
}
# What the line goes on to ask for, outside its quotation marks.
ENDINGS = {
    "Facilitator, fact about Iris": ": she keeps bees",
    "Facilitator, my outline": ": a failed sculptor",
    "I pick up": " four cards",
    "Facilitator, update": " Iris: she keeps bees",
    "Facilitator, we part because": " the lighthouse is sold",
    "Facilitator, start the party with": " Mark",
    "number 2 is": " Mark",
    "change two to": " she keeps bees",
    "change one to": " she keeps bees",
    "Facilitator, you play": " the bartender",
    "Facilitator, pay with cards": " one",
    "Facilitator, one point": ": I get my show back",
    "the catch is": " he hates it",
}
OVERHEARD = ("Mark: Dot, I hear you bought a racehorse.", "Mark: Caspar, I hear you moved to Spain.")
RESOLVED = ("Mark: Facilitator, two points: I get my show back.",)


def last_year():
    party = Party()
    for _ in range(9):
        party.through_an_empty_year()
    return party


def virtual():
    return Party(cards="virtual").started()


def with_drive(*lines):
    return at("carnival").hear(*(f"Facilitator, set {name}'s Drive to 3." for name in ("Mira", "Kai")), *lines)


def called():
    game = at("carnival").hear("Facilitator, call the duel.")
    assert game.view.duel.announced == "Mira"
    return game


def losing():
    game = Game(duels=[{"between": ["Mira", "Baron Vex"], "winner": "Baron Vex", "control": "Mira"}])
    return game.hear("Facilitator, call the duel.")


def practice_over():
    return Game().hear("Facilitator, call the duel.", "Mira: Finishing move.", "Mira: Six and six.", "Mira: Done.")


def epilogue():
    game = at("carnival")
    for _ in game.session.state.fate.plan * 2:
        if game.view.phase == "over":
            break
        game.hear("Facilitator, next duel.", "Facilitator, call the duel.")
        winner = game.view.duel.announced
        game.hear("Facilitator, end the duel.", f"{winner}: Finishing move.", "Six and six.")
    return game


# For each moment: how to reach it, who speaks, and the lines that teach something then.
DECADE = {
    "arrival": (lambda: at("arrival"), "Mark", "coach_door coach_sheets_ready coach_later_years coach_stopping"),
    "collusion": (lambda: newcomers(method="collusion"), "Mark", "coach_collusion"),
    "chatting": (lambda: newcomers(method="clock"), "Jane", "socialise"),
    "alone": (lambda: newcomers("Jane"), "Jane", "coach_solo_facts all_arrived_alone"),
    "arrived": (
        lambda: at("arrival").hear(*OVERHEARD, "We all pick up our cards."),
        "Jane",
        "all_arrived drafts_waiting clash_stands clash_resolution coach_consent resolution_clash",
    ),
    "drafts": (
        lambda: at("arrival").hear(*OVERHEARD, "Facilitator, what did you overhear?"),
        "Jane",
        "ask_drafts drafts_unplaced",
    ),
    "one draft": (lambda: at("arrival").hear(OVERHEARD[0], "Facilitator, what did you overhear?"), "Jane", "ask_draft"),
    "last year": (last_year, "Jane", "coach_reason thin_yourself"),
    "last Resolution": (
        lambda: (
            last_year()
            .hear("Jane: I pick up three cards.", "Jane: Facilitator, start the party with Jane.", "Jane: Yes.")
            .hear("Jane: Facilitator, skip to midnight.", *KISSES, "Facilitator, time for resolutions.")
        ),
        "Jane",
        "farewell",
    ),
    "virtual": (
        virtual,
        "Mark",
        "coach_hand look coach_look hand_stays_aloud not_held_laptop cards_already_virtual",
    ),
    "paid": (
        lambda: virtual().hear("Mark: Challenge Iris, one card.", "Iris: I yield."),
        "Mark",
        "coach_pay",
    ),
    "party": (lambda: at("party"), "Mark", "coach_stake coach_stake_alone cannot_read_real_cards"),
    "host": (lambda: at("party"), "Jane", "lesson.done"),
    "staked": (lambda: at("staked"), "Mark", "coach_invite coach_solo_scene ready can_act"),
    "invited": (lambda: at("invited"), "Iris", ""),
    "scene": (
        lambda: at("scene").hear("Iris: You left us all to drown."),
        "Mark",
        "coach_scene coach_under_way explain.challenges lesson.challenge lesson.finish",
    ),
    "watching": (lambda: at("scene"), "Linda", "coach_npcs coach_npc_refusal"),
    "challenged": (lambda: at("challenged"), "Iris", "challenge_unbeatable"),
    "claims": (lambda: at("claims"), "Mark", "coach_claim"),
    "claimed": (
        lambda: at("claims").hear("Mark: I claim Envy."),
        "Jane",
        "coach_agree_two lesson.judge",
    ),
    "objected": (lambda: at("claims").hear("Mark: I claim Envy.", "Linda: I object."), "Jane", "coach_agree"),
    "midnight": (lambda: at("midnight").hear("Iris: I kiss nobody.", "Mark: I kiss Iris."), "Iris", "kiss_if_willing"),
    "to kiss": (lambda: at("midnight"), "Jane", ""),
    "kissed": (lambda: Party().at_midnight().hear(*KISSES), "Mark", "coach_swap then_resolutions"),
    "resolutions": (lambda: Party().at_resolutions(), "Mark", "coach_resolution"),
    "resolved": (lambda: Party().at_resolutions().hear(*RESOLVED), "Jane", "coach_pledge any_pledges"),
    "opposed": (
        lambda: Party().at_resolutions().hear(*RESOLVED, "Jane: I pledge two cards.", "Facilitator, settle it."),
        "Jane",
        "catch_owed",
    ),
    "no points": (
        lambda: at("kissed").hear("Facilitator, time for resolutions."),
        "Jane",
        "all_resolved practice_resolved",
    ),
    "vote": (
        lambda: at("party").mean("Jane", decade.CallVote(text="the rules")),
        "Jane",
        "motion_remove motion_depose motion_dispute motion_npc",
    ),
}
HEARTS = {
    "duel": (
        lambda: at("duel").hear("Facilitator, set Mira's Drive to 2."),
        "Mira",
        "coach_safety coach_safety_typed coach_narrate coach_pass coach_narrate_pair coach_narrate_explained "
        "coach_time_to_duel coach_exodia help.time_to_duel help.exodia help.narrate help.call_duel",
    ),
    "underdog": (with_drive, "Kai", "coach_trap help.trap_card help.special help_always risk_undo"),
    "watching": (
        lambda: at("carnival"),
        "Sol",
        "help.earth_to_joey help.worst help.another_failure help.your_plan",
    ),
    "rolling": (lambda: at("rolling"), "Mira", "help.dice"),
    "rolled": (lambda: with_drive("Mira: Time to duel with Skill.", "Mira: Three and four."), "Mira", "help.spend"),
    "speech": (lambda: with_drive("Kai: Shadow Game: win the duel."), "Kai", "coach_floor where_floor"),
    "called": (called, "Mira", "coach_finish last_responses finish_now help.finish"),
    "losing": (losing, "Mira", "npc_closing_in help.end_duel"),
    "new stats": (
        between_duels,
        "Mira",
        "coach_swap help.swap between_duels between_duels_again or_next_duel lull_between scene_ends help.next_duel "
        "help.scene",
    ),
    "new moves": (lambda: between_duels("My Heart Will Lead the Way"), "Mira", "coach_change help.change_move"),
    "over": (practice_over, "Mira", "no_rematch help.rematch the_end"),
    "epilogue": (epilogue, "Ana", "where_epilogue"),
}
MOMENTS = {"decade": DECADE, "hearts": HEARTS}


def quoted(text):
    return re.findall(r'"([^"]+)"', text)


@cache
def reached(name, moment):
    return MOMENTS[name][moment][0]()


def fault(game, speaker, phrase, *, typed=False):
    heard = Heard(speaker=speaker, text=phrase + ENDINGS.get(phrase, ""), source="keyboard" if typed else "microphone")
    entry = resumed(game).session.hear(heard).entry
    guessed = any(line.key.startswith("guess/") for line in entry.said if line.key)
    return (phrase, [line.text for line in entry.said]) if guessed or entry.outcome in ("talk", "refused") else None


@pytest.mark.parametrize("name", MOMENTS)
def test_every_line_that_quotes_a_phrase_has_its_moment(name):
    teaching = {key for key, ways in script(*FILES[name]).items() if any(map(quoted, ways))} - LEFT_OUT
    if name == "hearts":  # Decade's help is quoted as it is said.
        teaching |= {key for key, ways in GAMES[name].script.items() if key.startswith("help.") and quoted(ways[0])}
    assert teaching == {key for _, _, keys in MOMENTS[name].values() for key in keys.split()}


@pytest.mark.parametrize(("name", "moment"), [(name, moment) for name in MOMENTS for moment in MOMENTS[name]])
def test_what_is_taught_works_as_taught(name, moment):
    game, (_, speaker, keys) = reached(name, moment), MOMENTS[name][moment]
    faults = [
        fault(game, speaker, phrase.format_map(VALUES[name]), typed=key in TYPED)
        for key in keys.split()
        for phrase in {phrase for way in GAMES[name].script[key] for phrase in quoted(way)}
    ]
    helped = resumed(game).hear(f"{speaker}: Facilitator, what can I do?").reply.entry.said
    offered = [line.text for line in helped if (line.key or "").partition("/")[0] in ("can", "help")]
    faults += [fault(game, speaker, phrase) for text in offered for phrase in quoted(text)]
    assert faults
    assert not list(filter(None, faults))
