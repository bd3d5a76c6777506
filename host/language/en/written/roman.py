"""The rule for Roman numerals: after a ruler's name, after a word that is numbered, or alone."""

import re

from host.language.en.written.spans import Span, after, before, rule, word_before

NUMERAL = r"(?=[MDCLXVI])M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})\b"
_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_RULERS = re.compile(
    "(?i)Alexander|Alfonso|Amenhotep|Baldwin|Benedict|Boniface|Carlos|Catherine|Charles|Christian"
    "|Clement|Cleopatra|Constantine|Cyrus|Darius|David|Edmund|Edward|Elizabeth|Felipe|Ferdinand"
    "|Francis|Frederick|George|Gregory|Gustaf|Gustav|Haakon|Harald|Harold|Henri|Henry|Innocent"
    "|Isabella|Ivan|James|John|Joseph|Julius|Justinian|Leo|Leopold|Louis|Ludwig|Margrethe|Mary"
    "|Mehmed|Napoleon|Nicholas|Olaf|Otto|Paul|Peter|Philip|Pius|Ptolemy|Rameses|Ramesses|Ramses"
    "|Richard|Robert|Sixtus|Suleiman|Thutmose|Urban|Wilhelm|William|Xerxes"
)
_TITLED = re.compile(
    r"\b(King|Queen|Pope|Emperor|Empress|Tsar|Pharaoh|Prince|Sultan)( [A-Z]\w+)+ $"
)
_NUMBERED = re.compile(
    "(?i)war|part|chapter|act|scene|book|volume|episode|phase|stage|type|class|grade|level|round"
    "|bowl|mark|apollo|saturn|rocky|fantasy|vatican"
)
_AFTER_PRONOUN = re.compile(
    "['\N{RIGHT SINGLE QUOTATION MARK}](m|ll|d|ve)\\b| (am|think|thought|guess|know|mean|said|say"
    "|believe|reckon|suppose|hope|have|will|can|cannot|do|don|didn|want|need|like|love|heard)\\b"
)
_WORDS = ("MIX", "DIV", "LIV", "DI", "LI", "MI")
_INITIALISMS = ("CC", "CD", "CM", "CV", "DC", "MC", "MD", "ML", "MM", "XL", "XXL")


def _value(numeral: str) -> int:
    values = [_VALUES[letter] for letter in numeral]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return sum(-value if value < following else value for value, following in pairs)


def _alone(written: str) -> Span | None:
    """Spelt out, because the question may be what it stands for."""
    if len(written) < 2 or not written.isupper() or written in (*_WORDS, *_INITIALISMS):
        return None
    return Span((" ".join(written),), guessed=True, literal=written)


@rule(rf"\b(?ai:{NUMERAL})(?![+#&]|-\w)")
def numeral(found: re.Match[str]) -> Span | None:
    written, name = found[0], word_before(found)
    is_asked_about = re.search(r"(?i)\b(did|does) (\w+ ){1,2}$", before(found))
    is_pronoun = written in ("I", "i") and _AFTER_PRONOUN.match(after(found)) and not is_asked_about
    if not written or is_pronoun:
        return None
    value, is_letter = _value(written.upper()), len(written) == 1
    ordinal, cardinal = (f"the {value}th", f"{value}th", f"the {value}"), (str(value),)
    if written.istitle() and not is_letter:
        return None
    if value < 40 and (_RULERS.fullmatch(name) or _TITLED.search(before(found))):
        is_initial = is_letter and re.match(r"\. [A-Z]", after(found))
        return Span((*ordinal, *cardinal, written), guessed=bool(is_initial))
    if _NUMBERED.fullmatch(name) and (value < 40 or (value < 90 and not is_letter)):
        # "Which book I read" and "mark X on the map" have no numeral.
        is_named = name[0].isupper() or not (is_letter and after(found).strip(" .?!"))
        return Span((*cardinal, written)) if is_named else None
    is_first_word = re.search(r"(^|[.?!:] )\w+ $", before(found)) and after(found).strip(" .")
    if name.istitle() and written.isupper() and value < 40 and not is_letter:
        if is_first_word and name in ("Is", "Add", "Write", "Convert", "Read", "The", "An", "Does"):
            return _alone(written)
        return Span((*cardinal, *ordinal, written), guessed=True)
    return _alone(written)


@rule(r"\b(?i:ww ?(ii|2|i|1)|world war (ii|2|two|i|1|one))\b")
def world_war(found: re.Match[str]) -> Span:
    number = 2 if (found[1] or found[2]).lower() in ("ii", "2", "two") else 1
    return Span((f"World War {number}", f"{number}th World War"))


RULES = (world_war, numeral)
