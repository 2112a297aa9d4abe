import pytest

from agent.llm.guard import Guard

GUARD = Guard("Vex")
PLAIN = [
    *((f"I will {mark}not{mark} be beaten.", "I will not be beaten.") for mark in ("*", "**", "***", "_", "__")),
    ("*Never* will I bow to you.", "Never will I bow to you."),
    ("Your mole is *far too big*!", "Your mole is far too big!"),
    ("*You will **never** take my crown!*", "You will never take my crown!"),
    ("*You will *never* take my crown!*", "You will never take my crown!"),
    ("My sharks are *un*stoppable tonight.", "My sharks are unstoppable tonight."),
    ("I am *trembling*, you brute!", "I am trembling, you brute!"),
    ("**Vex:** Your mole bores me.", "Your mole bores me."),
    ("Vex (sneering): Your mole bores me.", "Your mole bores me."),
    ("*laughs* Your mole bores me.", "Your mole bores me."),
    ("*adjusts his monocle* I am *not* amused.", "I am not amused."),
    ("[grins] Your mole bores me.", "Your mole bores me."),
    ("Your mole (sighs) bores me.", "Your mole bores me."),
    ("Well, *sighs*, your mole bores me.", "Well, your mole bores me."),
    ("I will *laughs* bury your mole.", "I will bury your mole."),
    ("*He takes a step back.*", None),
    ("The crowd *gasps* at your mole.", None),
    ("It rises, *rolls its eyes*, and bites.", None),
    ("I will (not) be beaten.", None),
    ("I will [never] be beaten.", None),
    ("What a fine mole (not).", None),
    ("I will *not be beaten.", None),
    ("I will ~~not~~ be beaten.", None),
]
UNSEEN = [
    ("That mole is *gargantuan*!", "That mole is gargantuan!"),
    ("*That mole is eating my boots!*", "That mole is eating my boots!"),
    ("*Buffs his fingernails* Your mole bores me.", "Your mole bores me."),
    ("*She peers over her spectacles.*", None),
]


@pytest.mark.parametrize(("written", "said"), PLAIN)
def test_a_sentence_is_said_with_all_its_words_or_not_at_all(written, said):
    assert GUARD.passed(written) == said


@pytest.mark.real
@pytest.mark.usefixtures("with_meaning")
@pytest.mark.parametrize(("written", "said"), PLAIN + UNSEEN)
def test_the_model_of_meaning_knows_other_words_too(written, said):
    assert GUARD.passed(written) == said
