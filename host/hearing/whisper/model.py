"""Run Whisper: encode a stretch of sound, then grow a tree of transcripts over it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import numpy.typing as npt

from host.hearing.whisper.tokens import tokens_in
from host.runtime import open_model
from host.sound import RATE, Samples

Table = npt.NDArray[np.float32]

STEPS_A_SECOND = 50
_STEPS, _STAND_INS, _LAST_STEPS, _TAIL = 1500, 32, 4, 0.4
_WINDOW, _HOP, _BANDS = 400, 160, 80


@cache
def _mel_filters() -> Table:
    """Slaney's mel scale: linear up to 1 kHz (mel 15), logarithmic above."""
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / log_step, _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(log_step * (mels - 15)))[:, None]
    bins = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    slopes = np.minimum((bins - low) / (middle - low), (high - bins) / (high - middle))
    return np.asarray(np.maximum(slopes, 0) * 2 / (high - low), np.float32)


def _log_mel(samples: Samples, steps: int) -> Table:
    padded = np.zeros(steps * 2 * _HOP + _WINDOW, np.float32)
    kept = samples[: steps * 2 * _HOP]
    padded[_WINDOW // 2 : _WINDOW // 2 + len(kept)] = kept
    windows = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP][: steps * 2]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW + 1)[:-1].astype(np.float32))) ** 2
    # einsum keeps BLAS out of it, whose threads would go on spinning beside the encoder's.
    mel = np.log10(np.maximum(np.einsum("bf,tf->bt", _mel_filters(), power), 1e-10))
    return np.asarray((np.maximum(mel, mel.max() - 8) + 4) / 4, np.float32)


def _window(seconds: float) -> tuple[npt.NDArray[np.int64], Table]:
    """Which of the 1,500 steps to compute, and the log of how many each stands for.

    Whisper was trained on sound padded with silence to 30 s, and loops or drops words when the
    padding is cut. So the padding stays, but is sampled: a few of its steps stand in for the
    rest, weighted to match in every attention. A word then costs a fifteenth of the window.
    """
    tail = _STEPS - _LAST_STEPS
    heard = min(round((seconds + _TAIL) * STEPS_A_SECOND), tail - _STAND_INS)
    edges = np.linspace(heard, tail, _STAND_INS + 1)
    places = [np.arange(heard), (edges[:-1] + edges[1:]) // 2, np.arange(tail, _STEPS)]
    weights = [np.zeros(heard), np.log(np.diff(edges)), np.zeros(_LAST_STEPS)]
    return np.concatenate(places).astype(np.int64), np.concatenate(weights).astype(np.float32)


class Model:
    def __init__(self, folder: Path) -> None:
        self.tokens = tokens_in(folder)
        self._embeddings = folder / "embeddings.npy"
        self.encoder = open_model(folder / "encoder.onnx")
        self.decoder = open_model(folder / "decoder.onnx")

    def embedded(self, tokens: Sequence[int]) -> Table:
        # Mapped anew each time, or the pages that were touched would pile up to 75 MB.
        return np.asarray(np.load(self._embeddings, mmap_mode="r")[list(tokens)], np.float32)

    def listen(self, samples: Samples) -> "Tree":
        places, weights = _window(len(samples) / RATE)
        feed = {
            "mel": _log_mel(samples, len(places))[None],
            "places": places,
            "weights": np.tile(weights, (1, 1, len(places), 1)),
        }
        names = [output.name for output in self.encoder.get_outputs()]
        return Tree(self, dict(zip(names, self.encoder.run(names, feed), strict=True)), weights)


class Tree:
    """Every token tried so far on one stretch of sound. Nodes are numbered as they are added."""

    def __init__(self, model: Model, sound: dict[str, Table], weights: Table) -> None:
        self._model = model
        self._sound = sound | {"weights": weights}
        heads, head_size, _ = sound["sound_keys0"].shape
        empty = np.zeros((heads, 0, head_size), np.float32)
        self._memory = {name.removeprefix("sound_"): empty for name in sound}
        self._lines: list[list[int]] = []

    def __len__(self) -> int:
        return len(self._lines)

    def read(self, tokens: Sequence[int]) -> tuple[Table, Table]:
        """Start a new root with a run of tokens, and see what follows the last."""
        parents = [-1, *range(len(self), len(self) + len(tokens) - 1)]
        return self.grow(tokens, parents, wanted=[len(tokens) - 1])

    def grow(
        self, tokens: Sequence[int], parents: Sequence[int], wanted: Sequence[int] | None = None
    ) -> tuple[Table, Table]:
        """Add each token under its parent node (-1 for none).

        Returns, for each new node, the log-probability of every next token and where in the
        sound the model is looking for it.
        """
        first = len(self)
        mask = np.full((len(tokens), first + len(tokens)), -1e9, np.float32)
        for row, parent in enumerate(parents):
            self._lines.append([*(self._lines[parent] if parent >= 0 else ()), first + row])
            mask[row, self._lines[-1]] = 0
        feed = {
            "embedded": self._model.embedded(tokens),
            "places": np.array([len(line) - 1 for line in self._lines[first:]], np.int64),
            "mask": mask,
            "rows": np.array(wanted or range(len(tokens)), np.int64),
        }
        names = ["chances", "focus", *(f"all_{name}" for name in self._memory)]
        chances, focus, *memory = self._model.decoder.run(names, feed | self._sound | self._memory)
        self._memory = dict(zip(self._memory, memory, strict=True))
        return chances, focus
