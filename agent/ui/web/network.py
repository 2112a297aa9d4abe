"""Where the pages are served: on loopback, and for phones also over HTTPS at one address on the local network."""

import os
import socket
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from ipaddress import IPv4Address
from pathlib import Path

from agent.storage.errors import BadInput
from agent.ui.web.adapters import local_address
from agent.ui.web.certificate import certificate_for

LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(7427, 7437)  # The same one each evening lets a phone's page carry on.


@dataclass(frozen=True)
class Port:
    socket: socket.socket
    host: str  # its address and port
    certificate: Path | None = None

    @property
    def origin(self) -> str:
        return f"{'https' if self.certificate else 'http'}://{self.host}"

    @property
    def hosts(self) -> set[str]:
        """Any other name for us is a stranger's, pointed here to get past the browser's own guards."""
        return {self.host, self.host.replace(f"{LOOPBACK}:", "localhost:")}


@dataclass(frozen=True)
class Endpoint:
    local: Port  # plain HTTP, which never leaves this computer, and so spares the board a warning
    network: Port | None
    signpost: Port | None = None  # plain HTTP that only redirects, so that an address can be typed without "https://"

    @property
    def ports(self) -> list[Port]:
        return [self.local, self.network] if self.network else [self.local]


def open_door(*, phones: bool, address: str | None, port: int | None) -> Endpoint:
    if address and not phones:
        raise BadInput("--address goes with --phones.")
    address = _checked(address) if address else local_address() if phones else LOOPBACK
    for each in _USUAL_PORTS if port is None else ():
        with suppress(OSError):
            return _bound(address, each, phones=phones)
    try:
        return _bound(address, port or 0, phones=phones)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise BadInput(f"The board can't be served at {address}, port {port or 'any'} ({cause}).") from error


def _checked(address: str) -> str:
    with suppress(ValueError):
        if not IPv4Address(address).is_unspecified:
            return address
    raise BadInput(f'--address should be one of this computer\'s, such as 192.168.1.20, and not "{address}".')


def _bound(address: str, port: int, *, phones: bool) -> Endpoint:
    with ExitStack() as stack:
        network = None
        if phones:
            secure = stack.enter_context(_listening(address, port))
            network = Port(secure, _host(secure), certificate_for(address))
            port = 0 if address == LOOPBACK else secure.getsockname()[1]  # One address can't have both on one port.
        plain = _listening(LOOPBACK, port)
        stack.pop_all()
    return Endpoint(Port(plain, _host(plain)), network, _signpost(address, port) if phones and port else None)


def _signpost(address: str, secure: int) -> Port | None:
    with suppress(OSError, OverflowError):
        listening = _listening(address, secure + len(_USUAL_PORTS))
        return Port(listening, _host(listening))
    return None


def _listening(address: str, port: int) -> socket.socket:
    listening = socket.create_server((address, port))
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Else small events wait to be sent together.
    return listening


def _host(listening: socket.socket) -> str:
    address, port = listening.getsockname()
    return f"{address}:{port}"
