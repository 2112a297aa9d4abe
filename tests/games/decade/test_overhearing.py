"""Facts and names from the talk, through the game. The plainest wordings need no model, so most of these use those."""

import asyncio
from itertools import product

import numpy as np
import pytest

import prompts
from agent.games.decade.facts import ModelNotes, load_reader, overheard, subjects
from agent.language import classifier
from agent.language.examples import digest
from agent.llm.backend import choose_backend
from agent.llm.language_model import LanguageModel
from agent.models.store import prepare
from tests.games.decade.party import Party, newcomers

REVIEW = "Facilitator, what did you overhear?"


@pytest.fixture(scope="module")
def reader():
    return load_reader(prepare("minilm-weights"))


def drafts(party):
    party.hear(REVIEW)
    question = party.session.history.question
    return [tuple(each) for each in question.slots["batch"]] if question else []


def after_the_scene(party):
    return drafts(party.hear("Mark: End scene."))


def test_the_reader_is_tuned_on_the_examples_as_they_are():
    with np.load(f"{prompts.__path__[0]}/decade/overheard/reader.npz") as weights:
        assert str(weights["digest"]) == digest("facts"), "Run python -m benchmarks.fact_tuning"


def test_the_drafts_are_sorted_by_the_examples_as_they_are():
    fitted = classifier.fitted("decade/drafts")[1]
    assert fitted["digest"] == classifier.digest("decade/drafts"), "Run python -m benchmarks.fitting decade/drafts"


def test_a_name_is_asked_about_if_its_likeliest_bearer_has_only_greeted_others():
    party = newcomers().hear("Jane: Otto! You sold the farm.", "Mark: Bea! You owe rent.", "Raoul: Cy! You lied.")
    assert party.hear(REVIEW).said.startswith("Who plays")


def test_everyone_who_joins_in_a_greeting_is_speaking_to_the_same_guest():
    party = newcomers().hear("Jane: Otto! You sold the farm.", "Raoul: Don't remind me.", "Mark: You owe me rent.")
    party.hear("Linda: You moved to Hull.")
    assert drafts(party) == [
        ("Raoul", fact) for fact in ("is called Otto", "sold the farm", "owes Mark rent", "moved to Hull")
    ]


def test_the_next_to_greet_somebody_is_not_taken_for_the_last_who_was_greeted():
    party = newcomers().hear("Jane: Otto! You sold the farm.", "Mark: Bea! You owe Jane rent.", REVIEW)
    assert party.said == "Who plays Otto?"
    assert party.hear("Linda.").said == "Linda is Otto. Who plays Bea?"
    assert "1: Otto sold the farm. 2: Bea owes Jane rent." in party.hear("Raoul: That's me.").said
    assert party.hear("Yes.").player("Linda")["facts"] == ["is called Otto", "sold the farm"]


@pytest.mark.parametrize("answer", ["No.", "Nobody."])
def test_a_name_that_is_nobodys_is_asked_about_once_and_its_facts_go_nowhere(answer):
    party = newcomers().hear("Jane: Joey! You sold the farm.", REVIEW, answer)
    assert "haven't" in party.said
    assert drafts(party) == []


def test_a_second_name_for_somebody_is_a_nickname():
    party = newcomers().hear("Jane: Otto! You sold the farm.", "Jane: Bunny! You moved to Hull.", REVIEW, "Mark.")
    assert party.hear("Mark.").said.startswith("Then Bunny is Otto. 1: Otto sold the farm. 2: Otto moved to Hull.")


def test_a_tie_between_two_guests_goes_on_both_sheets():
    party = Party().in_scene().hear("Mark: You married me.", "Iris: You owe me rent.")
    assert after_the_scene(party) == [
        ("Mark", "Mary Lou married Lionel"),
        ("Mark", "owes Mary Lou rent"),
        ("Iris", "married Lionel"),
    ]


def test_the_chain_gives_the_chances_that_trying_every_way_would():
    about, stays = [{"a": 1.0, "b": 0.0}, {"a": -0.5, "b": 0.2, "c": 0.0}, {"b": 2.0, "c": 1.0}], [0.0, 1.5, -0.7]
    ways = {
        way: np.exp(sum(about[at][who] + stays[at] * (at > 0 and who == way[at - 1]) for at, who in enumerate(way)))
        for way in product(*about)
    }
    total, smoothed = sum(ways.values()), subjects.smoothed(about, stays)
    assert smoothed.total == pytest.approx(np.log(total))
    assert smoothed.about[1]["b"] == pytest.approx(sum(odds for way, odds in ways.items() if way[1] == "b") / total)
    assert smoothed.stays[2] == pytest.approx(sum(odds for way, odds in ways.items() if way[1] == way[2]) / total)


def test_a_name_that_was_dropped_is_not_taken_later():
    party = newcomers().hear("Jane: Otto! You sold the farm.", "Raoul: Sadly.", REVIEW, "No.")
    assert not party.hear("Raoul: I pick up four cards.").player("Raoul")["character"]


def test_picking_up_cards_takes_a_name_that_was_answered_to():
    party = newcomers().hear("Jane: Otto! You sold the farm.", "Raoul: Don't remind me.", "Mark: You owe me rent.")
    party.hear("Linda: You moved to Hull.", "Raoul: I pick up four cards.")
    assert "Raoul is Otto." in party.said
    assert drafts(party) == [("Raoul", fact) for fact in ("sold the farm", "owes Mark rent", "moved to Hull")]


def test_with_one_microphone_whoever_picks_up_is_asked_if_the_name_was_theirs():
    party = newcomers().hear("Otto! You sold the farm.", "You moved to Hull.", "Raoul picks up four cards.")
    assert party.said.endswith("Raoul, are you Otto?")
    assert party.hear("No.").said == "Who plays Otto?"
    assert party.hear("Mark.").player("Mark")["character"] == "Otto"
    assert drafts(party) == [("Mark", "sold the farm"), ("Mark", "moved to Hull")]


def test_a_fact_that_could_be_anyones_is_left_out_unless_the_table_places_it():
    party = Party().in_scene().hear("You sold the farm.", "You moved to Lisbon.", "Mark: End scene.", REVIEW)
    assert "1: someone sold the farm" in party.said
    assert "I couldn't tell whose 1 and 2 are" in party.said
    assert "Mary Lou moved to Lisbon" in party.hear("Number two is Iris.").said
    assert party.hear("Yes.").said == "1 fact written down."
    assert party.player("Iris")["facts"][-1] == "moved to Lisbon"


def test_what_is_said_to_an_npc_is_on_no_sheet():
    party = Party().in_scene().hear("Jane: Facilitator, I play Joey.", "Mark: Joey, you stole my van.")
    assert after_the_scene(party.hear("Jane: So what?", "Mark: You owe me rent.", "Jane: Sue me.")) == []


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize(("answer", "stands"), [("Mark: I yield.", False), ("Mark: I counter with two.", True)])
def test_nothing_that_lost_a_challenge_is_offered(named, answer, stands):
    party = Party().in_scene().hear("Mark: " * named + "Mary Lou, you stole the takings.", "Iris: " * named + "What?")
    party.hear("Iris: Challenge Mark, one card.", answer)
    assert after_the_scene(party) == [("Iris", "stole the takings")] * stands


def test_a_challenge_costs_only_the_turn_that_it_was_against_and_its_repeats():
    party = Party().in_scene().hear("Mark: You sold the farm.", "Iris: I did.", "Mark: You stole the takings.")
    party.hear("Iris: Challenge, one card.", "Mark: I yield.", "Mark: You stole the takings.")
    assert after_the_scene(party) == [("Iris", "sold the farm")]


def test_what_a_losing_challenger_said_in_return_is_not_offered():
    party = Party().in_scene().hear("Mark: You stole the takings.", "Iris: You stole the takings yourself.")
    party.hear("Iris: Challenge, one card.", "Mark: I counter with two.")
    assert after_the_scene(party) == [("Iris", "stole the takings")]


@pytest.mark.parametrize("taking_back", ["Facilitator, undo.", "Jane: Facilitator, void that challenge."])
def test_a_challenge_that_is_taken_back_costs_nothing(taking_back):
    party = Party().in_scene().hear("Mark: You stole the takings.", "Iris: Challenge, one card.", "Mark: I yield.")
    party.hear(taking_back, *["Facilitator, undo."] * ("undo" in taking_back))
    assert after_the_scene(party) == [("Iris", "stole the takings")]


def test_a_written_fact_that_may_not_be_what_lost_a_challenge_is_offered_for_striking():
    party = Party().in_scene().hear("Mark: Facilitator, fact about Iris: she stole the takings.")
    party.hear("Mark: You sold the farm.")
    assert "Shall I strike that?" in party.hear("Iris: Challenge Mark, one card.", "Mark: I yield.").said
    assert "stole the takings" not in party.hear("Iris: Yes.").player("Iris")["facts"]


def a_year_after(resolution):
    party = Party().at_resolutions().hear(f"Mark: Facilitator, two points: {resolution}")
    return party.hear("Iris: Facilitator, two points: I sleep well.", "Facilitator, next year.")


def test_D12_a_fact_against_a_resolution_is_pointed_out_however_it_comes():
    dictated = "Jane: Facilitator, fact about Mark: Still lives in London and never moved to Paris."
    assert "a Resolution says that Lionel moves to Paris" in a_year_after("I move to Paris.").hear(dictated).said
    party = a_year_after("I move to Paris.").hear(
        "Jane: Lionel, you still live in London.", "Mark: I pick up four cards."
    )
    assert "I heard that Lionel still lives in London. But a Resolution says that Lionel moves to Paris" in party.said
    assert "goes against a Resolution" in party.hear(REVIEW).said


@pytest.mark.parametrize(
    ("catch", "said"),
    [
        ("he moves out, but only next door", "Lionel moves out of his mum's, but only next door"),
        ("only next door", "Lionel moves out of his mum's, but only next door"),
        ("he moves out into a tent", "Lionel moves out of his mum's, but into a tent"),
        ("it happens, but he goes broke", "Lionel moves out of his mum's, but he goes broke"),
        ("he is free but lonely", "Lionel moves out of his mum's. The catch: he is free but lonely"),
        ("his mum comes too", "Lionel moves out of his mum's, but his mum comes too"),
    ],
)
def test_a_resolution_and_its_downside_are_read_as_one(catch, said):
    party = Party().at_resolutions().hear("Mark: Facilitator, two points: Lionel moves out of his mum's.")
    party.hear("Jane: I pledge two cards.", f"Jane: Facilitator, the catch is {catch}.")
    assert f"{said}." in party.hear("Iris: Facilitator, two points: I sleep well.", "Facilitator, next year.").said
    assert party.hear("Facilitator, read Mark's sheet.").said.count("moves out") == 1


def test_forgetting_a_line_reaches_a_draft_that_was_reworded():
    party = Party().hear("Jane: Raoul, you stole my zorblax.", f"Mark: {REVIEW}", "Mark: Yes.")
    assert party.player("Raoul")["facts"][-1] == "stole Bridie's zorblax"
    assert "zorblax" not in str(party.hear("Jane: Facilitator, forget that.").session.history.entries)


def read_by(server, party, model):
    async def work():
        llm = LanguageModel(choose_backend(server.url, model))
        await llm.start()
        party.session.adjust(profile=llm.profile)
        for each in party.session.game.background_work(party.session.transaction()):
            await each.work(llm)
        await llm.close()

    party.session.adjust(models=party.session.setting.models or {"fact_notes": ModelNotes()})
    asyncio.run(work())
    return party


def found(*facts):
    facts = [*facts, *[("nobody", "")] * 3][:3]
    return {
        f"{key}_{at}": it for at, each in enumerate(facts, 1) for key, it in zip(("player", "fact"), each, strict=True)
    }


HINTED = "Mark: That triptych of yours, hanging in the Louvre of all places."


def test_a_capable_model_adds_only_what_the_line_bears_out(server):
    server.queue_structured(found(("Iris", "has a triptych hanging in the Louvre"), ("Iris", "robbed the Louvre")))
    party = read_by(server, Party().in_scene().hear(HINTED), "large-70b")
    assert after_the_scene(party) == [("Iris", "has a triptych hanging in the Louvre")]
    assert "Louvre" not in str(party.player("Iris")["facts"])


@pytest.mark.parametrize(
    "lines", [("Iris: X-card.", "Iris: Facilitator, resume."), ("Iris: Challenge, one card.", "Mark: I yield.")]
)
def test_what_a_model_found_goes_with_its_line(server, lines):
    server.queue_structured(found(("Iris", "has a triptych hanging in the Louvre")))
    assert after_the_scene(read_by(server, Party().in_scene().hear(HINTED), "large-70b").hear(*lines)) == []


def test_a_small_model_is_not_asked(server):
    party = read_by(server, Party().in_scene().hear(HINTED, "Mark: You sold the farm."), "small-1b")
    assert not any("Louvre" in str(request) for request in server.requests)
    assert after_the_scene(party) == [("Iris", "sold the farm")]


def test_a_model_that_fails_leaves_the_readers_drafts(server):
    server.default_structured = "No."
    party = read_by(server, Party().in_scene().hear("Mark: You sold the farm."), "large-70b")
    assert after_the_scene(party) == [("Iris", "sold the farm")]


@pytest.mark.real
@pytest.mark.parametrize(
    ("line", "facts"),
    [
        ("Otto! So you flew in from Lisbon? I thought you were ill.", ["is called Otto", "flew in from Lisbon"]),
        ("hey felix how are your twins", ["is called Felix", "has twins"]),
        ("Are you still teaching pottery?", ["is still teaching pottery"]),
        ("Why did you quit the band?", ["quit the band"]),
        ("I hear you sold your boat and moved to Lisbon.", ["sold their boat", "moved to Lisbon"]),
        ("Your mother is a judge.", ["their mother is a judge"]),
        ("Congratulations on winning the lottery!", ["won the lottery"]),
        ("If you owned a boat, we could leave.", []),
        ("You're a terrible dancer.", []),
        ("You look great! You made it, you know.", []),
        ("I pour myself a drink.", []),
    ],
)
def test_the_reader_finds_what_lasts(reader, line, facts):
    assert overheard(line, {}, reader).remarks == [("?", fact) for fact in facts]


@pytest.mark.real
def test_facts_in_the_third_person_go_to_whoever_is_at_the_door(reader):
    party = newcomers()
    party.session.adjust(models={"fact_reader": reader})
    party.hear("Jane: Raoul, you're up.", "Raoul: Knock knock.", "Jane: Otto! Come in.")
    party.hear("Mark: He's a dentist now, Linda.", "Linda: And his wife left him.", "Raoul: Don't remind me.")
    found = drafts(party)
    assert found[:2] == [("Raoul", "is called Otto"), ("Raoul", "is a dentist")]
    assert [(player, "wife left" in fact) for player, fact in found[2:]] == [("Raoul", True)]


@pytest.mark.real
def test_an_answer_completes_a_question(reader):
    party = Party().in_scene()
    party.session.adjust(models={"fact_reader": reader})
    party.hear(
        "Mark: How's the bakery?", "Iris: I sold it.", "Iris: Did you ever finish the novel?", "Mark: Yes, I did."
    )
    party.hear("Mark: Do you have any children?", "Iris: No, never.")
    assert after_the_scene(party) == [("Mark", "finished the novel"), ("Iris", "sold the bakery")]


@pytest.mark.real
@pytest.mark.parametrize(
    "line", ["Her name is Denise and she's lovely.", "And look who it is, Rafe, the big rock star."]
)
def test_a_name_in_a_greeting_is_not_the_speakers(with_readers, line):
    assert not newcomers().hear(f"Mark: {line}").player("Mark")["character"]
