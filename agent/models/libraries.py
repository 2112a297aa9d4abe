"""A library that won't load: its cause and its cure. No model is to blame for it."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb

from agent.models.catalogue import ModelUnavailable

_OURS = ("agent", "rules", "prompts")
_RUNTIME = ("msvcp140.dll", "msvcp140_1.dll", "vcomp140.dll")
_RUNTIME_INSTALLER = "https://aka.ms/vs/17/release/vc_redist.x64.exe"


class LibraryUnavailable(ModelUnavailable):
    pass


@contextmanager
def loading_libraries() -> Iterator[None]:
    """Raises `LibraryUnavailable` if an import fails. Any other error passes."""
    try:
        yield
    except Exception as error:
        if trouble := library_trouble(error):
            raise LibraryUnavailable(trouble) from error
        raise


def library_trouble(error: BaseException) -> str | None:
    """What to tell the user, if `error` came of importing a library. One that uses ctypes raises `OSError`."""
    if not isinstance(error, ImportError | OSError):
        return None
    frames = (frame for frame, _ in walk_tb(error.__traceback__) if frame.f_code.co_name == "<module>")
    modules = [*(frame.f_globals.get("__name__") for frame in frames), getattr(error, "name", None)]
    packages = (module.partition(".")[0] for module in modules if module)
    if not (library := next((name for name in packages if name not in (*_OURS, "__main__")), None)):
        return None
    if missing := next((name for name in _RUNTIME if _windows_lacks(name)), None):
        return (
            f"Windows lacks {missing}, which is part of Microsoft's Visual C++ runtime. "
            f"Install that from {_RUNTIME_INSTALLER} and start again."
        )
    return f"The library {library} would not load ({' '.join(str(error).split())}). Install Spare Chair again."


def _windows_lacks(library: str) -> bool:
    if sys.platform == "win32":
        try:
            ctypes.CDLL(library)
        except OSError:
            return True
    return False
