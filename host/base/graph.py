"""A small builder of ONNX graphs with 8-bit weights."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import onnx
from onnx import helper, numpy_helper

Weights = npt.NDArray[np.float32]
CONTRIB = "com.microsoft"


class Graph:
    """Each method adds nodes and returns the name of their result."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, shape: Sequence[int | str], *, integers: bool = False) -> str:
        kind = onnx.TensorProto.INT64 if integers else onnx.TensorProto.FLOAT
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))

    def constant(self, value: npt.ArrayLike) -> str:
        array = np.asarray(value)
        if array.dtype.kind == "f":
            array = array.astype(np.float32)
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def op(self, kind: str, *inputs: str | npt.ArrayLike, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        result = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def normalised(self, rows: str) -> tuple[str, str]:
        """Rows scaled to a peak of one, and their peaks.

        The runtime quantises a whole matrix at one scale, and a few of Whisper's frames are
        a hundred times the rest. Normalising first keeps the others' precision.
        """
        peaks = self.op("Max", self.op("ReduceMax", self.op("Abs", rows), [-1]), 1e-6)
        return self.op("Div", rows, peaks), peaks

    def linear(self, normalised: tuple[str, str], weight: Weights, bias: Weights | None) -> str:
        rows, peaks = normalised
        scale = np.maximum(np.abs(weight).max(axis=1), 1e-8) / 127
        whole = np.round(weight / scale[:, None]).astype(np.int8).T
        product = self.op("DynamicQuantizeMatMul", rows, whole, scale, domain=CONTRIB)
        product = self.op("Mul", product, peaks)
        return product if bias is None else self.op("Add", product, bias)

    def save(self, path: Path) -> None:
        graph = helper.make_graph(
            self._nodes, path.stem, self._inputs, self._outputs, self._constants
        )
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(CONTRIB, 1)]
        model = helper.make_model(graph, ir_version=9, opset_imports=opsets)
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")
