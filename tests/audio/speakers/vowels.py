"""Made-up people who speak in vowels: harmonics of a wavering pitch, shaped by a throat's resonances."""

import numpy as np

RATE = 16_000
_SYLLABLE = RATE // 5
_FORMANTS = np.array(
    [(730, 1090, 2440, 3400), (270, 2290, 3010, 3700), (300, 870, 2240, 3300), (530, 1840, 2480, 3500)]
)
# Pitch in hertz, and how much higher than a large throat's the resonances are.
PEOPLE = {"Mark": (105, 1.0), "Raoul": (140, 0.88), "Iris": (215, 1.17), "Ogre": (75, 0.75), "Visitor": (290, 1.4)}


def vowels(person, seconds, seed=0, *, shouting=False):
    """With a quarter of a second of faint hiss on each side."""
    (pitch, throat), random = PEOPLE[person], np.random.default_rng(seed)
    pitch, throat, level = (1.9 * pitch, 1.08 * throat, 0.4) if shouting else (pitch, throat, 0.05)
    hertz = np.fft.rfftfreq(_SYLLABLE, 1 / RATE)
    syllables = []
    for count in range(round(seconds * RATE / _SYLLABLE)):
        formants = _FORMANTS[(count + seed) % 4, :, None] * throat * random.normal(1, 0.02, (4, 1))
        cycles = np.cumsum(pitch * np.linspace(*random.normal(1, 0.05, 2), _SYLLABLE)) / RATE
        resonance = (1 / (1 + ((hertz - formants) / 90) ** 2)).sum(axis=0)
        syllable = np.fft.irfft(np.fft.rfft(cycles % 1 - 0.5) * resonance)
        syllables.append(level * syllable / syllable.std() * np.hanning(_SYLLABLE) ** 0.25)
    sound = np.pad(np.concatenate(syllables), RATE // 4)
    return (sound + random.normal(0, 3e-4, len(sound))).astype(np.float32)


def one_after_another(*sounds):
    """With half a second between them. Gives the sound, and the middle of each gap."""
    return np.concatenate(sounds), np.cumsum([len(sound) for sound in sounds])[:-1]
