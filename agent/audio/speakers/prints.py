"""One person's voiceprint: averages over their speech, with no order in time, and the bytes that hold them."""

import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from agent.audio.speakers.features import BANDS, PITCHES, UNVOICED, Numbers, VoiceSample

CEPSTRA = BANDS - 1
# From log spectra to cepstra, leaving out loudness.
COSINES = np.float32(np.sqrt(2 / BANDS)) * np.cos(
    np.outer(np.arange(BANDS) + 0.5, np.arange(1, CEPSTRA + 1)) * np.pi / BANDS, dtype=np.float32
)
MOST_WAYS = 6

_MOST_SOUNDS, _FRAMES_PER_SOUND = 16, 40
# Older speech fades once a way of speaking rests on this many frames, so that a print follows a voice that tires.
_MEMORY = 4000
LASTING_WAYS = 4
"""Those of the first enrolment, which later rechecks must not push out."""

_MAGIC, _VERSION = b"SCVP", 2
_CEPSTRA_BY_VERSION = {1: 60, _VERSION: CEPSTRA}
# Magic, version and the CRC-32 of the rest: each way's number of sounds as a byte, then little-endian float32s.
_HEADER = struct.Struct(f"<4sBI{MOST_WAYS}s")


@dataclass(frozen=True, eq=False)
class Way:
    """One way of speaking."""

    sounds: Numbers
    """The average spectrum of each kind of sound in it."""
    counts: Numbers
    """How many frames each of those stands for."""
    pitches: Numbers
    """How many frames were at each pitch."""


@dataclass(frozen=True, eq=False)
class Print:
    ways: tuple[Way, ...]
    spread: Numbers
    """The covariance of cepstra about the average of their kind of sound."""

    @property
    def frames(self) -> float:
        return sum(float(way.counts.sum()) for way in self.ways)


def enrolled(old: Print | None, samples: Sequence[VoiceSample]) -> Print:
    """The print with one more way of speaking."""
    spectra = np.concatenate([sample.spectra for sample in samples])
    members = _clustered(spectra @ COSINES)
    counts = members.sum(axis=0)
    sounds = np.asarray(members.T @ spectra / counts[:, None], np.float32)
    way = Way(sounds, counts, _histogram(np.concatenate([sample.pitches for sample in samples])))
    ways = [*(old.ways if old else ()), way]
    if len(ways) > MOST_WAYS:
        del ways[LASTING_WAYS]
    return Print(tuple(ways), _spread(old, spectra - members @ sounds))


def adapted(old: Print, index: int, sample: VoiceSample) -> Print:
    """The print with one of its ways moved towards the sample."""
    way = old.ways[index]
    members = nearest(sample.spectra @ COSINES, way.sounds @ COSINES)
    counts = way.counts + members.sum(axis=0)
    sounds = (way.sounds * way.counts[:, None] + members.T @ sample.spectra) / counts[:, None]
    fading = np.float32(min(1, _MEMORY / counts.sum()))
    # A sound that is never heard again keeps the weight of one frame.
    moved = Way(sounds, np.maximum(counts * fading, 1), (way.pitches + _histogram(sample.pitches)) * fading)
    return Print((*old.ways[:index], moved, *old.ways[index + 1 :]), _spread(old, sample.spectra - members @ sounds))


def to_bytes(voiceprint: Print) -> bytes:
    parts = [part.ravel() for way in voiceprint.ways for part in (way.sounds, way.counts, way.pitches)]
    sizes = bytes(len(way.counts) for way in voiceprint.ways).ljust(MOST_WAYS, b"\0")
    body = np.concatenate([voiceprint.spread[np.triu_indices(CEPSTRA)], *parts]).astype("<f4").tobytes()
    return _HEADER.pack(_MAGIC, _VERSION, zlib.crc32(sizes + body), sizes) + body


def from_bytes(data: bytes) -> Print:
    """Raises `ValueError` if they are damaged or from another version."""
    if len(data) < _HEADER.size:
        raise ValueError("The voiceprint is cut short.")
    (magic, version, checksum, sizes), body = _HEADER.unpack_from(data), data[_HEADER.size :]
    if (magic, checksum) != (_MAGIC, zlib.crc32(sizes + body)) or version not in _CEPSTRA_BY_VERSION:
        raise ValueError("The voiceprint is damaged, or from another version.")
    numbers = np.frombuffer(body, "<f4").astype(np.float32)
    upper = np.triu_indices(cepstra := _CEPSTRA_BY_VERSION[version])
    lengths = [len(upper[0]), *(part for size in sizes if size for part in (size * BANDS, size, PITCHES))]
    if not any(sizes) or sum(lengths) != len(numbers) or not np.isfinite(numbers).all():
        raise ValueError("The voiceprint's numbers don't fit its header.")
    triangle, *parts = np.split(numbers, np.cumsum(lengths)[:-1])
    spread = np.zeros((CEPSTRA, CEPSTRA), np.float32)
    spread[upper] = spread.T[upper] = triangle
    # The cepstra that an older format lacks vary about as much as its last ones.
    spread[cepstra:, cepstra:] = np.eye(CEPSTRA - cepstra) * np.diag(spread)[cepstra - 5 : cepstra].mean()
    ways = [Way(parts[at].reshape(-1, BANDS), parts[at + 1], parts[at + 2]) for at in range(0, len(parts), 3)]
    impossible = any(way.counts.min() < 1 or way.pitches.min() < 0 for way in ways)
    if impossible or np.linalg.eigvalsh(spread).min() < -1e-3:
        raise ValueError("The voiceprint's numbers are not those of a voice.")
    return Print(tuple(ways), spread)


def _clustered(cepstra: Numbers) -> Numbers:
    """K-means: a row for each frame, with a one in its cluster's column."""
    size = min(_MOST_SOUNDS, max(1, len(cepstra) // _FRAMES_PER_SOUND))
    centres = cepstra[np.linspace(0, len(cepstra) - 1, size).astype(int)]
    for _ in range(8):
        members = nearest(cepstra, centres)
        # A cluster of a frame or two is a click, and would be a scrap of the recording rather than an average.
        members = nearest(cepstra, centres[members.sum(axis=0) >= 5])
        centres = members.T @ cepstra / members.sum(axis=0)[:, None]
    return members


def nearest(cepstra: Numbers, centres: Numbers) -> Numbers:
    """A row for each of the cepstra, with a one in the column of the nearest centre."""
    columns = (np.square(centres).sum(axis=1) - 2 * cepstra @ centres.T).argmin(axis=1)
    return np.asarray(np.eye(len(centres), dtype=np.float32)[columns])


def _histogram(pitches: NDArray[np.intp]) -> Numbers:
    return np.bincount(pitches[pitches != UNVOICED], minlength=PITCHES).astype(np.float32)


def _spread(old: Print | None, leftovers: Numbers) -> Numbers:
    cepstra = leftovers @ COSINES
    before, weight = (old.spread, old.frames) if old else (0, 0.0)
    return np.asarray((before * weight + cepstra.T @ cepstra) / (weight + len(cepstra)), np.float32)
