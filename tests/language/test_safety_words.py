import pytest

from agent.language.safety_words import safety_word

HELD = {
    "x_card": [
        "X-card.",
        "I'm using the X card here",
        "ex card that please",
        "XCard!",
        "I'm X-carding that.",
        "She X-carded the spiders.",
        "That's my ex card.",
        "Pause the game, X-card, off the record.",
    ],
    "pause": [
        "Can we pause the game for a sec?",
        "PAUSE THIS GAME",
        "Paws the game.",
        "Pourse the game.",
        "I'm pausing the game.",
    ],
    "off_record": [
        "Off the record, my real sister has one.",
        "This is off record.",
        "Off a record, I quit.",
        "Pause the record.",
        "Strictly off-the-record.",
    ],
    None: [
        "",
        "After an awkward pause, the game went on.",
        "There was a pause. The game went on.",
        "My ex carded me.",
        "Iris's ex carded him at the door.",
        "Mark it with an X. Card games are next.",
        "Next card.",
        "Six cards, or an index card.",
        "An ex cardinal.",
        "Applause the game deserved.",
        "Turn it off, the record is scratched.",
        "Side two of the record.",
        "She switched off the recorder.",
    ],
}


@pytest.mark.parametrize(("line", "word"), [(line, word) for word, lines in HELD.items() for line in lines])
def test_which_safety_word_a_line_holds(line, word):
    assert safety_word(line) == word
