"""Which of this computer's addresses the phones can reach. The default route won't tell, since a VPN takes it."""

import re
import socket
from ipaddress import IPv4Address

import psutil

from agent.storage.errors import BadInput

_WIFI = re.compile(r"wl|wi-?fi|wireless", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"^(?:br-|bridge\d{3}|docker|podman|cni|lx[cd]|incus|veth|virbr|vmnet|vnic|vbox|u?tun|tap|wg|zt|ppp|ipsec|feth)"
    r"|virtualbox|vmware|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|hamachi|warp",
    re.IGNORECASE,
)
# Windows may call any adapter "Ethernet 2". These are the host's end of VirtualBox, VMware and Hyper-V, and OpenVPN.
_VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0", "00:15:5d", "00:ff")


def local_address() -> str:
    up, found = {name for name, stats in psutil.net_if_stats().items() if stats.isup}, []
    for name, addresses in psutil.net_if_addrs().items():
        hardware = "".join(each.address for each in addresses if each.family == psutil.AF_LINK)
        virtual = bool(_VIRTUAL.search(name)) or hardware.lower().replace("-", ":").startswith(_VIRTUAL_HARDWARE)
        for address in (each.address for each in addresses if name in up and each.family == socket.AF_INET):
            # The first address is its network's router. A virtual one of those leads only to this computer's guests.
            router = address.endswith(".1")
            if _is_local(IPv4Address(address)) and not (virtual and router):
                tunnel = not hardware
                found.append(
                    (virtual, not _WIFI.match(name), tunnel, router, not address.startswith("192.168."), address)
                )
    if not found:
        raise BadInput("This computer is on no local network. Join the phones' Wi-Fi, or give --address.")
    return min(found)[-1]


def _is_local(address: IPv4Address) -> bool:
    return address.is_private and not (address.is_loopback or address.is_link_local)
