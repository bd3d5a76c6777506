"""The sentence model, all-MiniLM-L6-v2: words in, a vector for their meaning out."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from host.base.runtime import open_model

Vector = NDArray[np.float32]

_MOST_PIECES = 96  # Of a sentence. It bounds the time, and no one says as much in a breath.


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        self._session = open_model(folder / "model_quantized.onnx")
        pieces = (folder / "vocab.txt").read_text("utf-8").splitlines()
        self._ids = {piece: at for at, piece in enumerate(pieces)}

    def encode(self, words: Sequence[str]) -> Vector:
        """The mean of the pieces' vectors, with length 1. Words are in lower-case ASCII.

        One sentence at a time, because a batch is quantised as a whole, which shifts each result.
        """
        ids = np.array([self.piece_ids(words)], np.int64)
        feed = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean = self._session.run(None, feed)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)

    def piece_ids(self, words: Sequence[str]) -> list[int]:
        """WordPiece. The `tokenizers` library would bring ten packages with it, and a web client."""
        ids = [id_ for word in words for id_ in self._pieces(word)]
        return [self._ids["[CLS]"], *ids[:_MOST_PIECES], self._ids["[SEP]"]]

    def _pieces(self, word: str) -> Iterator[int]:
        """The longest first. Every letter and digit is a piece, so each word can be spelt."""
        mark = ""
        while word:
            end = next(n for n in range(len(word), 0, -1) if mark + word[:n] in self._ids)
            yield self._ids[mark + word[:end]]
            word, mark = word[end:], "##"
