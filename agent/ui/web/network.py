"""Where the pages are served: this computer alone, or also one address on the local network."""

import os
import socket
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from ipaddress import IPv4Address

import psutil

from agent.storage.errors import BadInput

LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(7427, 7437)  # The same one each evening lets a phone's page carry on.
_NOT_WIFI = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "tailscale", "zt")


@dataclass(frozen=True)
class Endpoint:
    address: str  # the one that phones are given
    sockets: list[socket.socket]

    @property
    def port(self) -> int:
        return int(self.sockets[0].getsockname()[1])

    @property
    def hosts(self) -> set[str]:
        """Any other name for us is a stranger's, pointed here to get past the browser's own guards."""
        return {f"{name}:{self.port}" for name in (LOOPBACK, "localhost", self.address)}


def open_door(*, phones: bool, address: str | None, port: int | None) -> Endpoint:
    if address and not phones:
        raise BadInput("--address goes with --phones.")
    address = _checked(address) if address else local_address() if phones else LOOPBACK
    for each in _USUAL_PORTS if port is None else ():
        with suppress(OSError):
            return _bound(address, each)
    try:
        return _bound(address, port or 0)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise BadInput(f"The board can't be served at {address}, port {port or 'any'} ({cause}).") from error


def local_address() -> str:
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(_NOT_WIFI), not each.address.startswith("192.168."), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET and _is_local(IPv4Address(each.address))
    ]
    if not found:
        raise BadInput("This computer is on no local network. Join the phones' Wi-Fi, or give --address.")
    return min(found)[-1]


def _is_local(address: IPv4Address) -> bool:
    return address.is_private and not (address.is_loopback or address.is_link_local)


def _checked(address: str) -> str:
    with suppress(ValueError):
        if not IPv4Address(address).is_unspecified:
            return address
    raise BadInput(f'--address should be one of this computer\'s, such as 192.168.1.20, and not "{address}".')


def _bound(address: str, port: int) -> Endpoint:
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server((LOOPBACK, port)))]
        if address != LOOPBACK:
            sockets.append(socket.create_server((address, sockets[0].getsockname()[1])))
        stack.pop_all()
    return Endpoint(address, sockets)
