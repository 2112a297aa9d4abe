import socket
from types import SimpleNamespace

import psutil
import pytest

from agent.storage.errors import BadInput
from agent.ui.web.adapters import local_address

REAL = "A4-83-E7-12-34-56"


def chosen(monkeypatch, *adapters):
    """Each is a name, an address and perhaps its hardware's."""
    families = socket.AF_INET, psutil.AF_LINK
    found = {
        name: [SimpleNamespace(family=family, address=it) for family, it in zip(families, addresses, strict=False)]
        for name, *addresses in (("lo", "127.0.0.1"), *adapters)
    }
    monkeypatch.setattr("psutil.net_if_addrs", lambda: found)
    monkeypatch.setattr("psutil.net_if_stats", lambda: dict.fromkeys(found, SimpleNamespace(isup=True)))
    return local_address()


@pytest.mark.parametrize("name", ["wlan0", "Wi-Fi", "en0", "Ethernet"])
def test_phones_are_given_the_address_of_the_real_network(monkeypatch, name):
    others = [
        ("docker0", "172.17.0.1", "02:42:ac:11:00:01"),
        ("vboxnet0", "192.168.56.1"),
        ("VirtualBox Host-Only Network", "192.168.56.2", REAL),
        ("Ethernet 2", "192.168.56.10", "0A-00-27-00-00-0C"),
        ("VMware Network Adapter VMnet8", "192.168.80.1", "00-50-56-C0-00-08"),
        ("vEthernet (WSL)", "192.168.112.1", "00-15-5D-01-02-03"),
        ("bridge100", "192.168.64.1", REAL),
        ("ProtonVPN", "10.2.0.2"),
        ("Office", "192.168.7.2"),  # a tunnel, named by its owner
        ("Local Area Connection", "10.8.0.6", "00-FF-12-34-56-78"),
        ("Local Area Connection* 2", "192.168.137.1", REAL),
    ]
    assert chosen(monkeypatch, *others, (name, "10.9.0.7", REAL)) == "10.9.0.7"


def test_wifi_comes_before_a_cable_and_a_virtual_switch_may_carry_the_real_network(monkeypatch):
    assert chosen(monkeypatch, ("eth0", "192.168.0.4", REAL), ("wlp2s0", "10.0.0.7", REAL)) == "10.0.0.7"
    switches = ("vEthernet (Default Switch)", "192.168.16.1", REAL), ("vEthernet (External)", "10.0.0.7", REAL)
    assert chosen(monkeypatch, *switches) == "10.0.0.7"


@pytest.mark.parametrize("adapters", [[], [("docker0", "172.17.0.1", REAL)]])
def test_no_address_is_better_than_one_that_no_phone_can_reach(monkeypatch, adapters):
    with pytest.raises(BadInput, match="no local network"):
        chosen(monkeypatch, *adapters)
