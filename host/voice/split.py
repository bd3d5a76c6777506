"""Cut a Piper voice in two, so that its vocoder can be run on a little at a time."""

import shutil
import sys
from pathlib import Path

import onnx
from onnx import helper
from onnx.utils import Extractor


def split(source: Path, target: Path) -> None:
    published = next(source.glob("*.onnx"))
    shutil.copy(f"{published}.json", target / "voice.json")
    model = onnx.load(published)
    graph = model.graph
    frames = next(node for node in graph.node if node.name.startswith("/dec/conv_pre")).input[0]
    graph.value_info.append(
        helper.make_tensor_value_info(frames, onnx.TensorProto.FLOAT, [1, "channels", "frames"])
    )
    parts = Extractor(model)
    inputs, outputs = ([each.name for each in side] for side in (graph.input, graph.output))
    onnx.save(parts.extract_model(inputs, [frames]), target / "reader.onnx")
    onnx.save(parts.extract_model([frames], outputs), target / "vocoder.onnx")


if __name__ == "__main__":
    split(*map(Path, sys.argv[1:]))
