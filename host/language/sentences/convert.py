"""Take the weights out of the published all-MiniLM-L6-v2, so that adapters can be added to them."""

import shutil
import sys
from pathlib import Path

import numpy as np
import onnx
from onnx.numpy_helper import to_array


def convert(downloads: Path, target: Path) -> None:
    graph = onnx.load(downloads / "model_quantized.onnx").graph
    stored = {each.name: to_array(each) for each in graph.initializer}
    weights = {name: each for name, each in stored.items() if name.endswith((".weight", ".bias"))}
    for node in (node for node in graph.node if node.op_type == "MatMulInteger"):
        layer = node.name.removesuffix("/MatMul_quant").strip("/").replace("/", ".")
        weights[f"{layer}.weight"] = stored[node.input[1]]
        weights[f"{layer}.scale"] = stored[node.input[1].replace("_quantized", "_scale")]
    for kind in ("word", "position", "token_type"):
        for part in ("quantized", "scale", "zero_point"):
            weights[f"{kind}.{part}"] = stored[f"embeddings.{kind}_embeddings.weight_{part}"]
    np.savez(target / "weights.npz", allow_pickle=False, **weights)
    shutil.copy(downloads / "vocab.txt", target)


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
