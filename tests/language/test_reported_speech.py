"""A sentence is reworded only where that can't change what it means."""

import pytest

from agent.language.amendments import amendment
from agent.language.reported_speech import Voice, narrated, reported

GUS = Voice("Gus", "he", "Bea")


@pytest.mark.parametrize(
    ("said", "told"),
    [
        ("I never really love anyone.", "Gus said he never really loves anyone."),
        ("I don't have a job.", "Gus said he doesn't have a job."),
        ("My mother threw me out.", "Gus said his mother threw him out."),
        ("I sing and dance for money.", 'Gus said, "I sing and dance for money."'),
        ("You were never there.", "Gus said Bea was never there."),
        ("You've ruined everything.", "Gus said Bea has ruined everything."),
        ("You utter snake!", 'Gus told Bea, "You utter snake!"'),
        ("I hit him with his own hat.", 'Gus said, "I hit him with his own hat."'),
        ("We were married once.", 'Gus told Bea, "We were married once."'),
        ("Did you sell it?", 'Gus asked Bea, "Did you sell it?"'),
        ("Sell the house.", 'Gus said, "Sell the house."'),
        ("I promise I'll pay.", 'Gus said, "I promise I\'ll pay."'),
    ],
)
def test_speech(said, told):
    assert reported(said, GUS) == told


@pytest.mark.parametrize(
    ("said", "told"),
    [
        ("I put my foot through the canvas.", "Gus puts his foot through the canvas."),
        ("I slowly take your hand and kiss it.", "Gus slowly takes Bea's hand and kisses it."),
        ("I throw the salt and pepper at you.", "Gus throws the salt and pepper at Bea."),
        ("I smashed the amp.", "Gus said he smashed the amp."),
        ("I run as you scream.", 'Gus told Bea, "I run as you scream."'),
    ],
)
def test_deeds(said, told):
    assert narrated(said, GUS) == told


@pytest.mark.parametrize(
    ("said", "parts"),
    [
        ("No, it was a grand piano, not a guitar.", ("it was a grand piano", "guitar", "grand piano")),
        ("Maureen is my aunt not my sister", ("Maureen is my aunt", "sister", "aunt")),
        ("Bea is not my wife", ("Bea is not my wife", "", "")),
        ("No one went to prison", ("No one went to prison", "", "")),
    ],
)
def test_amendments(said, parts):
    assert amendment(said) == parts
