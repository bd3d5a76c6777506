"""A linear classifier over a sentence's vector and its words. `scripts/train` makes its weights."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from host.base.bundle import BUNDLED
from host.language.en.sentences.features import for_encoder, terms
from host.language.sentences.encoder import SentenceEncoder

WEIGHTS = BUNDLED / "models/intents.npz"


class IntentClassifier:
    def __init__(self, folder: Path, weights: Path = WEIGHTS) -> None:
        """`folder` holds the sentence model."""
        self._encoder = SentenceEncoder(folder)
        with np.load(weights) as stored:
            self.labels: list[str] = stored["labels"].tolist()
            self._rows = {term: at for at, term in enumerate(stored["terms"].tolist())}
            self._rarity, self._bias = stored["rarity"], stored["bias"]
            self._by_term, self._scale = stored["by_term"], float(stored["scale"])
            self._by_vector = stored["by_vector"].astype(np.float32)
        self.vector = lru_cache(maxsize=256)(self._encode)

    def _encode(self, said: tuple[str, ...]) -> np.ndarray:
        return self._encoder.encode(for_encoder(said))

    def probabilities(self, said: Sequence[str]) -> dict[str, float]:
        """For each label: `GROUP.MEANING` for an answer, or the name of a command or of talk."""
        logits = self.vector(tuple(said)) @ self._by_vector + self._bias
        if rows := sorted(self._rows[term] for term in terms(said) if term in self._rows):
            weights = self._rarity[rows] / np.linalg.norm(self._rarity[rows])
            logits += self._scale * (weights @ self._by_term[rows])
        odds = np.exp(logits - logits.max())
        return dict(zip(self.labels, (odds / odds.sum()).tolist(), strict=True))
