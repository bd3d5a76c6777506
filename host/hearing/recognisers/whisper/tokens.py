"""Whisper's vocabulary, cut down to the tokens that plain English text needs."""

import json
from functools import cache
from pathlib import Path

import tiktoken
from anyascii import anyascii

_FILE = "vocabulary.json"
_PIECES = r"""'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"""
_SPECIAL_TOKENS = ("endoftext", "startofprev", "startoftranscript", "notimestamps")
_LONGEST_CONTEXT = 48  # Tokens. Each is decoded again for every utterance.


def write_vocabulary(published: Path, target: Path) -> list[int]:
    """Keep the printable ASCII tokens, in order, and return their published ids."""
    tokenizer = json.loads(published.read_text("utf-8"))
    marks = {added["content"]: added["id"] for added in tokenizer["added_tokens"]}
    spelt = {id_: text.replace("Ġ", " ") for text, id_ in tokenizer["model"]["vocab"].items()}
    kept = [id_ for id_, t in sorted(spelt.items()) if t and t.isascii() and t not in marks]
    (target / _FILE).write_text(json.dumps([spelt[id_] for id_ in kept]), "utf-8")
    return kept + [marks[f"<|{mark}|>"] for mark in _SPECIAL_TOKENS]


class Tokens:
    def __init__(self, vocabulary: bytes) -> None:
        pieces: list[str] = json.loads(vocabulary)
        ranks = {piece.encode(): rank for rank, piece in enumerate(pieces)}
        self._encoding = tiktoken.Encoding(
            "whisper", pat_str=_PIECES, mergeable_ranks=ranks, special_tokens={}
        )
        special = range(len(pieces), len(pieces) + len(_SPECIAL_TOKENS))
        self.end, self._previous, *self._start = special
        self.pieces = [*pieces, ""]
        self.letters = ["".join(filter(str.isalnum, piece)).lower() for piece in self.pieces]

    def of(self, text: str) -> list[int]:
        plain = "".join(c for c in anyascii(text) if c.isprintable())
        return self._encoding.encode_ordinary(plain)

    def prompt(self, context: str) -> list[int]:
        """What the decoder reads before it writes: earlier talk, then the task."""
        if not context:
            return list(self._start)
        return [self._previous, *self.of(f" {context}")[-_LONGEST_CONTEXT:], *self._start]


_shared = cache(Tokens)


def tokens_in(folder: Path) -> Tokens:
    """Models with the same vocabulary share one copy."""
    return _shared((folder / _FILE).read_bytes())
