"""Loading a model frees far more memory than it keeps, and glibc holds on to that unless it is asked not to."""

import ctypes
import sys


def give_back_memory() -> None:
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
