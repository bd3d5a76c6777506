"""Read letters out of a transcript, whether they are written as letters or by their names."""

import re
import string
from collections.abc import Iterator, Sequence

from host.base.spelling import key
from host.language.en.vocabulary import asides
from host.language.en.written.abbreviations import SYMBOL_WORDS

ALPHABET = string.ascii_lowercase
_NAMES = (
    "ay/eh be/bee see/sea/cee dee ee eff/ef gee aitch/haitch eye/aye jay kay el/ell em en oh/owe "
    "pea/pee queue/cue are/ar ess/es tea/tee you/yew vee doubleyou ex why zed/zee"
)
_LETTERS = {
    name: letter
    for letter, names in zip(ALPHABET, _NAMES.split(), strict=True)
    for name in (letter, *names.split("/"))
}
SPELLING_WORDS = (*_LETTERS, "double")
"""What a recogniser should expect from a player who spells."""
_WITH_SYMBOL = re.compile(rf"(?i)\b[a-z](?:[+#♯♭]+|[ -](?:{'|'.join(sorted(SYMBOL_WORDS))})\b)")
"""C sharp is not C."""


def is_letter(text: str) -> bool:
    return len(text) == 1 and text in ALPHABET


def read_letters(text: str, wanted: str) -> Iterator[str]:
    """Each letter, or "" for any other word but an aside. `wanted` is the right spelling."""
    times, text = 1, _WITH_SYMBOL.sub(" symbol ", text)
    if len(wanted) == 1:
        text = re.sub(r"(?i)\b[a-z]-(?!\w)", " symbol ", text)
    for written in re.findall(r"[^\W_]+", re.sub(r"(?i)double[ -](u|you)\b", "w", text)):
        word = key(written)
        if word == "double":
            times = 2
            continue
        if written.isupper() and (word not in _LETTERS or word in wanted):
            yield from word * times
        elif word in _LETTERS:
            yield from _LETTERS[word] * times
        elif word not in asides():
            # A word written whole may have been spelt or only said.
            yield from [""] * (len(word) if word == wanted else 1)
        times = 1


def letter_with_symbol(said: Sequence[str]) -> int:
    """How many words at the start are a letter with its symbol, as in "C plus plus". 0 if none."""
    if len(said) < 2 or len(said[0]) != 1 or said[1] not in SYMBOL_WORDS:
        return 0
    return 2 + (tuple(said[1:3]) == ("plus", "plus"))
