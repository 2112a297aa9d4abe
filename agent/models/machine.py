"""Whether this computer could run a larger model at a table's pace."""

import psutil

_CORES = 8
_MEMORY = 15_000_000_000  # bytes: what a 16 GB computer reports, with room to spare


def is_strong() -> bool:
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count() or 1
    return cores >= _CORES and psutil.virtual_memory().total >= _MEMORY
