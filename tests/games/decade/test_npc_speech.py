from dataclasses import replace

import pytest

from agent.games.decade import npc_speech
from agent.games.decade.breaches import PartyBreaches
from agent.games.decade.npc_context import Role
from agent.language import pronouns
from agent.language.topics import has_words
from agent.llm.guard import Guard
from agent.session.history import History
from agent.session.session import written
from agent.session.transaction import Improvisation, PublicTransaction, Setting
from prompts import load, script
from rules.decade.cards import Emotion
from rules.hearts import RULES
from tests.games.decade.party import Party

SCRIPT = script("lines", "replies", "decade/acting")
JOEY = Role(
    "Joey",
    ("a bitter drummer",),
    who="art-school graduates",
    how="They shared a studio",
    where="a loft",
    date="1998",
    sheets={"Adam": ("his name is Adam", "lives in New York"), "Vonda": ("keeps spiders",)},
    others=("Raoul",),
    stakes={"Adam": (Emotion.ENVY, Emotion.ENVY), "Vonda": (Emotion.FEAR, Emotion.LOVE)},
)
MARNIE = replace(JOEY, name="Marnie", about=("teaches pottery",), stakes={"Marnie": (Emotion.HATE,)})
SAID = [
    "",
    "Hello!",
    "How are you?",
    "Who are you?",
    "Why did you come?",
    "Pour me a drink.",
    "Should I call her?",
    "What do you think of my painting?",
    "Why would he?",
    "Where is Vonda?",
    "Who told you?",
    "When was that?",
    "Is it true?",
    "I'm sorry.",
    "Thanks.",
    "Get out!",
    "I missed you.",
    "Goodbye.",
    "Don't tell anyone.",
    "My dog died.",
    "I burned the {triptych}, and the easel.",
]


def new_transaction(seed=0, avoid=()):
    tx = PublicTransaction(History(RULES, []), Setting(seed, SCRIPT), None, "")
    tx.avoid = avoid
    return tx


def lines(tx):
    return [line for part in tx.reply for line in written(part)]


@pytest.mark.parametrize("act", [npc_speech.enter, npc_speech.answer, npc_speech.portray])
@pytest.mark.parametrize("role", [replace(JOEY, to="Adam"), JOEY, replace(JOEY, about=(), sheets={}, stakes={})])
def test_whatever_is_said_gets_one_or_two_sentences_in_the_role(act, role):
    for seed, words in enumerate(SAID):
        tx = new_transaction(seed)
        act(tx, replace(role, words=words, feeling=[*Emotion, None][seed % 13]))
        assert 1 <= len(lines(tx)) <= 2
        assert all(line.speaker == "Joey" and line.story and "{" not in line.text for line in lines(tx))


def offers(role, times):
    tx, found = new_transaction(), []
    for _ in range(times):
        tx.reply = []
        npc_speech.answer(tx, role)
        found.append([line.key.split("/")[0].removeprefix("act_offers.") for line in lines(tx)[1:]])
    return found, lines(tx)


def test_after_small_talk_openings_go_round_the_stakes_and_sometimes_rest():
    found, last = offers(replace(JOEY, to="Vonda", words="Hello!"), 5)
    assert found == [["Fear"], [], ["Love"], [], ["Envy"]]
    assert "Adam" in last[1].text


def test_the_subject_is_not_changed_on_a_confession_but_a_guest_who_is_left_out_is_brought_in():
    confessing = replace(JOEY, to="Vonda", words="I never told anyone, but I took the money.")
    assert offers(confessing, 2)[0] == [[], []]
    assert offers(replace(confessing, talk=(("Vonda", "So."), ("Joey", "Go on.")) * 4), 1)[0] == [["Envy"]]


@pytest.mark.parametrize("emotion", Emotion)
def test_no_line_names_its_emotion(emotion):
    names = load("decade/acting")["act_feelings"][emotion]["names"].split()
    for table in ("act_offers", "act_shows"):
        assert sum("_fact}" not in line for line in SCRIPT[f"{table}.{emotion}"]) >= 5
    ways = [way for occasion, ways in SCRIPT.items() if occasion.endswith(f".{emotion}") for way in ways]
    assert not [way for way in ways if has_words(way, names)]


def test_the_cached_prompt_lasts_the_scene():
    tx = new_transaction()
    npc_speech.answer(tx, replace(JOEY, to="Adam", words="Hello."))
    npc_speech.portray(tx, replace(MARNIE, to="Vonda", words="Hello.", feeling=Emotion.HATE))
    asked = [part.speech.prompt.system for part in tx.reply if isinstance(part, Improvisation)]
    assert asked == [npc_speech.prompt(new_transaction(), role).system for role in (JOEY, MARNIE)]
    assert all(known in asked[0] for known in ("1998", "bitter drummer", "Adam lives in New York"))


def test_an_old_memory_is_fetched_when_it_comes_up():
    past = tuple(f'In 1996 Vonda told you: "I hid the {thing}."' for thing in ("triptych", *"abcdefghijklmnop"))
    tx = new_transaction()
    npc_speech.answer(tx, replace(JOEY, past=past, to="Vonda", words="Where is my triptych?"))
    assert "hid the triptych" in tx.reply[0].speech.prompt.user
    assert "triptych" not in tx.reply[0].speech.prompt.system
    assert "I hid the triptych." in lines(tx)[0].text


def test_a_returning_npc_quotes_what_it_was_told():
    tx = new_transaction()
    npc_speech.enter(tx, replace(JOEY, past=('In 1996 Vonda told you: "Keep the triptych."',)))
    assert all(word in lines(tx)[0].text for word in ("1996", "Vonda", "Keep the triptych."))


def test_a_simulated_guest_uses_the_sheets():
    tx = new_transaction()
    npc_speech.portray(tx, replace(MARNIE, to="Adam", feeling=Emotion.HATE))
    assert "you live in New York" in lines(tx)[0].text


@pytest.mark.parametrize("act", [npc_speech.enter, npc_speech.answer, npc_speech.portray])
def test_an_avoided_topic_is_neither_said_nor_quoted_to_the_model(act):
    past = ('In 1996 Vonda told you: "I adore my spider."',)
    for seed in range(8):
        tx = new_transaction(seed, avoid=("spiders",))
        act(tx, replace(JOEY, past=past, to="Vonda", words="Look at my spider!", feeling=Emotion.HATE))
        prompts = [part.speech.prompt for part in tx.reply if isinstance(part, Improvisation)]
        texts = [line.text for line in lines(tx)] + [prompt.whole for prompt in prompts]
        assert "spider" not in " ".join(texts).replace("Never mention spiders", "")


def test_no_written_line_acts_for_a_guest():
    guard = Guard("Joey", players=("Adam",), breaches=PartyBreaches())
    ways = [way for occasion, ways in SCRIPT.items() if occasion.startswith("act") for way in ways]
    assert not [way for way in ways if guard.fault(way.replace("{you}", "Adam")) == "player"]


@pytest.mark.parametrize(
    ("fact", "retold"),
    [
        ("sold one piece", "you sold one piece"),
        ("He never washes his brushes.", "you never wash your brushes"),
        ("studies law", "you study law"),
        ("was proud of herself", "you were proud of yourself"),
        ("scared of geese", "you are scared of geese"),
        ("his name is Adam", ""),
        ("Adam owes Vonda money", ""),
        ("parents are rich", ""),
        ("sings and dances", ""),
        ("married Joey and left him", ""),
        ("famous in Japan", ""),
        ("", ""),
    ],
)
def test_a_fact_is_retold_only_if_it_will_come_out_right(fact, retold):
    assert pronouns.as_yours(fact) == retold


@pytest.mark.parametrize(
    "line", ["Mum, where's my coat?", "oh mum you didn't", "Is it true, Mother?", "I ask my mom why."]
)
def test_an_npc_answers_to_a_role_or_a_nickname(line):
    party = Party().in_scene().hear("Mark: Facilitator, you play Edna, Mark's mother.")
    assert party.hear(f"Mark: {line}").speakers == {"Edna"}


def test_talk_about_a_role_is_not_talk_to_it():
    party = Party().in_scene().hear("Mark: Facilitator, you play Edna, Mark's mother.")
    assert not party.hear("Mark: My mum never liked this house.").said


def test_an_npc_given_as_a_role_and_then_a_name_answers_to_both():
    party = Party().in_scene().hear("Mark: Facilitator, you play Mark's mother, Doreen. She's eighty, and nosy.")
    for line in ("Doreen, where is my coat?", "Mum, will you promise not to tell Iris?"):
        assert party.hear(f"Mark: {line}").speakers == {"Doreen"}


def with_the_barman():
    party = Party().in_scene().hear("Mark: Facilitator, you play the barman. He's called Stanislav, and he's gloomy.")
    return party.hear("Mark: Evening, barman. What's cheap?")


@pytest.mark.parametrize(
    "line",
    [
        "Iris: Stanislav, how long have you been standing there?",
        "Iris: Stan, do you know who I am?",
        "Iris: How long have you worked here, anyway?",
        "Mark: I'll have two of those, then.",
    ],
)
def test_either_guest_can_carry_on_with_an_npc(line):
    assert with_the_barman().hear(line).speakers == {"Stanislav"}


@pytest.mark.parametrize(
    "lines",
    [
        ["Iris: Mark, why did you bring me here?"],
        ["Iris: Mark, come outside.", "Mark: What do you want?"],
        ["Iris: You never could hold your drink."],
        ["Mark: Stanislav was always gloomy."],
    ],
)
def test_guests_who_turn_to_each_other_are_left_alone(lines):
    assert not with_the_barman().hear(*lines).said


def with_pickering():
    return Party().in_scene().hear("Mark: Facilitator, you play the old harbourmaster, Mr Pickering.")


@pytest.mark.parametrize(
    "line",
    ["Evening Mr Pickering. Did you see?", "Mr Pickering! Why so late?", "Harbourmaster, who was there?"],
)
def test_an_npc_who_has_yet_to_speak_answers_to_a_greeting_a_title_or_a_trade(line):
    assert with_pickering().hear(f"Mark: {line}").speakers == {"Mr Pickering"}


@pytest.mark.parametrize(
    "lines",
    [["Jane: Did you hear the door?"], ["Mark: Goodbye, Mr Pickering.", "Mark: Will you ever forgive me?"]],
)
def test_an_onlookers_question_is_not_for_it_and_nor_is_one_after_a_goodbye(lines):
    assert not with_pickering().hear("Mark: Mr Pickering, who was there?", *lines).said


def test_it_speaks_on_cue_and_is_described_as_a_person():
    party = with_pickering()
    assert party.hear("Iris: Facilitator, have Pickering say something.").speakers == {"Mr Pickering"}
    party.hear("Iris: Facilitator, what does the harbourmaster look like?")
    assert party.said.startswith("Mr Pickering ")
    assert Party().in_scene().hear("Iris: Facilitator, have Joey say something.").outcome == "refused"


@pytest.mark.parametrize(
    ("words", "name"),
    [("the ghost of my brother Davey", "Davey"), ("Colin actually", "Colin"), ("my ex-husband Duncan", "Duncan")],
)
def test_an_npc_is_called_by_its_name_alone(words, name):
    assert list(Party().in_scene().hear(f"Mark: Facilitator, you play {words}.").view.npcs) == [name]


@pytest.mark.parametrize("between", ["Jane: This is so bleak, I love it.", "Iris: That is a fine coat."])
def test_a_conversation_outlasts_an_onlookers_remark_or_a_lead_up(between):
    party = with_pickering().hear("Mark: Mr Pickering, who was there?", between, "Iris: What did it cost?")
    assert party.speakers == {"Mr Pickering"}


def test_a_guest_who_is_talking_to_the_others_is_not_called_quiet():
    assert offers(replace(JOEY, to="Vonda", words="Why?", talk=(("Vonda", "So."),) * 8, active=("Adam",)), 1)[0] == [[]]
