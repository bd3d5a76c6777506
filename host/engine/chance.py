"""Dice and shuffles that depend only on the seed and the occasion.

Nothing is used up by asking, so an undo can never roll or draw anew.
"""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
ORDINARY_DIE = range(1, 7)


def lot(seed: int, *occasion: object) -> int:
    return int.from_bytes(hashlib.sha256(repr((seed, *occasion)).encode()).digest()[:8])


def happens(chance: float, seed: int, *occasion: object) -> bool:
    return lot(seed, *occasion) < chance * 2**64


def pick(choices: Sequence[T], seed: int, *occasion: object) -> T:
    return choices[lot(seed, *occasion) % len(choices)]
