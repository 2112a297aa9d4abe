"""Whether this computer could run a larger model at a table's pace."""

import ctypes
import os
import sys

_CORES = 8
_MEMORY = 15_000_000_000  # bytes: what a 16 GB computer reports, with room to spare


def is_strong() -> bool:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return cores >= _CORES and _memory() >= _MEMORY


def _memory() -> int:
    try:
        if sys.platform == "win32":
            kilobytes = ctypes.c_ulonglong()
            ctypes.windll.kernel32.GetPhysicallyInstalledSystemMemory(ctypes.byref(kilobytes))
            return kilobytes.value * 1024
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    except (OSError, ValueError):
        return 0
