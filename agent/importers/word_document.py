"""The lines of a Word document, which is how Teams, Meet and Otter offer a transcript."""

import zipfile
import zlib
from pathlib import Path
from xml.etree import ElementTree

from agent.storage.errors import BadInput
from agent.storage.text import LARGEST_FILE

_BODY = "word/document.xml"
_SPACING = {"p": "\n", "br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}


def word_text(path: Path) -> str | None:
    """None if it is another kind of file."""
    if not (path.is_file() and zipfile.is_zipfile(path)):  # Looking into a pipe would use it up.
        return None
    try:
        with zipfile.ZipFile(path) as archive:
            if _BODY not in archive.namelist():
                raise BadInput(f"{path}: this is an archive. Unpack it, and give the transcript or folder inside.")
            if archive.getinfo(_BODY).file_size > LARGEST_FILE:
                raise BadInput(f"{path}: too large (the limit is {LARGEST_FILE // 10**6} MB, unpacked).")
            body = ElementTree.fromstring(archive.read(_BODY))
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError):
        raise BadInput(f"{path}: this Word document is damaged. Download it again, or save it as plain text.") from None
    parts = ((each.tag.rpartition("}")[2], each.text or "") for each in body.iter())
    return "".join(text if tag == "t" else _SPACING.get(tag, "") for tag, text in parts).removeprefix("\n")
