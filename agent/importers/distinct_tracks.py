"""Which of some tracks to hear, so that each word is heard once: a recorder may keep a mix beside its parts."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from agent.audio.stt.detector import RATE
from agent.importers.sound_file import Track, blocks_of

Powers = NDArray[np.float32]  # by moment and band

_MOMENT = RATE // 4  # samples: long enough that tracks needn't line up exactly
_BANDS = np.geomspace(100, 4000, 17)[:-1] * _MOMENT // RATE
_SILENCE = 1e-9
# Ratios of power. Sound is this far above a track's noise, and no further below its loudest moments.
_ABOVE_NOISE, _FAINT, _STRONG = 10.0, 1e-4, 1e-2
_THE_SAME, _MORE = 1.6, 4.0
_QUIETEST, _LOUDEST = 0.1, 4.0  # a part in a mix; what is fainter has only crossed the room
_OFTEN = 0.3


def distinct(tracks: Sequence[Track], *, named: Collection[Track] = ()) -> list[Track]:
    """A mix goes if its parts have all its sound, and otherwise they do. One that is `named` for a player stays."""
    if len(tracks) < 2 or all(each in named for each in tracks):
        return list(tracks)
    powers = {each: _powers(each) for each in tracks}
    length = max(map(len, powers.values()))
    powers = {each: np.pad(power, ((0, length - len(power)), (0, 0))) for each, power in powers.items()}
    kept = [each for each in tracks if each in named or powers[each].any()]
    for mix in tracks:
        if mix not in kept or mix in named:
            continue
        gains = {part: gain for part in kept if part != mix and (gain := _gain_in(powers[mix], powers[part]))}
        if gains and _covers(np.sum([gain * powers[part] for part, gain in gains.items()], axis=0), powers[mix]):
            kept.remove(mix)
        elif parts := [part for part, gain in gains.items() if gain >= _QUIETEST and part not in named]:
            kept = [each for each in kept if each not in parts]
    return kept or list(tracks[:1])


def _powers(track: Track) -> Powers:
    moments, held = [np.zeros((0, len(_BANDS)), np.float32)], np.zeros(0, np.float32)
    for block in blocks_of(track):
        held = np.concatenate([held, block])
        if whole := len(held) // _MOMENT * _MOMENT:
            spectra = np.abs(np.fft.rfft(held[:whole].reshape(-1, _MOMENT))[:, : _MOMENT // 4]) / _MOMENT
            moments.append(np.add.reduceat(spectra**2, _BANDS.astype(int), axis=1).astype(np.float32))
            held = held[whole:]
    powers = np.concatenate(moments)
    powers[powers.sum(axis=1) < _SILENCE] = 0
    return powers


def _gain_in(mix: Powers, part: Powers) -> float | None:
    """How loud the part is in the mix, if it is there throughout. It shows wherever nothing else sounds."""
    if not part.any():
        return None
    strong = part > _STRONG * np.quantile(part[part > 0], 0.99)
    ratios = mix[strong] / part[strong]
    gain = float(np.quantile(ratios, _OFTEN))
    steady = np.mean((ratios > gain / _THE_SAME) & (ratios < gain * _THE_SAME)) >= _OFTEN
    return gain if steady and gain <= _LOUDEST and _covers(mix, gain * part) else None


def _covers(one: Powers, other: Powers) -> bool:
    """Whether there is no moment at which the other has a sound that the one lacks."""
    has, wanted = np.pad(one.sum(axis=1), 1), other.sum(axis=1)
    nearby = np.maximum.reduce([has[:-2], has[1:-1], has[2:]])
    floor = max(_FAINT * wanted.max(), min(_ABOVE_NOISE * np.quantile(wanted, 0.1), _STRONG * wanted.max()))
    return not (wanted > np.maximum(floor, _MORE * nearby)).any()
