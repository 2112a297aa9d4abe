from types import SimpleNamespace

import psutil
import pytest

from agent.models.machine import is_strong


@pytest.mark.parametrize(
    ("allowed", "gigabytes", "strong"), [(8, 16, True), (2, 16, False), (8, 8, False), (None, 16, True)]
)
def test_a_strong_computer_has_the_memory_and_may_use_the_cores(monkeypatch, allowed, gigabytes, strong):
    process = SimpleNamespace(cpu_affinity=lambda: range(allowed)) if allowed else object()  # macOS has no affinity
    monkeypatch.setattr(psutil, "Process", lambda: process)
    monkeypatch.setattr(psutil, "cpu_count", lambda: 8)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=gigabytes * 10**9))
    assert is_strong() == strong
