"""Words that the host knows apart from any card."""

from functools import cache

from host.data import BUNDLED
from host.spelling import key, singulars, words


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(map(key, (BUNDLED / f"cards/words/{name}.txt").read_text("utf-8").split("\n")))


def is_everyday(word: str) -> bool:
    return not _listed("everyday").isdisjoint([word, *singulars(word)])


def asides() -> frozenset[str]:
    """What people say while they think: "uh, what else"."""
    return _listed("asides")


def is_rude(text: str) -> bool:
    # Whisper writes some rude words with stars.
    return "**" in text or not (_listed("rude") - {""}).isdisjoint([key(text), *words(text)])


def masked(text: str) -> str:
    return " ".join("…" if is_rude(word) else word for word in text.split())
