"""Who is who, what is worth retelling, and corrections that reach a sheet."""

import pytest

from agent.games.decade import wording
from agent.games.decade.story import story_of
from agent.games.shared.story.intents import LookUp
from agent.language.reported_speech import tidied
from tests.fake_reader import reads
from tests.games.decade.party import Party, newcomers
from tests.games.shared.test_story import CLAIMS, NEW_YEAR, asked, played
from tests.playing import Game
from tests.session.safety.lasting import RESUME, on_disk, restarted

CONFESSION = "Iris: It's about the wreck. I went below for a drink. It was me, I sank the ship."
BLACKMAIL = "Mark: I won't tell a soul, but you'll give me your show, or I go to the papers."
BARMAN = "Mark: Facilitator, you play Marco, the barman. He's never got over Dot."
PIPE = "you've got one thing wrong, Dot smokes a cigar, not a pipe"


def facts(party, name):
    return [fact.text for fact in party.view.players[name].facts]


@pytest.mark.parametrize(
    "question",
    ["what's the story so far?", "what happened so far?", "give us a recap", "recap the story so far"],
)
def test_the_usual_ways_to_ask_for_the_story_are_phrases(question):
    assert "van" in asked(played(), question)
    duel = Game("carnival").hear("Ana: I summon Waffle Wyrm.", "Ben: I stole this deck from my father.")
    assert "stole this deck" in asked(duel, question, by="Ana")


def test_a_question_that_only_sounds_like_a_phrase_goes_by_its_meaning():
    line = reads("what's the drama so far?", {"decade recap": 0.55, "decade premise": 0.44, "talk": 0.01})
    assert "van" in asked(played(), line)


def test_a_lead_in_is_not_a_question_of_its_own():
    assert asked(Party(), "remind me, who's Dot again?") == asked(Party(), "who is Dot?")


def test_an_npc_is_not_taken_for_a_guest_with_a_like_name():
    party = played(BARMAN)
    line = reads("and [who:Marco] would be?", {"decade sheet": 0.7, "look_up": 0.29, "talk": 0.01})
    assert "Lionel" not in asked(party, line)
    for question in ("who's Marco, again?", "what do we know about Marco?"):
        assert asked(party, question).startswith("Marco is the barman. He's never got over Dot.")
    party.hear(*CLAIMS)
    for name in ("Marco", "the bartender"):
        assert party.mean("Jane", LookUp(text=name)).said.startswith("Marco is the barman.")


def test_someone_who_was_only_spoken_of_is_not_taken_for_a_guest():
    assert asked(played("Mark: Lynda is my dentist."), "who was Lynda?") == "Lionel said Lynda is his dentist."


def test_a_passing_mention_does_not_follow_a_description():
    party = played(BARMAN, "Iris: Is Marco always this slow?")
    assert "slow" not in asked(party, "who was Marco?")


def test_at_the_door_what_was_overheard_says_who_someone_is():
    party = newcomers().hear("Jane: Mark, you live in Paris now.", "Mark: I do.")
    assert asked(party, "who is Mark?") == "It's not on the sheet yet, but I heard this: Mark lives in Paris."
    assert facts(party, "Mark") == []


def test_a_sheet_is_read_in_sentences():
    assert asked(Party(), "who is Lionel?").startswith(
        "Mark plays Lionel. Lionel had the breakfast show, reads the shipping forecast now and took the only "
        "lifejacket. He dyes his hair,"
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("opening a shop in Leeds", "Lionel opens a shop in Leeds"),
        ("remarry Joey", "Lionel remarries Joey"),
        ("finally sell the boat", "Lionel finally sells the boat"),
        ("being famous", "Lionel is famous"),
        ("fear of flying", "Lionel: fear of flying"),
    ],
)
def test_a_resolution_is_a_sentence(text, said):
    party = Party().at_resolutions().hear(f"Mark: Facilitator, one point: {text}.")
    assert wording.resolution(party.view, party.view.resolution) == said


def test_a_confession_outranks_the_rest_and_stands_alone():
    party = played("Mark: If this is about the mug, I've forgiven you.", CONFESSION, BLACKMAIL)
    story = story_of(party.session.transaction())
    assert [each.told for each in story.summary(story.parts[0], 1)] == ["Mary Lou said they sank the ship."]
    said = asked(party, "what happened between Lionel and Mary Lou?")
    assert ["sank" in said, "papers" in said, "mug" in said] == [True, True, False]


def test_every_scene_is_in_the_years_recap():
    secrets = ["I forged the will.", "I stole the mast.", "I faked my accent.", "I read your diary."]
    party = played(*(f"Mark: {each}" for each in secrets), CONFESSION, BLACKMAIL).hear(*CLAIMS)
    party.hear("Linda: I stake Envy.", "Linda: I invite Raoul.", "Raoul: I join.")
    party.hear("Linda: Facilitator, start the scene.", "Raoul: I got a new job in Leeds.", "Linda: End scene.")
    assert "Leeds" in party.hear("Linda: I discard Envy.", *NEW_YEAR).said


def test_talk_with_an_npc_is_not_between_two_guests():
    party = played(CONFESSION, BARMAN, "Mark: Barman, I stole Mary Lou's purse.", "Iris: Stan, did you see my show?")
    assert asked(party, "what happened between Lionel and Mary Lou?") == "Mary Lou said they sank the ship."


def test_only_an_answer_is_said_to_have_answered():
    party = played(
        BARMAN, "Mark: Where were you on the night of the wreck?", "Iris: Marco, I never stopped loving you."
    )
    told = [each.told for each in story_of(party.session.transaction()).everything if "loving" in each.words]
    assert told == ['Mary Lou told Marco, "I never stopped loving you."']


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("I've never told anyone this, but I stole it.", "I stole it."),
        ("Nobody else knows, but I have a son.", "I have a son."),
        ("Promise you won't tell, but the shop is bankrupt.", "The shop is bankrupt."),
        ("I have a confession: I read your diary.", "I read your diary."),
        ("Between you and me, I was sacked.", "I was sacked."),
        ("Don't tell Dot, but I sold the boat.", "I sold the boat."),
        ("I never told the police, but I told your wife.", None),
        ("If I don't tell you, but you find out, what then?", None),
        ("I said no, but I was lying.", None),
        ("I never said that, but I thought it.", None),
    ],
)
def test_a_lead_in_is_dropped_if_it_tells_nothing(said, kept):
    assert tidied(said, {})[0] == (kept or said)


@pytest.mark.parametrize(
    ("line", "pronoun"),
    [
        ("Jane: Facilitator, fact about Iris: she keeps bees.", "she"),
        ("Jane: Facilitator, fact about Iris: misses her mother.", "she"),
        ("Jane: Facilitator, fact about Iris: is a widow.", "she"),
        ("Mark: Poor Mary Lou, she's worn out.", "she"),
        ("Mark: Mary Lou, he's gone.", "they"),
        ("Jane: Facilitator, fact about Iris: hates Lionel and his dog.", "they"),
        ("Iris: I hid his letters.", "they"),
    ],
)
def test_a_character_has_the_pronoun_that_the_table_has_used(line, pronoun):
    party = played(line, "Iris: I sold the farm.")
    assert asked(party, "what's the deal with the farm?") == f"Mary Lou said {pronoun} sold the farm."


def test_an_overheard_fact_about_somebody_elses_things_gives_no_pronoun():
    party = played("Iris: I hid his letters.", "Jane: Facilitator, fact about Iris: hid his letters.")
    assert "Mary Lou" not in story_of(party.session.transaction()).pronouns


@pytest.mark.parametrize(("answer", "has", "lacks"), [("Yes.", "cigar", "pipe"), ("No.", "pipe", "cigar")])
def test_a_correction_to_a_sheet_is_put_to_the_table(answer, has, lacks, tmp_path):
    party = played(path=tmp_path / "game.sqlite").hear(*CLAIMS)
    assert asked(party, PIPE) == (
        'The sheet says that Dot smokes a pipe. Does the table agree to make that "Dot smokes a cigar"?'
    )
    restarted(party.hear(f"Linda: {answer}"))
    assert f"smokes a {has}" in facts(party, "Linda")
    assert has in asked(party, "who is Dot?")
    assert lacks not in party.said + asked(party, "what's the story so far?")


@pytest.mark.parametrize("line", ["Facilitator, undo.", "X-card."])
def test_a_change_to_a_sheet_can_be_taken_back(line, tmp_path):
    party = played(path=tmp_path / "game.sqlite").hear(*CLAIMS, f"Jane: Facilitator, {PIPE}", "Linda: Yes.", line)
    assert [each for each in facts(party, "Linda") if "smokes" in each] == ["smokes a pipe"]
    assert line != "X-card." or "cigar" not in on_disk(party.hear(RESUME))


def test_a_correction_reaches_both_a_scene_and_a_sheet():
    party = played("Mark: Dot smokes a pipe in the lamp room.").hear(*CLAIMS)
    assert asked(party, PIPE).startswith("Corrected.")
    party.hear("Linda: Yes.")
    assert "smokes a cigar" in facts(party, "Linda")
    assert "pipe" not in asked(party, "what's the deal with the lamp room?") + asked(party, "who is Dot?")


def test_a_sheet_can_be_corrected_before_any_scene():
    party = Party().hear("We all pick up our cards.", f"Jane: Facilitator, {PIPE}", "Linda: Yes.")
    assert "smokes a cigar" in facts(party, "Linda")


def test_a_binding_resolution_is_not_corrected():
    party = Party().at_resolutions().hear("Mark: Facilitator, one point: he moves to Paris.", "Facilitator, settle it.")
    said = asked(party, "correct the story: Lionel moves to Rome, not Paris")
    assert (said, party.outcome) == ("A Resolution says that Lionel moves to Paris, and that binds.", "refused")
