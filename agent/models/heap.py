"""Loading or running a model frees far more memory than it keeps, and glibc holds on to that unless asked not to."""

import ctypes
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def give_back_memory() -> None:
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def give_back_large_blocks(large: int) -> None:
    """From now on, as soon as each is freed. Otherwise every thread keeps the most that it has ever needed."""
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_M_MMAP_THRESHOLD, large)
        set_option(_M_TRIM_THRESHOLD, 4 * large)
