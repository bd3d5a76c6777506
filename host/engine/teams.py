"""Share people out among teams."""

from collections.abc import Iterable

from host.engine.chance import lot
from host.engine.pawns import Person


def split(people: Iterable[Person], count: int, seed: int) -> list[tuple[Person, ...]]:
    """Any two teams differ by one at most in size, and in how many children they have.

    Those with needs are spread out too. The rest is left to the lot.
    """
    ranked = sorted(people, key=lambda p: (p.child, bool(p.without), lot(seed, "team", p.name)))
    return [tuple(ranked[at::count]) for at in range(count)]
