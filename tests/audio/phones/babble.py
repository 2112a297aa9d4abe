"""Sound with syllables and a spectrum that moves, as several microphones hear it."""

import numpy as np

from agent.audio.stt.detector import RATE


def talk(seed, seconds):
    random, syllable = np.random.default_rng(seed), RATE // 5
    hertz, parts = np.fft.rfftfreq(syllable, 1 / RATE), []
    for _ in range(round(seconds * 5)):
        formants = sum(np.exp(-np.square((hertz - peak) / (0.15 * peak))) for peak in random.uniform(300, 3000, 2))
        sound = np.fft.irfft(np.fft.rfft(random.normal(size=syllable)) * (formants + 0.02))
        parts.append(sound / sound.std() * np.hanning(syllable) ** 0.5 * random.uniform(0.02, 0.06))
    return np.concatenate(parts)


def heard_by(owner, turns, seconds, *, gain=0.0, late=0.0, far=0.3):
    """`turns` are (speaker, start, end). Everyone but its owner is `far` as loud."""
    sound = np.random.default_rng(list(owner.encode())).normal(0, 0.0003, round(seconds * RATE))
    for seed, (speaker, start, end) in enumerate(turns):
        said = talk(seed, end - start) * (1 if speaker == owner else far)
        sound[round((start + late) * RATE) :][: len(said)] += said
    return (sound * 10 ** (gain / 20)).astype(np.float32)
