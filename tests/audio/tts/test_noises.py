import pytest

from agent.audio.tts.noises import with_noises


def said(piece):
    """With a voice whose phonemes are the letters themselves."""
    return "".join(with_noises(piece, lambda text: [list(text)])[0])


@pytest.mark.parametrize(
    ("piece", "sounds"),
    [
        ("Shh, or BRRR!", "ʃʃʃʃʃ, or bɹˈɜː!"),
        ("Mm-hmm.", "mˈmm həm."),
        ("W-what, a p-p-plan?", "wˈʌ, what, a pˈʌ, pˈʌ, plan?"),
        ("I-I said wha-what.", "ˈi, I said whˈa, what."),
    ],
)
def test_noises_and_stammers_get_their_own_sounds(piece, sounds):
    assert said(piece) == sounds


@pytest.mark.parametrize(
    "piece", ["Re-read the T-shirt on D-Day.", "So-so pom-poms.", "HM Prison, 5 mm off.", "A-N-N-A"]
)
def test_other_hyphens_and_letters_are_left_alone(piece):
    assert said(piece) == piece
