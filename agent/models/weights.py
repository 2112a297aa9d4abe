"""Read a safetensors file one tensor at a time."""

import json
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401 (importing it teaches numpy bfloat16)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open


class Weights:
    def __init__(self, path: Path) -> None:
        # Plain reads: a memory map would keep the whole file resident by the end of a build.
        file: Any = safe_open(path, framework="numpy", backend="pread")
        self._file, self._path = file, path
        self.shapes: dict[str, tuple[int, ...]] = {
            name: tuple(file.get_slice(name).get_shape()) for name in file.offset_keys()
        }

    def read(self, name: str) -> NDArray[Any]:
        tensor: NDArray[Any] = self._file.get_tensor(name)
        return tensor

    def mapped(self, name: str) -> NDArray[Any]:
        """A large table of floats, of which only the rows that are used take up memory."""
        with self._path.open("rb") as file:
            header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            start = file.tell() + header[name]["data_offsets"][0]
        kind = {"F16": np.float16, "F32": np.float32}[header[name]["dtype"]]
        return np.memmap(self._path, kind, "r", start, self.shapes[name])
