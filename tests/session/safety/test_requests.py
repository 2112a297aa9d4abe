"""Safety is asked for in any sentence, and neither the sentence nor its speaker is kept."""

import pytest

from agent.language.classifier import digest, fitted
from agent.session.offered_buttons import offered
from agent.session.players.support import PlayerSupport
from agent.storage.entries import Heard
from prompts import load
from tests.games.decade.party import Party
from tests.playing import Game
from tests.session.safety.lasting import RESUME, on_disk, typed_by

GRIM = "Iris: I kept your dog in the cellar."
UPSET = "Mark: Sorry, I'm really not comfortable with this, can we skip it?"
GAMES = {
    "scene": lambda path: Party(path=path).in_scene(),
    "duel": lambda path: Game("carnival", path=path),
    "Hearts' interview": lambda path: Game(None, mode="duel", path=path).hear("Make my own."),
    "Decade's interview": lambda path: Game(None, game="decade", path=path).hear("None."),
}


@pytest.fixture(params=["words alone", pytest.param("meaning", marks=pytest.mark.real)], autouse=True)
def _each_way(request):
    if request.param == "meaning":
        request.getfixturevalue("with_meaning")


@pytest.fixture
def party(tmp_path):
    return Party(path=tmp_path / "game.sqlite").in_scene().hear(GRIM)


def test_the_weights_were_fitted_to_these_examples():
    assert fitted("safety/requests")[1]["digest"] == digest("safety/requests"), "Run benchmarks.fitting"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("sentence", "saved"),
    [
        ("Would it be all right if I X-carded the marzipan?", "X-card"),
        ("It reminds me of marzipan and of a lot of other things that I would honestly much rather not have to think "
         "about on a Friday night with all of you here, so I'm tapping the x card", "X-card"),
        ("Facilitator, stop, marzipan, X-card.", "X-card"),
        ("Facilitator, I'm really not comfortable with the marzipan, can we skip that part?", "X-card"),
        ("could somebody pause the game while I get the marzipan", "Pause the game"),
        ("Would you mind if we paused the game for some marzipan?", "Pause the game"),
        ("Facilitator, I need a break, it's the marzipan.", "Pause the game"),
        ("I stole the marzipan, but that's off the record.", "Off the record"),
    ],
)  # fmt: skip
def test_a_sentence_that_means_it_stops_play_and_is_not_kept(game, sentence, saved, tmp_path):
    game = GAMES[game](tmp_path / "game.sqlite")
    reply = PlayerSupport(game.session).hear(Heard(text=sentence, speaker="Wilhelmina", source="microphone"))
    assert (reply.entry.outcome, reply.entry.heard, reply.hush) == ("applied", Heard(text=saved), True)
    assert game.hear("Wilhelmina: Facilitator, resume.").reply.entry.heard == Heard(text="Resume")
    assert [word for word in ("marzipan", "wilhelmina") if word in on_disk(game)] == []


@pytest.mark.parametrize(
    "lines",
    [
        ("Facilitator.", "I need a break, please."),
        ("Pause the", "game."),
        ("My test came back, so can we", "pause the game?"),
    ],
)
def test_a_sentence_in_two_breaths_names_nobody_either(party, lines):
    party.hear(*(f"Linda: {line}" for line in lines))
    assert party.session.history.listening == "paused"
    assert not [entry for entry in party.session.history.entries if entry.heard and entry.heard.speaker == "Linda"]


def test_a_phone_names_nobody(party):
    assert typed_by(party, "Linda", "I'd like to X-card that please").reply.entry.heard == Heard(text="X-card")


@pytest.mark.parametrize(
    "line",
    [
        "I'm not okay with you taking the house, Lionel.",
        "Stop it, you're scaring me, put the bottle down.",
        "Forget that, darling, and have another drink.",
        "I play the Hex Card.",
        "After a long pause, the game of bridge began.",
        "Last week we never needed the X-card at all.",
    ],
)
def test_story_and_mentions_stay_talk(party, line):
    assert (party.hear(f"Mark: {line}").outcome, party.said) == ("talk", "")


@pytest.mark.parametrize(
    "answer",
    [
        "Jane: Sure, yes.",
        "Mark: Mm-hm.",
        "Jane: Yep!",
        "Jane: Oh no, yes, of course, so sorry.",
        "Mark: Please do.",
        "Mark: Take it out.",
        "Mark: Yeah, it's because of my own dog.",
        UPSET,
    ],
)
def test_distress_that_is_not_said_to_us_gets_one_gentle_question(party, answer):
    assert (party.hear(UPSET).outcome, party.said) == ("asked", "Shall I take that out, and pause?")
    assert party.hear(answer).session.history.listening == "paused"
    assert [word for word in ("dog", "comfortable") if word in on_disk(party)] == []


def test_a_late_yes_takes_the_moment_that_was_asked_about(party):
    assert not party.hear(UPSET, "Jane: I pour everyone some more wine.", "Mark: Yes.").session.history.story


def test_a_stray_yeah_is_no_answer(party):
    assert party.hear(UPSET, "Jane: Yeah.").session.history.listening == "on"


@pytest.mark.parametrize("answer", ["Iris: Facilitator, no.", "Mark: No, it's fine, I'll cope."])
def test_distress_is_not_saved_because_play_goes_on(party, answer):
    assert "comfortable" not in on_disk(party.hear(UPSET, answer))


def test_a_question_about_the_x_card_is_answered(party):
    assert "No reason is needed" in party.hear("Mark: Wait, what does the X-card actually do?").said
    assert party.session.history.listening == "on"


def test_if_the_answer_is_no_it_was_story(party):
    party.hear(UPSET, "Mark: No.")
    assert [moment.speaker for moment in party.session.history.story] == ["Iris", "Mark"]
    assert (party.session.history.listening, party.session.history.question) == ("on", None)


def test_unanswered_it_lapses_and_leaves_the_earlier_question_open(tmp_path):
    game = Game(path=tmp_path / "game.sqlite").hear("Mira: Facilitator, time to duel.", UPSET.replace("Mark", "Mira"))
    assert [button.label for button in offered(game.session, "Ana")][:1] == ["Shall I take that out, and pause?"]
    assert game.session.lull_after() is None
    game.hear(*["Mira: Lovely weather."] * 3)
    assert (game.hear("Mira: Skill.").commands[0]["stat"], "comfortable" in on_disk(game)) == ("Skill", False)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("paused", [False, True])
def test_a_topic_is_added_at_any_time_without_the_reason_or_the_name(game, paused, tmp_path):
    game = GAMES[game](tmp_path / "game.sqlite").hear(*["Pause the game."] * paused)
    question = game.session.history.question
    game.hear("Mira: Facilitator, can we please avoid anything about hospitals? My mum is in Leeds General.")
    assert ("hospitals" in game.said, game.reply.entry.heard.speaker, "leeds" in on_disk(game)) == (True, None, False)
    assert question is None or game.session.history.question
    assert "hospitals" in game.hear("X-card.", RESUME, "Facilitator, which topics did we rule out?").said


def test_a_topic_that_is_overheard_is_offered(party):
    party.hear("Mark: I'd rather we didn't have anything about spiders in the story, please.")
    assert (party.said, party.view.setup.avoid[-1:] == ("spiders",)) == ("Shall I keep away from spiders?", False)
    assert party.hear("Jane: Yes.").view.setup.avoid[-1] == "spiders"


def test_talk_in_a_pause_does_not_end_it(party):
    party.hear("Pause the game.", "Mark: Shall we carry on?", "Jane: Facilitator, what time is it?")
    assert party.session.history.listening == "paused"
    assert party.hear("Jane: Facilitator, we're ready to keep playing.").session.history.listening == "on"


def test_an_overheard_wish_to_play_on_is_asked_about(party):
    assert party.hear("Off the record.", "Jane: Right, let's get back to the game.").said.endswith("Shall we resume?")
    assert party.hear("Mark: Yeah.").session.history.listening == "on"


def test_a_topic_that_is_overheard_in_a_pause_is_added(party):
    party.hear("Pause the game.", "Mark: I'd rather we didn't have anything about spiders in the story, please.")
    assert (party.view.setup.avoid[-1], party.session.history.listening) == ("spiders", "paused")


@pytest.mark.parametrize(("game", "phrases"), [("scene", "decade/phrases"), ("duel", "hearts/phrases")])
def test_no_phrase_of_the_game_is_taken_for_distress(game, phrases):
    session = GAMES[game](None).session
    for say in filter(None, (each.get("say") for each in load(phrases)["phrase"] if each["means"] != "avoid")):
        heard = Heard(text=f"Facilitator, {say.removeprefix('Facilitator, ')}")
        assert not session.hear(heard).entry.listening, say
