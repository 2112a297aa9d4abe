"""Which output devices there are, and which of them a hand may be read to."""

import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from agent.audio.devices import Device, SoundUnavailable, list_devices
from agent.audio.devices.connection import named_speakers

_HEADPHONES = re.compile(r"head ?(phone|set)|ear ?(phone|piece|pod)|buds|airpods", re.IGNORECASE)
_CARD = re.compile(r"\(hw:(\d+),\d+\)")


@dataclass(frozen=True)
class Output:
    name: str
    address: str | int  # a sound server's name for it, or PortAudio's number
    main: bool = False  # the table hears it


def outputs() -> list[Output]:
    return of_devices(list_devices("output"), named_speakers())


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


def of_devices(found: Sequence[Device], speakers: Sequence[Device] = ()) -> list[Output]:
    """An equaliser, a combined output or an alias is as public as whatever it feeds."""
    table = [each for each in found if any(map(each.same_as, speakers))]
    table = table or [each for each in found if each.default] or list(found)
    feeds = {each.address: each.feeds for each in found}

    def reach(address: str | int, seen: frozenset[str | int] = frozenset()) -> set[str | int]:
        return {address}.union(*(reach(fed, seen | {address}) for fed in feeds.get(address, ()) if fed not in seen))

    def ends(device: Device) -> set[str | int]:
        return reach(device.address) if device.served else {_card(device.name)}

    heard = set[str | int]().union(*map(ends, table))
    return [Output(each.name, each.address, main=bool(ends(each) & heard) or _is_alias(each)) for each in found]


def _is_alias(device: Device) -> bool:
    """There is no telling where ALSA's "sysdefault", "dmix" and the like lead."""
    return sys.platform == "linux" and not device.served and not _CARD.search(device.name)


def _card(name: str) -> str:
    if sys.platform != "linux":
        return name
    return card[1] if (card := _CARD.search(name)) else os.getenv("ALSA_CARD", "0")
