"""Words that the host knows apart from any card."""

from collections.abc import Iterable
from functools import cache

from host.base.bundle import BUNDLED
from host.base.spelling import key, words

AND = "and"
CLAP_WORDS = frozenset({"clap", "knock"})
"""What is typed in place of a clap."""
_SERIES = (
    "january february march april may june july august september october november december",
    "monday tuesday wednesday thursday friday saturday sunday",
)


def word_set(text: str) -> frozenset[str]:
    return frozenset(words(text))


def series_of(keys: Iterable[str]) -> list[str]:
    """All the months or all the days, if these are among them."""
    wanted = set(keys)
    return next((each for each in map(str.split, _SERIES) if wanted <= set(each)), [])


def plural(word: str) -> str:
    """By the regular rule alone."""
    return f"{word}s"


def inflections(word: str) -> list[str]:
    """A key, and then what could be its singular or its plural. "1980s" has neither."""
    if word.removesuffix("s")[-1:].isdigit():
        return [word]
    return [word, *singulars(word), *([plural(word), f"{word}es"] if len(word) > 2 else ())]


def singulars(word: str) -> list[str]:
    """What `word` could be the plural of. Most are not words."""
    endings = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man")]
    found = [word.removesuffix(end) + stem for end, stem in endings if word.endswith(end)]
    return [each for each in found if len(each) > 2 and not word.endswith("ss")]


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
