"""ONNX Runtime: one arena for all models, and no telemetry."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from host.base.graph import Graph
from host.base.runtime import open_model


def test_results_outlive_other_models_runs_and_the_shrinking_of_the_arena(tmp_path, capfd):
    graph = Graph()
    graph.output("y", graph.op("Neg", graph.op("Add", graph.input("x", ["n"]), 1.0)))
    graph.save(tmp_path / "model.onnx")

    def run(size):
        model = open_model(tmp_path / "model.onnx")
        return model.run(None, {"x": np.full(size, size % 7, np.float32)})[0]

    sizes = [12_000_000, 10, 6_000_000, 11]  # The large ones do not fit in the first region.
    with ThreadPoolExecutor(len(sizes)) as pool:
        results = list(pool.map(run, sizes))
    run(1)
    assert [(each.min(), each.max()) for each in results] == [(-1 - n % 7,) * 2 for n in sizes]
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("first", ["host.base.runtime", "host.hearing.frames", "host.voice.piper"])
def test_telemetry_never_starts_whichever_module_loads_the_runtime(first, tmp_path):
    """It begins by storing a device ID. The environment is bare, since `CI` turns it off too."""
    subprocess.run([sys.executable, "-c", f"import {first}"], env={"HOME": tmp_path}, check=True)
    assert list(tmp_path.rglob("*onnxruntime*")) == []
