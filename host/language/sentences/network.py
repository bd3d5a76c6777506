"""The sentence model with our low-rank adapters (LoRA) and a linear head.

It is written for any library with NumPy's interface, so that training runs the same code in JAX.
"""

import math
from collections.abc import Mapping
from typing import Any

Array = Any
Weights = Mapping[str, Array]

LAYERS = 6
DENSE = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
"""The parts of a layer that have an adapter."""
_HEADS = 12
_EPSILON = 1e-12  # BERT's, for layer normalisation.
_MASKED = -1e4  # Added to the attention that padding gets.


def embedded(base: Weights, ids: Array) -> Array:
    """For rows of piece ids."""

    def rows(kind: str, at: Array) -> Array:
        steps = base[f"{kind}.quantized"][at].astype("float32") - base[f"{kind}.zero_point"]
        return steps * base[f"{kind}.scale"]

    return rows("word", ids) + rows("position", slice(ids.shape[1])) + rows("token_type", 0)


def logits(xp: Any, base: Weights, tuned: Weights, pieces: Array, mask: Array) -> Array:
    """`xp` is NumPy or JAX's. `pieces` is from `embedded`, and `mask` is 0 for padding."""
    batch, length, width = pieces.shape

    def dense(x: Array, name: str) -> Array:
        # The weights stay in 8 bits between calls, which is a quarter of the memory.
        plain = x @ base[f"{name}.weight"].astype("float32") * base[f"{name}.scale"]
        return plain + base[f"{name}.bias"] + x @ tuned[f"{name}.down"] @ tuned[f"{name}.up"]

    def normalised(x: Array, name: str) -> Array:
        centred = x - x.mean(-1, keepdims=True)
        unit = centred / xp.sqrt((centred * centred).mean(-1, keepdims=True) + _EPSILON)
        return unit * base[f"{name}.LayerNorm.weight"] + base[f"{name}.LayerNorm.bias"]

    x = normalised(pieces.reshape(-1, width), "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        query, key, value = (
            dense(x, f"{layer}.{part}").reshape(batch, length, _HEADS, -1).transpose(0, 2, 1, 3)
            for part in DENSE[:3]
        )
        scores = query @ key.transpose(0, 1, 3, 2) / math.sqrt(width / _HEADS)
        scores = scores + _MASKED * (1 - mask[:, None, None, :])
        odds = xp.exp(scores - scores.max(-1, keepdims=True))
        mixed = (odds / odds.sum(-1, keepdims=True) @ value).transpose(0, 2, 1, 3)
        x = x + dense(mixed.reshape(-1, width), f"{layer}.{DENSE[3]}")
        x = normalised(x, f"{layer}.attention.output")
        inner = dense(x, f"{layer}.{DENSE[4]}")
        cubic = math.sqrt(2 / math.pi) * (inner + 0.044715 * inner * inner * inner)
        gelu = inner * (1 + xp.tanh(cubic)) / 2
        x = normalised(x + dense(gelu, f"{layer}.{DENSE[5]}"), f"{layer}.output")
    mean = (x.reshape(batch, length, width) * mask[..., None]).sum(1) / mask.sum(1, keepdims=True)
    return mean @ tuned["head.weight"] + tuned["head.bias"]
