"""What kind of thing a sentence says. `scripts/train` makes the weights from prompts/examples/."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np

from host.base.bundle import BUNDLED
from host.language.sentences import network
from host.language.sentences.wordpiece import WordPiece

WEIGHTS = BUNDLED / "models/intents.npz"


class IntentClassifier:
    def __init__(self, folder: Path) -> None:
        """`folder` holds the sentence model."""
        self._pieces = WordPiece(folder)
        with np.load(folder / "weights.npz") as base, np.load(WEIGHTS) as ours:
            self._base = dict(base)
            self._labels: list[str] = ours["labels"].tolist()
            self._tuned = {name: ours[name].astype(np.float32) for name in ours if "." in name}
        self.probabilities = lru_cache(maxsize=64)(self._probabilities)

    def _probabilities(self, said: tuple[str, ...]) -> Mapping[str, float]:
        """For each label: `GROUP.MEANING` for an answer, or the name of a command or of talk."""
        ids = np.array([self._pieces.ids(said)])
        pieces, mask = network.embedded(self._base, ids), np.ones(ids.shape, np.float32)
        (logits,) = network.logits(np, self._base, self._tuned, pieces, mask)
        odds = np.exp(logits - logits.max())
        return dict(zip(self._labels, (odds / odds.sum()).tolist(), strict=True))
