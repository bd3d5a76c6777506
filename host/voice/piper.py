"""Piper as the host's voice."""

import json
from itertools import pairwise
from pathlib import Path

import numpy as np
from piper import PiperConfig, PiperVoice, SynthesisConfig

from host.phonemes import pronounced
from host.runtime import open_model
from host.sound import VOICE_RATE, Samples, resampled

_BRISK = 1.15
"""These voices learnt from audiobooks, and a game wants more pace."""
_AT_ONCE, _CONTEXT = 112, 14
"""Frames of 12 ms. The vocoder takes 0.2 MB for each, and looks so many to either side."""


class Piper:
    def __init__(self, folder: Path, *, steady: bool = False) -> None:
        config = PiperConfig.from_dict(json.loads((folder / "voice.json").read_text("utf-8")))
        if steady:
            config.noise_scale = config.noise_w_scale = 0.0
        # Optimising the graph would add a second to every start, and saves next to nothing.
        self._voice = PiperVoice(open_model(folder / "reader.onnx", optimise=False), config)
        self._vocoder = open_model(folder / "vocoder.onnx", optimise=False)

    def render(self, sentence: str, pace: float) -> Samples:
        config = self._voice.config
        ids = self._voice.phonemes_to_ids(pronounced(sentence, config.espeak_voice))
        manner = SynthesisConfig(length_scale=config.length_scale / (pace * _BRISK))
        # With half of the model, what Piper takes for audio is the vocoder's input.
        frames = np.asarray(self._voice.phoneme_ids_to_audio(ids, manner), np.float32)
        return resampled(
            self._sounded(frames.reshape(len(frames), -1)), config.sample_rate, VOICE_RATE
        )

    def _sounded(self, frames: Samples) -> Samples:
        count, name, pieces = frames.shape[1], self._vocoder.get_inputs()[0].name, []
        for start, end in pairwise(np.linspace(0, count, 2 + count // _AT_ONCE).astype(int)):
            first = max(0, start - _CONTEXT)
            part = frames[None, :, first : end + _CONTEXT]
            sound = self._vocoder.run(None, {name: part})[0].reshape(part.shape[2], -1)
            pieces.append(sound[start - first : end - first].ravel())
        return np.concatenate(pieces)
