"""Fit the sentence model's adapters and its head to the example sentences."""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from host.cli.fetching import fetch
from host.cli.optional_models import SentenceLoader
from host.language.sentences import network
from host.language.sentences.classifier import WEIGHTS
from host.language.sentences.network import Array, Weights
from host.language.sentences.wordpiece import WordPiece
from scripts.intents.examples import Example, Variations, digest, examples

_RANK = 16  # Of each adapter.
_LEARNING_RATE = 2e-3
_HEAD_RATE = 3.0  # Times that, for the head, which starts from nothing.
_WEIGHT_DECAY = 0.02
_SMOOTHING = 0.02  # Of the labels, so that the probabilities stay modest.
_DROPOUT = 0.1  # Of the pieces' vectors.
_LENGTHS = (6, 9, 12, 15, 18, 22, 30)  # Batches are padded to these, so few shapes are compiled.
_BATCH = 48

Batch = tuple[Array, Array]
"""Piece ids, with 0 for padding, and labels."""


def _batches(shown: Sequence[tuple[list[int], int]], chance: random.Random) -> list[Batch]:
    by_length: dict[int, list[tuple[list[int], int]]] = defaultdict(list)
    for ids, label in chance.sample(shown, len(shown)):
        length = next((each for each in _LENGTHS if each >= len(ids)), _LENGTHS[-1])
        by_length[length].append(((ids + [0] * length)[:length], label))
    found = []
    for rows in by_length.values():
        filled = rows + chance.choices(rows, k=-len(rows) % _BATCH)
        for at in range(0, len(filled), _BATCH):
            ids_of, labels = zip(*filled[at : at + _BATCH], strict=True)
            found.append((np.array(ids_of), np.array(labels)))
    return chance.sample(found, len(found))


def _untrained(base: Weights, labels: int) -> dict[str, Array]:
    chance, tuned = np.random.default_rng(1), {}
    for name in (f"encoder.layer.{n}.{d}" for n in range(network.LAYERS) for d in network.DENSE):
        rows, columns = base[f"{name}.weight"].shape
        tuned[f"{name}.down"] = chance.normal(0, rows**-0.5, (rows, _RANK)).astype(np.float32)
        tuned[f"{name}.up"] = np.zeros((_RANK, columns), np.float32)
    head = np.zeros((columns, labels), np.float32)
    return tuned | {"head.weight": head, "head.bias": head[0]}


def _fitted(base: Weights, labels: int, batches: Sequence[Batch]) -> Iterator[Weights]:
    """After each batch."""
    rate = optax.linear_onecycle_schedule(len(batches), _LEARNING_RATE, 0.08, 0.9)
    optimiser = optax.chain(
        optax.clip_by_global_norm(1.0),
        optax.adamw(rate, weight_decay=_WEIGHT_DECAY),
        optax.masked(optax.scale(_HEAD_RATE), lambda p: {n: n.startswith("head") for n in p}),
    )
    frozen = {n: jnp.asarray(w, "float32") for n, w in base.items() if n.startswith("e")}

    def loss(tuned: Weights, frozen: Weights, pieces: Array, mask: Array, wanted: Array) -> Array:
        targets = optax.smooth_labels(jax.nn.one_hot(wanted, labels), _SMOOTHING)
        logits = network.logits(jnp, frozen, tuned, pieces, mask)
        return optax.softmax_cross_entropy(logits, targets).mean()

    def step(tuned: Weights, state: Any, *given: Any) -> Any:
        changes, state = optimiser.update(jax.grad(loss)(tuned, *given), state, tuned)
        return optax.apply_updates(tuned, changes), state

    tuned, chance = _untrained(base, labels), np.random.default_rng(2)
    state, compiled = optimiser.init(tuned), jax.jit(step)
    for ids, wanted in batches:
        pieces = network.embedded(base, ids)
        pieces *= chance.random(pieces.shape, np.float32) > _DROPOUT
        tuned, state = compiled(tuned, state, frozen, pieces, (ids > 0).astype(np.float32), wanted)
        yield tuned


def train(written: Sequence[Example], epochs: int) -> None:
    from tqdm import tqdm

    folder = fetch(SentenceLoader.name)
    base, pieces = dict(np.load(folder / "weights.npz")), WordPiece(folder)
    labels, variations = sorted({each.label for each in written}), Variations(written, seed=1)
    chance, batches = random.Random(1), []
    for _ in range(epochs):
        shown = [(pieces.ids(variations.of(each)), labels.index(each.label)) for each in written]
        batches += _batches(shown, chance)
    tuned: Weights = {}
    for latest in tqdm(_fitted(base, len(labels), batches), total=len(batches), mininterval=10):
        tuned = latest
    halved: dict[str, Any] = {name: np.asarray(each, np.float16) for name, each in tuned.items()}
    np.savez_compressed(WEIGHTS, labels=labels, digest=digest(), **halved)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/train")
    parser.add_argument("--epochs", type=int, default=7)
    train(examples(), parser.parse_args().epochs)
