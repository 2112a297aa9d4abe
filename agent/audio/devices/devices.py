"""Which devices there are, and which of them a name means."""

from collections.abc import Sequence
from contextlib import suppress

from agent.audio.devices import pulse, streams
from agent.audio.devices.basics import NOUNS, Device, Kind, SoundUnavailable


def list_devices(kind: Kind) -> list[Device]:
    """Under the names in the user's sound settings. Raises `SoundUnavailable` if there is no way to ask."""
    with suppress(SoundUnavailable):
        if served := pulse.devices(kind):
            return served
    return streams.devices(kind)


def find_device(kind: Kind, name: str | None = None) -> Device:
    """The device with `name` in its name, or else the default. It opens nothing. Raises `SoundUnavailable`."""
    if name:
        return named(kind, list_devices(kind), name)
    streams.default_device(kind)  # The default is reached through PortAudio, even where a server names it.
    for listing in (list_devices, streams.devices):
        if default := next((each for each in listing(kind) if each.default), None):
            return default
    raise streams.none_found(kind)


def named(kind: Kind, found: Sequence[Device], name: str) -> Device:
    part, noun = name.strip().casefold(), NOUNS[kind]
    partly = [each for each in found if part in each.name.casefold()]
    matches = (
        [each for each in found if part in (each.name.casefold(), each.label.casefold())]
        or [each for each in found if each.served and part == str(each.address).casefold()]
        # Every output has a monitor of nearly the same name, which is seldom what is meant.
        or [each for each in partly if not each.monitor]
        or partly
        or [each for each in found if each.served and part in str(each.address).casefold()]
    )
    if not matches:
        choices = f"Choose from {_listed(offered(found))}." if offered(found) else "None is connected."
        raise SoundUnavailable(f"No {noun} has {name!r} in its name. {choices}")
    # PortAudio has nothing but their order to tell namesakes apart by.
    if len({each.address if each.served else each.name for each in matches}) > 1:
        raise SoundUnavailable(f"More than one {noun} has {name!r} in its name. Choose from {_listed(matches)}.")
    return matches[0]


def offered(found: Sequence[Device]) -> list[Device]:
    """Those that sound settings show."""
    return [each for each in found if each.default or not each.monitor]


def unique_name(device: Device, found: Sequence[Device]) -> str:
    """The most lasting name that means this device and no other."""
    if sum(each.label.casefold() == device.label.casefold() for each in found) <= 1:
        return device.label
    return str(device.address) if device.served else device.name


def _listed(found: Sequence[Device]) -> str:
    return ", ".join(repr(unique_name(each, found)) for each in found)
