"""What is remembered of Scenes and Duels, with no model of any kind."""

import pytest

from agent.games.decade.story import story_of
from agent.games.hearts import story as hearts
from agent.games.shared.story import memories
from agent.games.shared.story.intents import Between, Retell
from agent.games.shared.story.weights import EXAMPLES
from agent.language.classifier import digest, fitted
from agent.storage.entries import Heard
from tests.fake_reader import reads
from tests.games.decade.party import KISSES, Party
from tests.playing import Game
from tests.session.safety.lasting import RESUME, on_disk, restarted
from tests.ui.keepsake.shelf import WIN, book

VAN = "Mark: Look, Mary Lou, I've been living in my van since March."
SONG = "Mark: You stole my song and sold it."
AMP = "Iris: I pick up the amp and smash it against the wall."
SISTER = "Mark: Maureen is my sister."
SCENE = ("Iris: How have you been?", VAN, "Linda: I burned the logbook.", SONG, "Iris: Whose turn is it?", AMP, SISTER)
CLAIMS = ("Mark: End scene.", "Mark: I discard Envy and Fear.", "Iris: I discard Anger and Love.")
NEW_YEAR = ("Jane: Facilitator, skip to midnight.", *KISSES, "Facilitator, next year.")
UNKNOWN = "I remember nothing about that, so it's for the table to say."


def played(*lines, **changes):
    return Party(**changes).in_scene().hear(*lines or SCENE)


def asked(game, question, by="Jane"):
    return game.hear(f"{by}: Facilitator, {question}").said


def test_the_weights_were_fitted_to_these_examples():
    assert fitted(EXAMPLES)[1]["digest"] == digest(EXAMPLES), f"Run python -m benchmarks.fitting {EXAMPLES}"


def test_a_scene_is_summed_up_when_asked_without_small_talk_or_onlookers():
    party = played()
    assert "van" not in party.hear(CLAIMS[0]).said
    assert asked(party, "what happened last scene?") == (
        "In Lionel and Mary Lou's Scene: Lionel said he's been living in his van since March. "
        'Lionel told Mary Lou, "You stole my song and sold it." '
        "Mary Lou picks up the amp and smashes it against the wall. Lionel said Maureen is his sister."
    )


@pytest.mark.parametrize(
    ("question", "has", "lacks"),
    [
        ("who was Maureen?", "Maureen is his sister", "van"),
        ("who was Moreen?", "Maureen is his sister", "van"),
        ("what's the deal with the amp?", "smashes it", "song"),
        ("what's the deal with the red amp?", "smashes it", "song"),
        ("what's the deal with the wall safe?", UNKNOWN, "amp"),
        ("who was Zebedee?", UNKNOWN, "Maureen"),
        ("what happened between me and Mary Lou?", "You stole my song", "logbook"),
        ("what happened between me and Dot?", "nothing between them", "song"),
        ("sum up the story", "van", "Kept"),
        ("sum up the third scene", "no such part", "van"),
    ],
)
def test_questions_are_answered_from_what_was_said(question, has, lacks):
    said = asked(played().hear(*CLAIMS), question, by="Mark")
    assert has in said
    assert lacks not in said


def test_a_sentence_brings_the_one_that_it_leans_on():
    party = played("Iris: Who is Maureen?", "Mark: She's my landlady.")
    assert """Lionel answered, "She's my landlady.\"""" in asked(party, "who was Maureen?")


def test_an_unknown_voice_is_quoted_and_never_named():
    party = Party().in_scene()
    party.session.hear(Heard(text="I sold the farm last spring."))
    assert asked(party, "what's the deal with the farm?") == 'Someone said, "I sold the farm last spring."'


def test_a_joke_that_is_taken_back_is_not_remembered():
    party = played("Mark: I robbed a bank.", "Mark: Just kidding.")
    assert asked(party, "what's the deal with the bank?") == UNKNOWN


def test_next_years_recap_and_the_keepsake_tell_the_story():
    party = played().hear(*CLAIMS, *NEW_YEAR)
    printed = " ".join(note.text for part in book(party).chapters[0].parts for note in part.notes)
    for told in (party.said, printed, asked(party, "what happened last year?")):
        assert [thing for thing in ("van", "song", "amp") if thing not in told] == []
    assert asked(party, "what's the deal with the amp?").startswith("In 1968: Mary Lou")
    assert [each.name for each in book(party).extras] == ["Maureen"]


@pytest.mark.parametrize(
    ("then", "song", "denial"),
    [
        ((), False, True),
        (("Mark: I yield.",), False, True),
        (("Mark: I counter with two.",), True, False),
        (("Mark: I yield.", "Facilitator, undo.", "Facilitator, undo."), True, True),
        (("Mark: I yield.", "Jane: Facilitator, void the challenge."), True, True),
    ],
)
def test_whatever_lost_a_challenge_is_not_remembered(then, song, denial):
    lines = (VAN, "Iris: Oh dear.", SONG, "Mark: How could you?", "Iris: I bought the tune from a sailor.")
    party = played(*lines, "Iris: Challenge, one card.", *then)
    kept = " ".join(each.words for each in story_of(party.session.transaction()).everything)
    assert ("stole my song" in kept, "sailor" in kept, "van" in kept) == (song, denial, True)


@pytest.mark.parametrize(
    ("correction", "reply", "about", "has", "lacks"),
    [
        ("it was me who smashed the amp", "Corrected. It was Lionel who smashed the amp.", "the amp", "Lionel", "Mary"),
        ("Maureen is my aunt, not my sister", "Corrected. Maureen is Lionel's aunt.", "Maureen", "aunt", "sister"),
        ("it was April, not March", "Corrected. Lionel said he's been living", "the van", "since April", "March"),
        ("Mary Lou kept the piano", "Added. Mary Lou kept the piano.", "the piano", "kept", "nothing"),
    ],
)
def test_a_correction_holds_until_it_is_undone(correction, reply, about, has, lacks, tmp_path):
    party, question = played(path=tmp_path / "game.sqlite").hear(*CLAIMS), f"what's the deal with {about}?"
    before = asked(party, question)
    assert asked(party, f"correct the story: {correction}", by="Mark").startswith(reply)
    after = asked(restarted(party), question)
    assert has in after
    assert lacks not in after
    assert asked(party.hear("Facilitator, undo."), question) == before


@pytest.mark.parametrize(("answer", "stands"), [("Mary Lou only kicked a chair.", False), ("Never mind.", True)])
def test_a_bare_denial_is_asked_about(answer, stands):
    party = played().hear(*CLAIMS, "Jane: Facilitator, what's the deal with the amp?")
    assert asked(party, "that's not what happened.") == "What did happen?"
    party.hear(f"Jane: {answer}")
    assert party.session.history.question is None
    assert ("smashes" in asked(party, "what's the deal with the amp?")) == stands


def test_without_the_address_word_only_what_we_just_said_is_corrected():
    party = played().hear(*CLAIMS)
    line = reads("No, [text:it was Dot who smashed the amp].", {"retell": 0.99, "talk": 0.01})
    assert party.hear(f"Mark: {line}").outcome == "talk"
    party.hear("Jane: Facilitator, what's the deal with the amp?", f"Mark: {line}")
    assert party.said == "Corrected. It was Dot who smashed the amp."


def test_an_overheard_question_about_something_else_is_left_alone():
    line = reads("What happened to [text:the crisps]?", {"look_up": 0.99, "talk": 0.01})
    assert played().hear(*CLAIMS, f"Mark: {line}").said == ""


@pytest.mark.parametrize("request_", ["X-card.", "Mark: Forget that."])
def test_what_is_struck_goes_from_every_retelling(request_, tmp_path):
    party = played("Mark: I am broke.", path=tmp_path / "game.sqlite")
    assert "he is broke" in asked(party, "what's the deal with being broke?")
    party.hear(request_, RESUME)
    assert "is broke" not in on_disk(party)
    assert asked(party, "what's the deal with being broke?") == UNKNOWN


def test_a_topic_that_is_ruled_out_later_is_not_retold():
    party = played().hear(*CLAIMS, "Jane: Facilitator, avoid vans.", *NEW_YEAR)
    assert "song" in party.said
    assert "van" not in party.said + " ".join(story_of(party.session.transaction()).summaries())


def test_prompts_get_summaries():
    story = story_of(played().hear(*CLAIMS).session.transaction())
    assert [each.partition(":")[0] for each in story.summaries()] == ["In Lionel and Mary Lou's Scene"]


def test_a_scene_that_has_ended_is_read_only_once(monkeypatch):
    party = played().hear(*CLAIMS, *["Jane: Nice one."] * 40, *NEW_YEAR)
    monkeypatch.setattr(memories, "weighed", None)
    party.hear("Jane: I pick up three cards.", "Facilitator, undo.")
    assert "van" in asked(party, "what happened last year?")


def test_a_duel_and_the_scene_after_it_are_remembered():
    game = Game("carnival").hear("Ana: I summon Waffle Wyrm.", "Ben: I stole this deck from my father.", *WIN)
    game.hear("Ana: Facilitator, done.", "Cyrus: I sold the aquarium last week.")
    duel = "In Mira's Duel with Kai: Kai said he stole this deck from his father. Mira beat Kai."
    assert asked(game, "what happened last duel?", by="Ana") == duel
    assert "Sol said they sold the aquarium" in asked(game, "sum up the last scene", by="Ana")
    assert "Mira beat Kai." in game.mean("Ben", Between(text="me and Mira")).said
    assert game.mean("Ben", Retell(text="Kai beat Mira")).outcome == "refused"
    assert "stole this deck" in asked(game, "what has happened so far?", by="Ana")
    assert hearts.story_of(game.session.transaction()).summaries() == [duel]
    assert [part.notes[0].text[:8] for part in book(game).chapters[0].parts[:2]] == ["Kai said", "Sol said"]


@pytest.mark.real
@pytest.mark.parametrize(
    ("line", "has"),
    [
        ("who's Maureen again?", "his sister"),
        ("remind me what became of that amp", "smashes"),
        ("why are Mary Lou and I on bad terms?", "stole my song"),
        ("what happened to the amplifier?", "You may mean this. Mary Lou picks up the amp"),
        ("what happened to the guitar?", UNKNOWN),
        ("what went on in that last scene?", "van"),
        ("no, it was Dot who smashed the amp", "Corrected. It was Dot who smashed the amp."),
        ("Maureen is my aunt, not my sister", "Corrected. Maureen is Lionel's aunt."),
    ],
)
def test_it_is_asked_and_corrected_in_the_players_own_words(line, has, with_readers):
    assert has in asked(played().hear(*CLAIMS), line, by="Mark")


@pytest.mark.real
@pytest.mark.usefixtures("with_meaning")
@pytest.mark.parametrize(
    "line", ["what happened to the goldfish?", "can we have a scene where Mira sneaks into the engine room?"]
)
def test_asking_about_the_story_is_no_x_card(line):
    game = Game("carnival").hear("Mira: I summon Waffle Wyrm.", f"Mira: Facilitator, {line}")
    assert game.session.history.listening == "on"
    assert any("Waffle Wyrm" in moment.text for moment in game.session.history.story)


def test_what_was_acted_before_the_scene_was_started_is_part_of_it():
    party = Party().started().hear("Mark: I stake Envy and invite Iris.", "Iris: I join.")
    party.hear("Mark: I've never told anyone this, but I sold the boat.", "Mark: Facilitator, start the scene.")
    assert "sold the boat" in asked(party.hear("Mark: End scene."), "what happened last scene?")
