"""Whether a sentence is about whoever says it."""

import re

from host.base.spelling import words

_OWN = (
    "age|bet|bonus|coin|coins|color|colour|ears|eyes|eyesight|go|hand|hands|hearing|knees|legs|name"
    "|next|nickname|own|pawn|piece|place|score|sight|time|turn|voice|voiceprint|wager"
)
_SELF = re.compile(
    r"\b(?:i(?! (?:think|guess|mean|reckon|suppose|said|say|wonder|forgot|forget)\b)|im|ive|myself"
    rf"|mine|(?<!tell )(?<!remind )(?<!excuse )me|my (?:{_OWN}))\b"
)
_SOMEONE_ELSE = re.compile(
    r"\b(?:he|hes|him|his|she|shes|her|they|theyre|them|their|someone|somebody"
    rf"|my (?!(?:{_OWN})\b)\w+)\b"
)


def is_about_self(text: str) -> bool:
    """True of "I'm blind", and not of "I think she's blind" or "my son can't see"."""
    said = " ".join(words(text))
    return bool(_SELF.search(said)) and not _SOMEONE_ELSE.search(said)
