"""Who is playing, as a family says it: with ages, second names and asides."""

import re
from typing import NamedTuple

from host.base.spelling import key, words
from host.engine.seats import MOST
from host.language.en import names
from host.language.en.numbers import VALUES
from host.language.en.sentences.clauses import sentence
from host.language.en.sentences.commitment import corrections
from host.language.en.sentences.new_names import among_talk
from host.language.en.vocabulary import asides, word_set


class Introduction(NamedTuple):
    name: str
    """`names.ME` for a speaker who gave none."""
    age: str = ""
    """In figures."""
    nickname: str = ""


_YEARS = r"\d{1,2}|" + "|".join(name for name, value in VALUES.items() if 2 < value < 20)
_AGE = rf"(?P<age>{_YEARS})\b"
_AGE_FIRST = re.compile(
    rf"(?i)\b(?:(?:my|our|a) )?{_AGE}[- ]years?[- ]old\b,?(?: (?:son|daughter|boy|girl),?)?"
    r"(?= (?!and\b)\w)"
)
_AGE_AFTER = re.compile(
    r"(?i)(?:(?:,? and|,)? (?:(?:who|she|he|i)(?:'?s|'?m| is| am)|is|aged?"
    r"|(?:(?:who|they)(?:'re| are) |are )?(?:both|all)|are)|'s|,| \()"
    rf"(?: ?(?:only|just|nearly|almost|just turned))? ?{_AGE}"
    r"(?: and (?:a half|a bit|a quarter|three[- ]quarters))?(?:[- ]years?(?:[- ]old)?)?\)?"
)
_TWO_AGES = re.compile(
    r"(?i)(\w+) and (\w+),? (?:who |they )?are (N) and (N)\b".replace("N", _YEARS)
)
_NICKNAME = re.compile(
    r"(?i)(?:,? (?:but |and |though )?(?:(?:the kids|the children|you can|\w+)"
    r"(?: all| just)? calls? (?:me|her|him)"
    r"|(?:who(?:'s| is) )?(?:also |otherwise |better )?known as"
    r"|also called|a\.?k\.?a\.?|(?:who |she |he )?goes by|or just)) (?P<nickname>[^\W\d][\w'-]*)"
)
_SHARED = {"both": 2, "all": MOST, "are": 2}
"""How many names an age is said of."""
_FUNCTION_WORDS = word_set(
    "down only out of in at from by were has had your our their his her he she they would should"
    " new same last who whos whose why where when yet play playing game"
)
_SELF_NAMED = re.compile(r"(?i)\bme\b[,.]? +(?=(?:i'?m|i am|my name(?:'s| is)) (?!\d))")
_NAMED_NEXT = re.compile(
    r"(?i)\b(?:my|our) \w+(?:(?:'s| is) playing)?(?: too| as well)?[,.] (?:and )?"
    r"(?:(?:s?he|who)(?:'s| is) called|(?:her|his) name(?:'s| is)) "
)


def _is_talk(piece: str) -> bool:
    """A typed name may be any word, such as Hope, but not a filler or a sentence."""
    said = words(piece)
    if names.could_be_name(piece) or not said:
        return len(said) > 3
    return len(said) > 3 or any(w in asides() - {"my"} or w in _FUNCTION_WORDS for w in said)


def is_plain_name(name: str, text: str, *, typed: bool) -> bool:
    """Whether a name that was taken from this text is one, and no filler, sentence or question."""
    is_set_off = typed and " " in name and name in text  # By its capitals, as in "Team A".
    return not (
        (_is_talk(name) and not is_set_off)
        or name.isdigit()
        or (sentence(text).questions and len(words(text)) > 1)
    )


def _without_notes(text: str) -> tuple[str, list[tuple[int, str, str]]]:
    """Blank out each age and second name. Returns each with a place by its owner's name."""
    notes: list[tuple[int, str, str]] = []
    for pattern in (_AGE_FIRST, _AGE_AFTER, _NICKNAME):
        for found in list(pattern.finditer(text)):
            ((kind, value),) = found.groupdict().items()
            kind = next((each for each in _SHARED if each in words(found[0])), kind)
            # With no name before it, "call me Sam" gives the first one.
            is_second = bool(names.several_names(text[: found.start()], typed=True))
            if kind != "nickname" or (
                is_second and (names.could_be_name(value) or value.istitle())
            ):
                notes.append(
                    (found.end() + 1 if pattern is _AGE_FIRST else found.start(), kind, value)
                )
                text = text[: found.start()] + ",".ljust(len(found[0])) + text[found.end() :]
    return text, notes


def introductions(text: str, *, typed: bool, loosely: bool = False) -> list[Introduction]:
    """Nothing for a filler or a question. `loosely` picks the names out of any other words."""
    text = _SELF_NAMED.sub("", text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    text = _NAMED_NEXT.sub("", text)
    plain, notes = _without_notes(_TWO_AGES.sub(r"\1 is \3, \2 is \4", text))
    if loosely:
        found = among_talk(plain)
    else:
        found = names.several_names(plain, typed=typed)
        if corrections(sentence(plain)) or not all(
            is_plain_name(name, plain, typed=typed) for name in found
        ):
            return []
    people = {name: Introduction(name) for name in found}
    for at, kind, value in notes:
        places = {name: plain.lower().rfind(name.lower(), 0, at + len(name)) for name in people}
        before = sorted((n for n in places if n and places[n] >= 0), key=places.__getitem__)
        for owner in before[-_SHARED.get(kind, 1) :]:
            person = people[owner]
            people[owner] = (
                person._replace(age=str(VALUES.get(key(value), value)))
                if kind != "nickname"
                else person._replace(nickname=names.tidied(value))
            )
    # "Tom and Lily, and Lily is seven" is not two Lilys.
    return list(people.values()) if notes else [people[name] for name in found]
