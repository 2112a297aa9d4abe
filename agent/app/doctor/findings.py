"""What the sound check found, and what to do about each fault."""

import re
from dataclasses import asdict, dataclass, field
from difflib import SequenceMatcher
from typing import Self

import numpy as np

from agent.audio.devices import Device, Kind, Samples
from agent.audio.devices.basics import NOUNS, PERMISSION
from agent.audio.devices.devices import unique_name
from agent.audio.stt.detector import FRAME

FLOOR, QUIET, FULL = -90.0, -45.0, 0.97  # decibels, decibels, and the size of a sample that may have been clipped
_MOST_CLIPPED = 0.002  # of all samples
_LOWEST_RATE = 16_000
_ENOUGH_WORDS = 0.6


@dataclass(frozen=True)
class Diagnosis:
    check: str
    text: str
    fault: str | None = None  # its name, for scripts


@dataclass(frozen=True)
class Levels:
    loudness: float  # decibels below full scale, in the loudest twentieth of the time
    clipped: float
    zeros: bool

    @classmethod
    def of(cls, samples: Samples) -> Self:
        frames = np.pad(samples, (0, FRAME - len(samples) % FRAME)).reshape(-1, FRAME)
        loudness = decibels(float(np.percentile(frames.std(axis=1), 95)))
        return cls(round(loudness, 1), round(float((np.abs(frames) >= FULL).mean()), 4), not samples.any())


@dataclass(frozen=True)
class Measurement:
    """A phrase that was said near the microphone."""

    said: str
    heard: str
    levels: Levels

    @property
    def understood(self) -> bool:
        said, heard = (re.findall(r"[a-z]+", text.lower()) for text in (self.said, self.heard))
        matched = sum(block.size for block in SequenceMatcher(None, said, heard).get_matching_blocks())
        return matched >= _ENOUGH_WORDS * len(said)


@dataclass
class SoundReport:
    devices: dict[Kind, list[Device]] = field(default_factory=dict)
    in_use: dict[Kind, Device] = field(default_factory=dict)
    round_trip: Measurement | None = None
    your_voice: Measurement | None = None
    findings: list[Diagnosis] = field(default_factory=list)

    @property
    def faults(self) -> list[Diagnosis]:
        return [each for each in self.findings if each.fault]

    @property
    def verdict(self) -> str:
        count = len(self.faults)
        return f"The sound check found {count} fault{'s' * (count > 1)}." if count else "Sound is working."

    def listing(self, kind: Kind) -> list[str]:
        def marks(device: Device) -> str:
            flags = {"in use": device == self.in_use.get(kind), "default": device.default, "muted": device.muted}
            return f" ({shown})" if (shown := ", ".join(mark for mark, is_so in flags.items() if is_so)) else ""

        def title(device: Device) -> str:
            unique = unique_name(device, self.devices[kind])
            return device.name if device.name.startswith(unique) else f"{device.name} [{unique}]"

        rows = [f"  {title(device)}{marks(device)}" for device in self.devices[kind]]
        return [f"{NOUNS[kind].capitalize()}s:", *(rows or ["  none"])]

    def record(self) -> dict[str, object]:
        devices = {
            f"{NOUNS[kind]}s": [
                {"name": each.name, "default": each.default, "in_use": each == self.in_use.get(kind)} for each in found
            ]
            for kind, found in self.devices.items()
        }
        trials = {
            name: trial and {"heard": trial.heard, "understood": trial.understood, "decibels": trial.levels.loudness}
            for name, trial in (("round_trip", self.round_trip), ("your_voice", self.your_voice))
        }
        return {"ok": not self.faults, **devices, **trials, "findings": [asdict(each) for each in self.findings]}


def decibels(size: float) -> float:
    return max(FLOOR, 20 * float(np.log10(size + 1e-12)))


def of_device(kind: Kind, device: Device, rate: int) -> Diagnosis:
    noun = NOUNS[kind]
    if device.muted:
        return Diagnosis(noun, f"The {noun} is muted. Unmute it and turn it up in your sound settings.", "muted")
    if kind == "input" and (own := min(rate, device.rate)) < _LOWEST_RATE:
        fix = "Bluetooth headsets do that. Choose another microphone, or raise its rate in your sound settings."
        return Diagnosis(noun, f"The microphone runs at only {own} hertz, which blurs words. {fix}", "rate")
    warning = " It only repeats an output, so to be heard, choose a real microphone." if device.monitor else ""
    return Diagnosis(noun, f"{device.name} opened at {rate} Hz.{warning}")


def of_trials(round_trip: Measurement | None, your_voice: Measurement | None) -> list[Diagnosis]:
    """A player's voice is the better test, if there was one: the speaker may sit right beside the microphone."""
    trials = [each for each in (your_voice, round_trip) if each]
    if all(each.levels.zeros for each in trials):
        return [Diagnosis("level", f"The microphone gives only silence. Unmute it, and {PERMISSION}.", "zeros")]
    best = next((each for each in trials if each.understood), trials[0])
    findings = [_of_levels(best.levels, ours=best is round_trip)]
    if round_trip and round_trip.understood:
        findings.append(Diagnosis("round trip", f'I spoke, and heard "{round_trip.heard}"'))
    elif round_trip:
        advice = "If you didn't hear me either, turn it up, or choose another with --speaker."
        findings.append(Diagnosis("round trip", f"I couldn't hear the speaker, as is usual with headphones. {advice}"))
    if your_voice and your_voice.understood:
        findings.append(Diagnosis("your voice", f'You spoke, and I heard "{your_voice.heard}"'))
    elif your_voice and (your_voice.heard or not best.understood):
        what = f'I heard "{your_voice.heard}" instead.' if your_voice.heard else "I didn't hear you."
        fix = "Come closer, quieten the room, or choose another with --microphone."
        findings.append(Diagnosis("your voice", f"{what} {fix}", "not_understood"))
    return findings


def _of_levels(levels: Levels, *, ours: bool) -> Diagnosis:
    if levels.clipped > _MOST_CLIPPED:
        fix = f"Turn down its input volume{', or the speaker,' if ours else ''} in your sound settings."
        return Diagnosis("level", f"The microphone is so loud that it distorts. {fix}", "clipping")
    # A faint echo of our own voice is no sign of a weak microphone.
    if levels.loudness < QUIET and not ours:
        fix = "Turn up its input volume in your sound settings, or move it closer."
        return Diagnosis("level", f"The microphone is too quiet. {fix}", "quiet")
    return Diagnosis("level", f"{levels.loudness:.0f} dB, with no clipping.")
