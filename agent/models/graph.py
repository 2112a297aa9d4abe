"""Assembles an ONNX network node by node. Import this only to assemble one, since it brings in `onnx`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Operand = str | NDArray[Any]
"""The name of an input or of an earlier result, or else a constant."""

MICROSOFT = "com.microsoft"

_LARGEST_WEIGHT = 63  # Seven bits, because eight overflow on x86 processors without VNNI.


class Graph:
    def __init__(self) -> None:
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(MICROSOFT, 1)]
        self._model = helper.make_model(helper.make_graph([], "graph", [], []), ir_version=8, opset_imports=versions)

    def input(self, name: str, kind: str = "float32") -> str:
        element = helper.np_dtype_to_tensor_dtype(np.dtype(kind))
        self._model.graph.input.append(helper.make_tensor_value_info(name, element, None))
        return name

    def output(self, name: str) -> None:
        self._model.graph.output.add(name=name)

    def apply(self, operator: str, *operands: Operand, domain: str = "", **settings: Any) -> str:
        """Adds a node, and returns the name of its result."""
        inputs = [each if isinstance(each, str) else self._constant(each) for each in operands]
        result = f"result{len(self._model.graph.node)}"
        self._model.graph.node.append(helper.make_node(operator, inputs, [result], domain=domain, **settings))
        return result

    def model(self) -> bytes:
        """What an .onnx file would hold."""
        return bytes(self._model.SerializeToString())

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._model.graph.initializer)}"
        self._model.graph.initializer.append(numpy_helper.from_array(array, name))
        return name


def quantised(weight: NDArray[Any]) -> Sequence[Operand]:
    """A linear layer's weight as DynamicQuantizeMatMul takes it: whole numbers, their scales and their zeros."""
    scale = abs(weight).max(axis=1) / _LARGEST_WEIGHT
    return np.rint(weight / scale[:, None]).astype(np.int8).T, scale, np.zeros(len(scale), dtype=np.int8)
