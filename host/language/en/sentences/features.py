"""What the classifier is shown of a sentence."""

from collections.abc import Sequence
from itertools import pairwise

from host.language.en.sentences.clauses import CONTRASTS, NEGATIONS

STAND_INS = {"player": "sam", "number": "three", "picture": "lantern", "game": "bingo"}
"""For each kind of thing, the word that takes its place, so that one example serves for all."""

_APOSTROPHES = {
    "".join(parts): (parts[0], "'", parts[1])
    for parts in (
        each.split("'")
        for each in (
            "can't don't doesn't didn't won't wouldn't couldn't shouldn't isn't aren't wasn't"
            " weren't haven't hasn't ain't i'm i'll i'd i've we've he's she's they're you're"
            " you've it's that's there's let's what's who's where's how's sam's"
        ).split()
    )
}
_NEGATED_WORDS = 4  # How far a negation reaches.


def for_encoder(said: Sequence[str]) -> list[str]:
    """With the apostrophes that the sentence model was trained on."""
    return [piece for word in said for piece in _APOSTROPHES.get(word, (word,))]


def terms(said: Sequence[str]) -> set[str]:
    """Words and pairs of words. The sentence model alone confuses opposites, and misses "not"."""
    found = {*said, *map(" ".join, pairwise(("^", *said, "$")))}
    reach, turned = 0, False
    for word in said:
        if reach:
            found.add(f"not:{word}")
        if turned:
            found.add(f"but:{word}")
        reach = _NEGATED_WORDS if word in NEGATIONS else max(0, reach - 1)
        if word in CONTRASTS:
            reach, turned = 0, True
    return found
