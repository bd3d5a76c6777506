"""Rules for abbreviations, initials, formulae and names with a symbol in them."""

import re

from host.language.en.written.spans import (
    DASHES,
    Span,
    after,
    full_stop,
    rule,
    word_after,
    word_before,
)

_BEFORE_A_NAME = {
    "mr": ("Mister",),
    "mrs": ("Missus", "Misses"),
    "ms": ("Miz",),
    "mt": ("Mount",),
    "ft": ("Fort",),
    "prof": ("Professor",),
    "capt": ("Captain",),
    "sgt": ("Sergeant",),
    "lt": ("Lieutenant",),
    "vs": ("versus",),
    "approx": ("approximately",),
    "e.g": ("for example",),
    "i.e": ("that is",),
}
_AFTER_A_NAME = {
    "rd": ("Road",),
    "ave": ("Avenue",),
    "blvd": ("Boulevard",),
    "jr": ("Junior",),
    "sr": ("Senior",),
    "bros": ("Brothers", "Bros"),
    "ltd": ("Limited",),
    "dept": ("Department",),
    "etc": ("et cetera",),
}
_EITHER = {"st": ("Saint", "Street"), "dr": ("Doctor", "Drive")}
"""Before a name, and after one."""
_WITH_A_STOP = {"gen": "General", "col": "Colonel", "rev": "Reverend", "pres": "President"}
ABBREVIATION = "|".join(map(re.escape, (*_BEFORE_A_NAME, *_AFTER_A_NAME, *_EITHER, *_WITH_A_STOP)))
_COMMON = re.compile(
    "(?i)what|which|who|where|when|why|how|name|say|is|was|are|and|or|in|on|at|of|to|the|a|it"
    "|did|does|spell|visit|please|then|i"
)
_SYMBOL_NAMES = {
    "++": ("plus plus",),
    "+": ("plus", "positive"),
    "#": ("sharp", "hash"),
    "♯": ("sharp",),
    "♭": ("flat",),
    "*": ("star",),
    **dict.fromkeys(DASHES, ("minus", "negative")),
}
SYMBOL_WORDS = frozenset(name.split()[0] for names in _SYMBOL_NAMES.values() for name in names)
_LETTER_NAMES = {"A": ("ay",), "B": ("be", "bee"), "C": ("see", "sea"), "O": ("oh",)}
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
FORMULA = "(?:[HCNOKS]?(?:Na|Ca|Mg|Fe|Cu|Zn|Ag|Al|Si|Cl|Br)[HCNOFS]{0,3}){1,2}"
"""A compound of the commonest elements, with no figure in it: NaCl, HCl, NaOH."""
_LONGEST_CODE = 16
"""Characters. Glucose has seven, and anything much longer is no formula."""


def _lettered(letters: str) -> str:
    """Only between stops does a voice take A for the letter."""
    return ("." if "A" in letters.upper() else "-").join(letters.upper())


@rule(rf"\b((?ai:{ABBREVIATION}))\b(?!['&])\.?")
def abbreviation(found: re.Match[str]) -> Span | None:
    short, previous, following = found[1].lower(), word_before(found), word_after(found)
    name_follows = bool(following or after(found).startswith("-")) and not _COMMON.fullmatch(
        following
    )
    if found[1].isupper() and not (following or previous).isupper():
        return None
    if short in _EITHER:
        title, road = _EITHER[short]
        name_precedes = previous[:1].isupper() or previous[:1].isdigit()
        name_precedes &= not _COMMON.fullmatch(previous)
        is_title = name_follows and not (name_precedes and following.islower())
        if is_title or not previous or (following.lower(), short) == ("who", "dr"):
            return Span((title, road), guessed=name_precedes)
        return Span((road + full_stop(found), title), guessed=not name_precedes)
    if short in _AFTER_A_NAME:
        first, *others = _AFTER_A_NAME[short]
        # Sr alone is strontium, and Ave Maria is no road.
        is_after = previous and not _COMMON.fullmatch(previous)
        is_sure = short in ("etc", "jr", "dept")
        return Span((first + full_stop(found), *others)) if is_after or is_sure else None
    if short in _WITH_A_STOP:
        is_rank = found[0].endswith(".") and following.istitle() and found[1].istitle()
        return Span((_WITH_A_STOP[short],)) if is_rank else None
    if found[1] == "ft":
        return Span(("feet" + full_stop(found), "Fort"))
    return Span(_BEFORE_A_NAME[short]) if following or short != "mt" else None


@rule(r"(?:\bNo\. ?|(?<!\w)#)(?=[0-9])")
def number_sign(found: re.Match[str]) -> Span | None:
    """On its own, "No. 5" may be a refusal and a correction."""
    is_sign = found[0] == "#" or word_before(found) or re.match(r"[0-9]+ [A-Z]", after(found))
    return Span(("number", "")) if is_sign else None


@rule(r"(?<![\w.])(?:[A-Z]\. ?){1,5}[A-Z]\b\.?")
def initials(found: re.Match[str]) -> Span:
    letters = re.findall("[A-Z]", found[0])
    ends = not after(found).strip() or (
        word_after(found).istitle() and _COMMON.fullmatch(word_after(found))
    )
    return Span((".".join(letters) + ("." if ends and found[0].endswith(".") else ""),))


@rule(r"(?<=[a-z] )([B-HJ-Z])\.(?= [A-Z][a-z])")
def middle_initial(found: re.Match[str]) -> Span | None:
    is_name = word_before(found).istitle() and not _COMMON.fullmatch(word_after(found))
    return Span((found[1],)) if is_name else None


@rule(rf"(?<![\w+{DASHES}])((?i:AB)|[A-Za-z])(\+\+|[+#♯♭*{DASHES}])(?![\w(+])")
def letter_with_symbol(found: re.Match[str]) -> Span:
    letters = found[1].upper()
    # After a space, a voice takes A for the article.
    ways = (
        f"{'-'.join(letters) if name == letters else name}-{symbol}"
        for name in (letters, *_LETTER_NAMES.get(letters, ()))
        for symbol in _SYMBOL_NAMES[found[2]]
    )
    return Span(tuple(ways))


@rule(r"[A-Za-z]+[0-9₀-₉][A-Za-z0-9₀-₉]*(?!\.[0-9])|[0-9]+(?![xX][0-9])[A-Za-z][A-Za-z0-9]*")
def code(found: re.Match[str]) -> Span | None:
    """Letters and figures together: CO2, R2D2, 3D."""
    written = found[0].translate(_SUBSCRIPTS)
    if len(written) > _LONGEST_CODE or re.fullmatch("[0-9]+ers", written):
        return None
    parts = re.findall("[0-9]+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])", written)
    said = " ".join(
        _lettered(part)
        if part.isalpha() and (len(part) < 3 or not re.search("(?i)[aeiouy]", part[1:-1]))
        else part
        for part in parts
    )
    said = re.sub(r"\bA (?=[0-9])", "A-", said)
    return Span(tuple(dict.fromkeys((said, re.sub(r"\bO\b", "oh", said)))))


@rule(rf"\b{FORMULA}\b")
def formula(found: re.Match[str]) -> Span | None:
    is_compound = len(set(re.findall("[A-Z][a-z]?", found[0]))) > 1
    return Span((_lettered(found[0]),)) if is_compound else None


RULES = (formula, abbreviation, number_sign, initials, middle_initial, letter_with_symbol)
