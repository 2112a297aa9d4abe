"""The people at the voiceprint benchmark's tables: each is a list of clips, 16 kHz mono."""

import numpy as np
import soxr

from benchmarks.acoustics import RATE, read


def readers(folder):
    """Real people: a folder of clips for each."""
    people = sorted(path for path in folder.iterdir() if path.is_dir())
    return {person.name: [_trimmed(read(path)) for path in sorted(person.glob("*.flac"))] for person in people}


def shifted(clip, factor):
    """Higher and faster, or lower and slower."""
    return soxr.resample(clip, RATE * factor, RATE)


def equalised(people):
    """Everyone with the same long-term spectrum, which removes their microphone and a real part of their voice."""
    spectra = {name: _long_term_spectrum(np.concatenate(clips)) for name, clips in people.items()}
    common = np.mean(list(spectra.values()), axis=0)
    return {name: [_filtered(clip, common - spectra[name]) for clip in clips] for name, clips in people.items()}


def _long_term_spectrum(sound):
    """Log amplitude, smoothed over a third of an octave and at least 300 Hz, so that pitch is left alone."""
    frames = np.lib.stride_tricks.sliding_window_view(sound, 512)[::256] * np.hanning(512)
    power = np.mean(np.abs(np.fft.rfft(frames)) ** 2, axis=0)
    bins = np.arange(len(power))
    near = np.abs(bins - bins[:, None]) <= np.maximum(5, 0.115 * bins[:, None])
    return np.log(near @ power / near.sum(axis=1) / power.sum() + 1e-9) / 2


def _filtered(clip, log_gain):
    taps = np.roll(np.fft.irfft(np.exp(log_gain)), 256) * np.hanning(512)
    return np.convolve(clip, taps, "same").astype(np.float32)


def _trimmed(clip):
    """Without pauses of more than 0.3 s, at which a turn would end."""
    frames = clip[: len(clip) // 320 * 320].reshape(-1, 320)
    power = np.diff(frames).var(axis=1)
    near_speech = np.convolve(power > np.percentile(power, 90) / 300, np.ones(15), "same") > 0
    return frames[near_speech].ravel()
