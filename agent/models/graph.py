"""Just enough of the ONNX format (onnx.proto) to describe a network, without depending on the `onnx` package."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

Operand = str | NDArray[Any]
"""The name of an input or of an earlier result, or else a constant."""

MICROSOFT = "com.microsoft"

_TYPES = {"float32": 1, "int8": 3, "int64": 7}
_INTEGER, _INTEGER_LIST = 2, 7
_VERSIONS = {"": 17, MICROSOFT: 1}
_FORMAT_VERSION = 8


class Graph:
    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def input(self, name: str, kind: str = "float32") -> str:
        self._parts.append(_field(11, _tensor(name, kind)))
        return name

    def output(self, name: str) -> None:
        self._parts.append(_field(12, _tensor(name, "float32")))

    def apply(self, operator: str, *operands: Operand, domain: str = "", **settings: int | Sequence[int]) -> str:
        """Adds a node, and returns the name of its result."""
        node = b"".join(_field(1, each if isinstance(each, str) else self._constant(each)) for each in operands)
        node += b"".join(_field(5, _field(1, name) + _setting(value)) for name, value in settings.items())
        result = f"result{len(self._parts)}"
        self._parts.append(_field(1, node + _field(2, result) + _field(4, operator) + _field(7, domain)))
        return result

    def model(self) -> bytes:
        """What an .onnx file would hold."""
        versions = [_field(8, _field(1, domain) + _field(2, version)) for domain, version in _VERSIONS.items()]
        parts = [_field(2, "graph"), *self._parts]
        # Joined only once, because the weights are in there.
        return b"".join([_field(1, _FORMAT_VERSION), *versions, _heading(7, sum(map(len, parts))), *parts])

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._parts)}"
        described = b"".join(_field(1, size) for size in array.shape) + _field(2, _TYPES[array.dtype.name])
        self._parts.append(_field(5, described + _field(8, name) + _field(9, array.tobytes())))
        return name


def _tensor(name: str, kind: str) -> bytes:
    return _field(1, name) + _field(2, _field(1, _field(1, _TYPES[kind])))


def _setting(value: int | Sequence[int]) -> bytes:
    if isinstance(value, int):
        return _field(3, value) + _field(20, _INTEGER)
    return b"".join(_field(8, number) for number in value) + _field(20, _INTEGER_LIST)


def _field(number: int, value: int | str | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    data = value.encode() if isinstance(value, str) else value
    return _heading(number, len(data)) + data


def _heading(number: int, length: int) -> bytes:
    return _varint(number << 3 | 2) + _varint(length)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
