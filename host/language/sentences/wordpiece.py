"""Words to the sentence model's pieces.

The `tokenizers` library would bring ten packages with it, a web client among them.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

MOST_PIECES = 64  # Of a sentence. It bounds the time, and no one says as much in a breath.


class WordPiece:
    def __init__(self, folder: Path) -> None:
        pieces = (folder / "vocab.txt").read_text("utf-8").split("\n")
        self._ids = {piece: at for at, piece in enumerate(pieces) if piece.isascii()}

    def ids(self, words: Sequence[str]) -> list[int]:
        """Words are in lower-case ASCII, and each mark of punctuation is a word."""
        ids = [id_ for word in words for id_ in self._pieces(word[:MOST_PIECES])]
        return [self._ids["[CLS]"], *ids[: MOST_PIECES - 2], self._ids["[SEP]"]]

    def _pieces(self, word: str) -> Iterator[int]:
        """The longest first. Every letter and digit is a piece, so each word can be spelt."""
        mark = ""
        while word:
            end = next(n for n in range(len(word), 0, -1) if mark + word[:n] in self._ids)
            yield self._ids[mark + word[:end]]
            word, mark = word[end:], "##"
