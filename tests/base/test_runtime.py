"""Models that share one arena."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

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
