"""Which output devices there are, and which of them a hand may be read to."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from agent.sound import SoundUnavailable, default_device, portaudio
from agent.speaking import pulse

_HEADPHONES = re.compile(r"head ?(phone|set)|ear ?(phone|piece|pod)|buds|airpods", re.IGNORECASE)
_WINDOWS_ALIASES = ("Microsoft Sound Mapper", "Primary Sound Driver")


@dataclass(frozen=True)
class Output:
    name: str
    address: str | int  # a sound server's name for it, or PortAudio's number
    main: bool = False  # the table hears it


def outputs() -> list[Output]:
    if sys.platform == "linux":
        with suppress(SoundUnavailable):
            if sinks := pulse.sinks():
                return of_server(sinks, pulse.sinks(os.getenv("PULSE_SINK") or "@DEFAULT_SINK@"))
    return _of_portaudio()


def choose(found: Sequence[Output], wanted: str | None) -> Output:
    """The one named, or else one that is plainly headphones. Raises `SoundUnavailable` with the reason and the list."""
    if wanted:
        part = wanted.casefold()
        matches = [each for each in found if part in each.name.casefold()]
        matches = matches or [each for each in found if isinstance(each.address, str) and part in each.address.lower()]
        matches = [each for each in matches if each.name.casefold() == part] or matches
        why = f"No output device has {wanted!r} in its name"
    else:
        matches = [each for each in found if _HEADPHONES.search(each.name) and "speaker" not in each.name.lower()]
        why = "I found no headphones"
    private = [each for each in matches if not each.main]
    if private:
        return next((each for each in private if _HEADPHONES.search(each.name)), private[0])
    if matches:
        why = f"{matches[0].name!r} is the main output, and hands need a second one"
    listed = ", ".join(repr(each.name) + " (main)" * each.main for each in found) or "none"
    raise SoundUnavailable(f"{why}. Outputs: {listed}. Choose one with --headphones NAME.")


def of_server(sinks: Sequence[pulse.Sink], default: Sequence[pulse.Sink]) -> list[Output]:
    """An equaliser or a combined output is as public as whatever it feeds."""
    feeds = {sink.name: sink.feeds for sink in sinks}

    def reach(name: str, seen: frozenset[str] = frozenset()) -> set[str]:
        return {name}.union(*(reach(fed, seen | {name}) for fed in feeds.get(name, ()) if fed not in seen))

    heard = set[str]().union(*(reach(sink.name) for sink in default or sinks))
    return [Output(sink.description, sink.name, main=bool(reach(sink.name) & heard)) for sink in sinks]


def _of_portaudio() -> list[Output]:
    default, found = default_device("output"), []
    for index, device in enumerate(portaudio().query_devices()):
        # Windows lists every device again under each of its sound interfaces.
        if device["max_output_channels"] and device["hostapi"] == default["hostapi"]:
            name = device["name"]
            found.append(Output(name, index, main=name == default["name"] or _is_alias(name)))
    return found


def _is_alias(name: str) -> bool:
    if sys.platform != "linux":
        return name.startswith(_WINDOWS_ALIASES)
    # ALSA's "sysdefault", "dmix" and the like all lead to the default card.
    card = re.search(r"\(hw:(\d+),\d+\)", name)
    return card is None or card[1] == os.getenv("ALSA_CARD", "0")
