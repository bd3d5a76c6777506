"""Piper as the host's voice."""

import json
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from piper import PiperConfig, PiperVoice, SynthesisConfig

from host.audio.samples import VOICE_RATE, Samples, resampled
from host.base.runtime import open_model
from host.language.en.phonemes import pronounced

_SPEED_UP = 1.15
"""Times a voice's own pace. These voices learnt from audiobooks, and a game wants more pace."""
CHUNK_FRAMES = 112
"""Frames of 12 ms that are vocoded at once. The vocoder takes 0.2 MB for each."""
_CONTEXT_FRAMES = 14
"""Frames on either side that the vocoder looks at."""


class Piper:
    def __init__(
        self, folder: Path, *, deterministic: bool = False, chunk_frames: int = CHUNK_FRAMES
    ) -> None:
        """`deterministic` turns sampling noise off, so that a sentence always sounds the same."""
        self._chunk_frames = chunk_frames
        config = PiperConfig.from_dict(json.loads((folder / "voice.json").read_text("utf-8")))
        if deterministic:
            config = replace(config, noise_scale=0.0, noise_w_scale=0.0)
        # Optimising the graph would add a second to every start, and saves next to nothing.
        self._voice = PiperVoice(open_model(folder / "reader.onnx", optimise=False), config)
        self._vocoder = open_model(folder / "vocoder.onnx", optimise=False)

    def render(self, sentence: str, pace: float) -> Samples:
        config = self._voice.config
        ids = self._voice.phonemes_to_ids(pronounced(sentence, config.espeak_voice))
        synthesis = SynthesisConfig(length_scale=config.length_scale / (pace * _SPEED_UP))
        # With half of the model, what Piper takes for audio is the vocoder's input.
        frames = np.asarray(self._voice.phoneme_ids_to_audio(ids, synthesis), np.float32)
        return resampled(
            self._vocode(frames.reshape(len(frames), -1)), config.sample_rate, VOICE_RATE
        )

    def _vocode(self, frames: Samples) -> Samples:
        count, name, pieces = frames.shape[1], self._vocoder.get_inputs()[0].name, []
        for start, end in pairwise(
            np.linspace(0, count, 2 + count // self._chunk_frames).astype(int)
        ):
            first = max(0, start - _CONTEXT_FRAMES)
            part = frames[None, :, first : end + _CONTEXT_FRAMES]
            sound = self._vocoder.run(None, {name: part})[0].reshape(part.shape[2], -1)
            pieces.append(sound[start - first : end - first].ravel())
        return np.concatenate(pieces)
