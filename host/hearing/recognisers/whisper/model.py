"""Run Whisper: encode a segment of sound, then grow a tree of transcripts over it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import numpy.typing as npt

from host.audio.mel import Floats, mel_power
from host.audio.samples import RATE, Samples
from host.base.runtime import open_model
from host.hearing.recognisers.whisper.tokens import tokens_in

STEPS_A_SECOND = 50  # The encoder's output rate.
WINDOW_STEPS = 1500  # The 30 s that Whisper was trained on.
MEL_BANDS = 80
_PADDING_STEPS = 32  # Steps that are computed in place of all the padding.
_LAST_STEPS = 4  # At the window's very end, which are always computed.
_TAIL = 0.4  # Seconds of padding after the sound that are computed in full.
_MOST_DEAD_NODES = 16  # That a tree carries along, since dropping them copies its cache.


def log_mel(samples: Samples, steps: int, warp: float = 1.0) -> Floats:
    mel = np.log10(np.maximum(mel_power(samples, MEL_BANDS, 2 * steps, warp), 1e-10))
    return np.asarray((np.maximum(mel, mel.max() - 8) + 4) / 4, np.float32)


def sampled_window(seconds: float) -> tuple[npt.NDArray[np.int64], Floats]:
    """Which of the 1,500 steps to compute, and the log of how many each stands for.

    Whisper was trained on sound padded with silence to 30 s, and loops or drops words when the
    padding is cut. So the padding stays, but is sampled: a few of its steps represent the
    rest, weighted to match in every attention. A word then costs a fifteenth of the window.
    """
    tail = WINDOW_STEPS - _LAST_STEPS
    heard = min(round((seconds + _TAIL) * STEPS_A_SECOND), tail - _PADDING_STEPS)
    edges = np.linspace(heard, tail, _PADDING_STEPS + 1)
    places = [np.arange(heard), (edges[:-1] + edges[1:]) // 2, np.arange(tail, WINDOW_STEPS)]
    weights = [np.zeros(heard), np.log(np.diff(edges)), np.zeros(_LAST_STEPS)]
    return np.concatenate(places).astype(np.int64), np.concatenate(weights).astype(np.float32)


class WhisperModel:
    def __init__(self, folder: Path) -> None:
        self.tokens = tokens_in(folder)
        self._embeddings = folder / "embeddings.npy"
        self.encoder = open_model(folder / "encoder.onnx")
        self.decoder = open_model(folder / "decoder.onnx")

    def embedded(self, tokens: Sequence[int]) -> Floats:
        # Mapped anew each time, or the pages that were touched would pile up to 75 MB.
        return np.asarray(np.load(self._embeddings, mmap_mode="r")[list(tokens)], np.float32)

    def encode(self, samples: Samples, warp: float = 1.0) -> "Tree":
        places, weights = sampled_window(len(samples) / RATE)
        feed = {
            "mel": log_mel(samples, len(places), warp)[None],
            "places": places,
            "weights": np.tile(weights, (1, 1, len(places), 1)),
        }
        names = [output.name for output in self.encoder.get_outputs()]
        return Tree(self, dict(zip(names, self.encoder.run(names, feed), strict=True)), weights)


class Tree:
    """The tokens tried on one segment of sound. Nodes are numbered as they are added."""

    def __init__(self, model: WhisperModel, sound: dict[str, Floats], weights: Floats) -> None:
        self._model = model
        self._sound = sound | {"weights": weights}
        heads, head_size, _ = sound["sound_keys0"].shape
        empty = np.zeros((heads, 0, head_size), np.float32)
        self._kv_cache = {name.removeprefix("sound_"): empty for name in sound}
        self._ancestry: list[list[int]] = []
        self._cached = np.zeros(0, np.int64)
        """The node that each row of the cache belongs to, in rising order."""

    def __len__(self) -> int:
        return len(self._ancestry)

    def start(self, tokens: Sequence[int]) -> tuple[Floats, Floats]:
        """Start a new root with a run of tokens, and see what follows the last."""
        parents = [-1, *range(len(self), len(self) + len(tokens) - 1)]
        return self.grow(tokens, parents, wanted=[len(tokens) - 1])

    def prune(self, kept: Sequence[int]) -> None:
        """Only these nodes will be grown from. The cache takes 74 kB a node in Whisper small."""
        alive = np.isin(self._cached, [node for each in kept for node in self._ancestry[each]])
        if np.count_nonzero(~alive) > _MOST_DEAD_NODES:
            self._cached = self._cached[alive]
            for name, rows in self._kv_cache.items():
                self._kv_cache[name] = rows.compress(alive, axis=1)

    def grow(
        self, tokens: Sequence[int], parents: Sequence[int], wanted: Sequence[int] | None = None
    ) -> tuple[Floats, Floats]:
        """Add each token under its parent node (-1 for none).

        Returns, for each new node, the log-probability of every next token, and the
        cross-attention over the sound, which gives that token's time.
        """
        first = len(self)
        self._cached = np.append(self._cached, np.arange(first, first + len(tokens)))
        mask = np.full((len(tokens), len(self._cached)), -1e9, np.float32)
        for row, parent in enumerate(parents):
            self._ancestry.append([*(self._ancestry[parent] if parent >= 0 else ()), first + row])
            mask[row, self._cached.searchsorted(self._ancestry[-1])] = 0
        feed = {
            "embedded": self._model.embedded(tokens),
            "places": np.array([len(line) - 1 for line in self._ancestry[first:]], np.int64),
            "mask": mask,
            "rows": np.array(wanted or range(len(tokens)), np.int64),
        }
        # These names are stored in the models that are already on disk.
        names = ["chances", "focus", *(f"all_{name}" for name in self._kv_cache)]
        feed |= self._sound | self._kv_cache
        log_probs, attention, *kv_cache = self._model.decoder.run(names, feed)
        self._kv_cache = dict(zip(self._kv_cache, kv_cache, strict=True))
        return log_probs, attention
