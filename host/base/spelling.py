"""Written words, reduced to what matters when they are compared."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
"""Soft hyphens, spaces of no width, and the marks that turn text round."""


@lru_cache(maxsize=8192)
def words(text: str) -> tuple[str, ...]:
    """Lower-case ASCII words: "Don't, José!" gives dont, jose."""
    plain = anyascii(text).lower().replace("'", "").replace("`", "").replace("&", " and ")
    return tuple(re.findall(r"[a-z0-9]+", plain))


def key(text: str) -> str:
    """The same for "Sea-horse", "sea horse" and "seahorse"."""
    return "".join(words(text))


def slug(text: str) -> str:
    """Safe as an id and as a file's name: "Things in a Café" gives things-in-a-cafe."""
    return "-".join(words(text))


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    if text.isprintable():
        return " ".join(text.split())
    hidden = ("Cc", "Cs", "Zl", "Zp")
    text = _INVISIBLE.sub("", text)
    return " ".join("".join(" " if unicodedata.category(c) in hidden else c for c in text).split())
