"""Turn OpenAI's published Whisper weights into the two 8-bit graphs that we run.

Our decoder takes any tree of tokens in one call, given a mask of who descends from whom.
That is what lets a search weigh every expected answer for the price of one transcript.
"""

import json
import sys
from pathlib import Path

import numpy as np
from safetensors import safe_open

from host.base.graph import CONTRIB, Graph, Weights
from host.hearing.recognisers.whisper.tokens import tokens_in, write_vocabulary

HEAD_SIZE = 64  # Values in an attention head, in every size of Whisper.
MEL_BANDS = 80


class _Whisper:
    def __init__(self, source: Path) -> None:
        self._file = source / "model.safetensors"
        with safe_open(self._file, "numpy") as file:
            self._names = set(file.keys())
        self.width = len(self.tensor("decoder.layer_norm.bias"))
        self.heads = self.width // HEAD_SIZE
        self.layers = sum("decoder" in n and n.endswith("fc1.bias") for n in self._names)
        settings = json.loads((source / "generation_config.json").read_text("utf-8"))
        self.alignment_heads: list[list[int]] = settings["alignment_heads"]

    def tensor(self, name: str) -> Weights:
        # Opened anew for each tensor, so that the whole file is never in memory at once.
        with safe_open(self._file, "numpy") as file:
            return np.asarray(file.get_tensor(f"model.{name}"), np.float32)

    def norm(self, g: Graph, x: str, name: str) -> str:
        gain, bias = self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")
        return g.op("LayerNormalization", x, gain, bias)

    def linear(self, g: Graph, x: tuple[str, str], name: str) -> str:
        bias = self.tensor(f"{name}.bias") if f"model.{name}.bias" in self._names else None
        return g.linear(x, self.tensor(f"{name}.weight"), bias)

    def added(self, g: Graph, x: str, branch: str, name: str) -> str:
        return g.op("Add", x, self.linear(g, g.normalised(branch), name))

    def feed_forward(self, g: Graph, x: str, layer: str) -> str:
        normed = g.normalised(self.norm(g, x, f"{layer}.final_layer_norm"))
        wide = g.op("Gelu", self.linear(g, normed, f"{layer}.fc1"))
        return self.added(g, x, wide, f"{layer}.fc2")

    def by_head(self, g: Graph, x: str, order: tuple[int, int, int] = (1, 0, 2)) -> str:
        return g.op("Transpose", g.op("Reshape", x, [-1, self.heads, HEAD_SIZE]), perm=order)

    def merged(self, g: Graph, x: str) -> str:
        return g.op("Reshape", g.op("Transpose", x, perm=(1, 0, 2)), [-1, self.width])

    def encoder(self) -> Graph:
        g = Graph()
        x = g.input("mel", [1, MEL_BANDS, "frames"])
        g.input("weights", [1, 1, "steps", "steps"])
        for conv, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            weight, bias = self.tensor(f"{conv}.weight"), self.tensor(f"{conv}.bias")
            x = g.op("Gelu", g.op("Conv", x, weight, bias, pads=[1, 1], strides=[stride]))
        places = g.op(
            "Gather",
            self.tensor("encoder.embed_positions.weight"),
            g.input("places", ["steps"], integers=True),
        )
        x = g.op("Add", g.op("Transpose", x, perm=(0, 2, 1)), places)
        for index in range(self.layers):
            layer = f"encoder.layers.{index}"
            normed = g.normalised(self.norm(g, x, f"{layer}.self_attn_layer_norm"))
            qkv = [self.linear(g, normed, f"{layer}.self_attn.{part}_proj") for part in "qkv"]
            mixed = g.op(
                "MultiHeadAttention", *qkv, "", "", "weights", num_heads=self.heads, domain=CONTRIB
            )
            x = self.feed_forward(g, self.added(g, x, mixed, f"{layer}.self_attn.out_proj"), layer)
        sound = g.normalised(self.norm(g, x, "encoder.layer_norm"))
        for index in range(self.layers):
            name = f"decoder.layers.{index}.encoder_attn"
            keys, values = (self.linear(g, sound, f"{name}.{part}_proj") for part in "kv")
            g.output(f"sound_keys{index}", self.by_head(g, keys, (1, 2, 0)))
            g.output(f"sound_values{index}", self.by_head(g, values))
        return g

    def _self_attention(self, g: Graph, x: str, index: int) -> str:
        name = f"decoder.layers.{index}.self_attn"
        normed = g.normalised(self.norm(g, x, f"{name}_layer_norm"))
        query, *new = (self.by_head(g, self.linear(g, normed, f"{name}.{p}_proj")) for p in "qkv")
        keys, values = (
            g.op("Concat", g.input(f"{part}{index}", [self.heads, "past", HEAD_SIZE]), each, axis=1)
            for part, each in zip(("keys", "values"), new, strict=True)
        )
        g.output(f"all_keys{index}", keys)
        g.output(f"all_values{index}", values)
        scores = g.op("FusedMatMul", query, keys, transB=1, alpha=HEAD_SIZE**-0.5, domain=CONTRIB)
        mixed = g.op("MatMul", g.op("Softmax", g.op("Add", scores, "mask")), values)
        return self.added(g, x, self.merged(g, mixed), f"{name}.out_proj")

    def _cross_attention(self, g: Graph, x: str, index: int) -> tuple[str, str]:
        name = f"decoder.layers.{index}.encoder_attn"
        normed = g.normalised(self.norm(g, x, f"{name}_layer_norm"))
        query = self.by_head(g, self.linear(g, normed, f"{name}.q_proj"))
        keys = g.input(f"sound_keys{index}", [self.heads, HEAD_SIZE, "steps"])
        values = g.input(f"sound_values{index}", [self.heads, "steps", HEAD_SIZE])
        scores = g.op("FusedMatMul", query, keys, alpha=HEAD_SIZE**-0.5, domain=CONTRIB)
        attention = g.op("Softmax", g.op("Add", scores, "weights"))
        mixed = self.merged(g, g.op("MatMul", attention, values))
        return self.added(g, x, mixed, f"{name}.out_proj"), attention

    def decoder(self, embeddings: Weights) -> Graph:
        g = Graph()
        places = g.op(
            "Gather",
            self.tensor("decoder.embed_positions.weight"),
            g.input("places", ["new"], integers=True),
        )
        x = g.op("Add", g.input("embedded", ["new", self.width]), places)
        g.input("mask", ["new", "all"])
        g.input("weights", ["steps"])
        rows = g.input("rows", ["wanted"], integers=True)
        timing = []
        for index in range(self.layers):
            x, attention = self._cross_attention(g, self._self_attention(g, x, index), index)
            if heads := [head for layer, head in self.alignment_heads if layer == index]:
                timing.append(g.op("Gather", attention, heads))
            x = self.feed_forward(g, x, f"decoder.layers.{index}")
        x = self.norm(g, g.op("Gather", x, rows), "decoder.layer_norm")
        g.output("chances", g.op("LogSoftmax", g.linear(g.normalised(x), embeddings, None)))
        focus = g.op("ReduceMean", g.op("Concat", *timing, axis=0), [0], keepdims=0)
        g.output("focus", g.op("Gather", focus, rows))
        return g


def convert(source: Path, target: Path) -> None:
    """Write the runnable model into `target` from the published files in `source`."""
    whisper = _Whisper(source)
    published_ids = write_vocabulary(source / "tokenizer.json", target)
    embeddings = whisper.tensor("decoder.embed_tokens.weight")[published_ids]
    np.save(target / "embeddings.npy", embeddings.astype(np.float16))
    whisper.encoder().save(target / "encoder.onnx")
    whisper.decoder(embeddings[: tokens_in(target).end + 1]).save(target / "decoder.onnx")


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
