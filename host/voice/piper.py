"""Piper as the host's voice."""

import json
from pathlib import Path

import numpy as np
from piper import PiperConfig, PiperVoice, SynthesisConfig

from host.phonemes import pronounced
from host.runtime import open_model
from host.sound import VOICE_RATE, Samples, resampled

_BRISK = 1.15
"""These voices learnt from audiobooks, and a game wants more pace."""


class Piper:
    def __init__(self, folder: Path, *, steady: bool = False) -> None:
        model = next(folder.glob("*.onnx"))
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_text("utf-8")))
        if steady:
            config.noise_scale = config.noise_w_scale = 0.0
        # Optimising the graph would add a second to every start, and saves next to nothing.
        self._voice = PiperVoice(open_model(model, optimise=False), config)

    def render(self, sentence: str, pace: float) -> Samples:
        config = self._voice.config
        ids = self._voice.phonemes_to_ids(pronounced(sentence, config.espeak_voice))
        manner = SynthesisConfig(length_scale=config.length_scale / (pace * _BRISK))
        samples = np.asarray(self._voice.phoneme_ids_to_audio(ids, manner), np.float32)
        return resampled(samples, config.sample_rate, VOICE_RATE)
