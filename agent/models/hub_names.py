"""Language models that the user names on the hub, as opposed to those in the catalogue."""

import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from agent.models.catalogue import Model, ModelUnavailable

_WORD = r"\w[\w.+-]*"
_NAME = re.compile(
    rf"(?:(?:https://)?(?:hf|huggingface)\.co/)?(?P<repo>{_WORD}/{_WORD})(?<!\.gguf)"
    rf"(?:[:/](?:(?:blob|resolve)/main/)?(?P<file>(?:{_WORD}/)*{_WORD}\.gguf)|:(?P<quantisation>[\w-]+))?",
    re.ASCII | re.IGNORECASE,
)
_PART = re.compile(r"-\d{5}-of-\d{5}\.gguf$", re.IGNORECASE)
_PREFERRED = ("Q4_K_M", "Q4_0", "Q4_K_S", "Q5_K_M", "Q6_K", "Q8_0")  # On a CPU, smaller is faster.
_LISTED = 8


@dataclass(frozen=True)
class HubName:
    repo: str
    file: str = ""
    quantisation: str = ""

    def __str__(self) -> str:
        return ":".join(filter(None, (self.repo, self.file, self.quantisation)))

    @property
    def model(self) -> Model:
        """Without a source, since finding the file takes the network."""
        folder = f"hub-{self.repo.partition('/')[2][:40]}-{hashlib.sha256(str(self).encode()).hexdigest()[:8]}"
        return Model(folder, str(self), "language", "", None, None, built_size=0, quantisation="")

    def choose(self, list_files: Callable[[str], Iterable[str]]) -> str:
        """The file that is meant."""
        file = self.file or self._best(list_files(self.repo))
        if _PART.search(file):
            raise ModelUnavailable(f"{self} comes in parts. Download them, and give --model the path of the first.")
        return file

    def _best(self, files: Iterable[str]) -> str:
        # A projector for images is no model.
        models = [name for name in files if name.lower().endswith(".gguf") and "mmproj" not in name.lower()]
        if not models:
            raise ModelUnavailable(f"{self.repo} has no GGUF file. Look for a repository whose name ends in -GGUF.")
        models.sort(key=lambda name: (bool(_PART.search(name)), len(name), name))
        if self.quantisation:
            matches = _quantised(models, [self.quantisation])
        else:
            whole = [name for name in models if not _PART.search(name)] or models[:1]
            matches = _quantised(whole, _PREFERRED) or (whole if len(whole) == 1 else [])
        if not matches:
            some = ", ".join(models[:_LISTED]) + ", ..." * (len(models) > _LISTED)
            raise ModelUnavailable(f"Can't tell which file {self} means. Name one as {self.repo}:FILE, from {some}.")
        return matches[0]


def hub_name(text: str) -> HubName | None:
    """
    >>> [str(hub_name(text)) for text in ("o/r", "hf.co/o/r:q8_0", "o/r/small/m.gguf", "folder/m.gguf", "../r")]
    ['o/r', 'o/r:Q8_0', 'o/r:small/m.gguf', 'None', 'None']
    """
    if not (found := _NAME.fullmatch(text)):
        return None
    return HubName(found["repo"], found["file"] or "", (found["quantisation"] or "").upper())


def _quantised(files: list[str], wanted: Iterable[str]) -> list[str]:
    return [
        name
        for quantisation in wanted
        for name in files
        if re.search(rf"(?<![a-z\d]){re.escape(quantisation)}(?!\w)", name, re.IGNORECASE)
    ]
