"""What else people call a picture: a synonym, or one word of its name."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from host.base.bundle import BUNDLED
from host.base.spelling import key, words
from host.language.en.vocabulary import asides, inflections, word_set

_NO_PART = word_set("of in at by from big little new old great")


@cache
def _synonyms() -> dict[str, list[str]]:
    lines = (BUNDLED / "cards/words/synonyms.txt").read_text("utf-8").splitlines()
    return {key(name): others for name, *others in (line.split(",") for line in lines)}


def _synonyms_of(name: str) -> list[str]:
    """In the singular, though the name may not be."""
    return [each for form in inflections(key(name)) for each in _synonyms().get(form, ())]


def _forms(name: str) -> set[tuple[str, ...]]:
    *first, last = words(name) or ("",)
    plurals = [f"{last[:-1]}ies"] * last.endswith("y")
    return {(*first, form) for form in (*inflections(last), *plurals) if form}


def synonyms(names: Sequence[str]) -> dict[tuple[str, ...], str]:
    """The name that each stands for, without plurals or parts."""
    listed = {words(each) for name in names for each in _synonyms_of(name)}
    return {said: name for said, name in aliases(names).items() if said in listed}


def aliases(names: Sequence[str]) -> dict[tuple[str, ...], str]:
    """The name that each stands for. One that fits two of the names is left out."""
    ways: dict[str, set[tuple[str, ...]]] = {}
    for name in names:
        parts = (w for w in words(name) if len(w) > 2 and w not in asides() and w not in _NO_PART)
        others = (name, *_synonyms_of(name), *parts)
        ways[name] = {form for other in others for form in _forms(other)}
    uses = Counter(form for forms in ways.values() for form in forms)
    return {form: name for name, forms in ways.items() for form in forms if uses[form] == 1}
