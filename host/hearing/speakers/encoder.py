"""The speaker encoder: a mel spectrogram in, and a vector that stands for its voice out."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from host.audio.mel import Floats
from host.base.runtime import open_model
from host.hearing.speakers.prints import unit

_SETTLING = 20  # Hops that the encoder reads before its embeddings are averaged.


class SpeakerEncoder:
    def __init__(self, folder: Path) -> None:
        self._model = open_model(folder / "encoder.onnx", threads=1)

    def embed(self, mel: Floats) -> Floats:
        """`mel` has a row for each hop. Only the embeddings of equal lengths compare well."""
        (states,) = self._model.run(None, {"mel": mel[:, None]})
        return unit(unit(np.maximum(states[_SETTLING:, 0], 0)).mean(axis=0))


EncoderSource = Callable[[], SpeakerEncoder | None]
"""Gives None for as long as the model is not on disk."""
