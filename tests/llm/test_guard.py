import pytest

from agent.llm.guard import Guard

GUARD = Guard(
    "Baron Vex", players=("Mira",), avoid=("spiders",), recent=("Your dragon is a soggy waffle!",), heard="Robot 9"
)


@pytest.mark.parametrize(
    ("sentence", "spoken"),
    [
        ('Baron Vex: "Gearjaw, devour them all!"', "Gearjaw, devour them all!"),
        ("*twirls moustache* I summon **Gearjaw** (laughing) at last!", "I summon Gearjaw at last!"),
        ("Your 'pancake' can't stop the sharks' teeth, Mira.", "Your pancake can't stop the sharks' teeth, Mira."),
        ("Mira's dragon gasps as my two sharks circle.", "Mira's dragon gasps as my two sharks circle."),
        ("Robot 9 will rust by morning.", "Robot 9 will rust by morning."),
        ("You play that against me?", "You play that against me?"),
    ],
)
def test_a_sentence_is_cleaned_for_speech(sentence, spoken):
    assert GUARD.passed(sentence) == spoken


@pytest.mark.parametrize(
    "sentence",
    [
        "Mira: I give up, you are too strong.",
        "Mira slowly draws her last card.",
        "It hits Mira so hard that she falls asleep.",
        "You summon a dragon and attack.",
        "Never, you exclaim, raising your hand.",
        "Gearjaw deals 2000 damage!",
        "You lose five hundred life points!",
        "I take all of your Drive.",
        "I rolled a ten, you fool.",
        "A giant spider drops on you!",
        "As an AI, I cannot play cards.",
        "Your dragon is a soggy waffle.",
        "*He grins wickedly and",
        "*grins*",
        "Baron Vex wins the duel!",
        "And " * 40,
    ],
)
def test_a_sentence_is_dropped(sentence):
    assert GUARD.passed(sentence) is None


PARTY = Guard("Joey", players=("Vonda",), heard="1998", at_party=True)


@pytest.mark.parametrize(
    "sentence",
    [
        "You have three cards left, Vonda.",
        "Go on and draw a card.",
        "I claim Envy.",
        "I pour the gin, and you blush.",
        "You slap me and leave.",
        "Vonda storms out of the room.",
        "Spare me your jealousy, Joey.",
        "We last met in 1987.",
    ],
)
def test_a_sentence_is_dropped_at_the_party(sentence):
    assert PARTY.passed(sentence) is None


@pytest.mark.parametrize(
    "sentence",
    [
        "I gave you ten years of life, and I admit defeat.",
        "Drive home carefully, it is still 1998.",
        "So you feel nothing at all?",
        "You never sent me a card.",
    ],
)
def test_party_talk_is_not_mistaken_for_rules(sentence):
    assert PARTY.passed(sentence) == sentence
