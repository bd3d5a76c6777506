"""An answer that is named and not given: "not Paris", "Paris or Rome"."""

from collections.abc import Sequence

from host.language.en.tokens import Token
from host.language.en.vocabulary import asides

_BEFORE = ("not", "isnt")


def hedges(before: Sequence[Token], after: Sequence[Token]) -> bool:
    """Given what is said on each side of it. "Paris or something" is an answer."""
    earlier, later = ([token.key for token in side] for side in (before, after))
    if earlier[-1:] == ["or"]:
        return not asides().issuperset(earlier)
    if later[:1] == ["or"]:
        return not asides().issuperset(later)
    return any(word in _BEFORE for word in earlier[-1:])
