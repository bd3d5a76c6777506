"""The English in a quiz's cells: what is a question, a theme's name, or a choice about others."""

import re

from host.base.spelling import key, words
from host.language.en.vocabulary import is_everyday, singulars, word_set

_ASKING = re.compile(r"(?i)(?:(?:what|which|who|where|when|why|how)(?:'s)? \S+|name the|true or) ")
_KINDS = word_set(
    "fruit veg food cheese pasta fish furniture clothing weather music stuff people children "
    "sport transport candy bread meat drink cutlery jewellery jewelry stationery equipment "
    "nature wildlife footwear seafood dairy women men sheep cattle"
)
_SIDES = word_set(
    "english french spanish german italian latin welsh irish dutch portuguese polish russian "
    "japanese chinese korean swedish greek arabic word meaning translation term definition "
    "country capital symbol element state opposite singular plural abbreviation"
)
_WORD_CLASSES = word_set(
    "noun verb adjective adverb pronoun preposition conjunction interjection article phrase "
    "adj adv prep pron conj masculine feminine neuter masc fem n v m f nm nf"
)
_PLURAL = re.compile(r"[a-z]{2,}[^sui]s")
_SECTION = re.compile(r"(?:round|section|part) (?:[0-9]+|one|two|three|four|five)\b.*|\w+ round")
_LONGEST_NAME = 6  # Words in a theme's name.
_ABOUT_THE_REST = re.compile(
    r"(?:all|none|both|neither|any|either)(?: of (?:the )?(?:above|these|them|those|others)"
    r"(?: \w+){0,2}| the above| are \w+)?"
)
_PLACES = r"(?:[a-h]|[1-8])(?: (?:and |or |nor )?(?:[a-h]|[1-8]))+"
_ABOUT_PLACES = re.compile(
    rf"(?:both|neither|either|only|options?|answers?|choices?) {_PLACES}(?: \w+){{0,2}}"
    r"|[a-f](?: [a-f])* (?:and|or) [a-f](?: only)?"
)
_NAMED_PLACE = re.compile(r"(?i)^(?:option|answer|choice|letter|number|no\.|#)[ _]*")
_AND = re.compile(r"(?i)\band\b")


def ends_as_question(text: str) -> bool:
    return text.rstrip("\"'\u201d)").endswith("?")


def is_question(text: str) -> bool:
    return ends_as_question(text) or "___" in text or bool(_ASKING.match(text))


def names_a_quiz(title: str) -> bool:
    return not {"quiz", "questions", "trivia", "answers"}.isdisjoint(words(title))


def names_a_word_class(text: str) -> bool:
    return key(text) in _WORD_CLASSES


def asks_for_a_date(text: str) -> bool:
    return words(text)[:1] == ("when",) or "date" in words(text)


def _is_plural(word: str) -> bool:
    return any(map(is_everyday, singulars(word)))


def names_a_kind(text: str) -> bool:
    """As a theme's name does: "Pets", "Things in a tent", "Fruit"."""
    said = words(text)
    is_short = len(said) <= _LONGEST_NAME and not is_question(text)
    # Alone, a rare word that looks plural is as likely a name, or foreign: Athens, perros.
    ends_in_plural = len(said) > 1 and bool(_PLURAL.fullmatch(said[-1]))
    return is_short and (ends_in_plural or any(word in _KINDS or _is_plural(word) for word in said))


def names_a_side(text: str) -> bool:
    """As the headings of a list to be learnt do: "French", "Meaning", "Capital"."""
    said = words(text)
    return 0 < len(said) <= 2 and not _SIDES.isdisjoint([said[0], *singulars(said[0])])


def names_a_section(text: str) -> bool:
    """As "Round 2: Music" does."""
    return not is_question(text) and bool(_SECTION.fullmatch(" ".join(words(text))))


def is_about_the_rest(choice: str) -> bool:
    """As "None of the above", which must come last."""
    return bool(_ABOUT_THE_REST.fullmatch(" ".join(words(choice))))


def is_about_places(choice: str) -> bool:
    """As "Both A and C", which holds only while no choice moves."""
    return bool(_ABOUT_PLACES.fullmatch(" ".join(words(choice))))


def bare_places(text: str) -> list[str]:
    """The pieces of "Option B", "1,3" or "A and C", which may or may not be places."""
    pieces = re.split(r"[,;/|&]|\+(?= ?\w)", _AND.sub(",", text))
    bare = (_NAMED_PLACE.sub("", piece.strip()) for piece in pieces)
    return [part for piece in bare for part in piece.split()]


def is_none(cell: str) -> bool:
    """What stands in a cell for nothing: a dash, or "n/a"."""
    return cell in ("-", "--", "\u2013", "\u2014") or (key(cell) == "na" and "/" in cell)
