"""Read a text as people say it: the host's one way, and every way that a player may."""

import re
from collections.abc import Iterable, Iterator, Set
from itertools import islice, product
from typing import NamedTuple

from host.base.spelling import words
from host.language.en.numbers import in_words
from host.language.en.written import abbreviations, dates, quantities, roman, sums
from host.language.en.written.spans import Span

_FIGURE_RULES = (*dates.RULES, *quantities.RULES, dates.year, quantities.number, abbreviations.code)
_WORD_RULES = (
    *abbreviations.RULES,
    *roman.RULES,
    dates.month_and_day,
    sums.times,
    abbreviations.code,
)
_SYMBOL_RULES = (
    quantities.money,
    quantities.fraction_sign,
    quantities.number,
    abbreviations.number_sign,
    *sums.RULES,
)
"""Each for text that begins so. The first rule that reads the text at a place has it."""
_START = re.compile(
    r"(?P<figure>(?<![0-9])[0-9])"
    rf"|(?P<word>(?<![A-Za-z'])(?:[A-Za-z]+[0-9₀-₉]|(?:[A-Za-z]|AB|ab|No)[^\w\s,']"
    rf"|(?ai:(?:{abbreviations.ABBREVIATION}|[mdclxvi]+|wwi*|world war)\b)"
    rf"|{abbreviations.FORMULA}\b|(?:{'|'.join(dates.MONTHS)}) ))"
    r"|[^\w\s,.'!?()-]|[²³¹¼-¾⁰-⁹⅐-⅞π]|\.(?=[0-9])|(?<![A-Za-z]{2})-"
)
"""Where a rule may match. Most text has no such place, and is passed over in one search."""
_MOST_WAYS = 48
"""For one text. A date with its year has 21."""
_ARTICLE = re.compile(
    r"(?i)(the|an?(?! (major|minor|flat|sharp|plus|minus|\w\b))"
    r"|(king|queen|pope|emperor|tsar)(?= \w+ (the )?[0-9])) +(?=\S)"
)
"""Or the title of a ruler whose number is given."""


class Piece(NamedTuple):
    written: str
    span: Span | None = None
    """None where it is said as it is written."""

    @property
    def ways(self) -> tuple[str, ...]:
        return self.span.ways if self.span else (self.written,)

    @property
    def literal(self) -> str:
        return self.ways[0] if self.span is None or self.span.literal is None else self.span.literal

    @property
    def has_symbol(self) -> bool:
        """Whether its letters and figures alone would mean something else."""
        return bool(self.span and re.search(r"[^A-Za-z0-9 .&']|\.[0-9]", self.written))


def pieces(text: str) -> list[Piece]:
    found, done, at = [], 0, 0
    while start := _START.search(text, at):
        at = start.start() + 1
        rules = (
            _FIGURE_RULES if start["figure"] else _WORD_RULES if start["word"] else _SYMBOL_RULES
        )
        for pattern, read in rules:
            if (match := pattern.match(text, start.start())) and (span := read(match)):
                found += [Piece(text[done : match.start()]), Piece(match[0], span)]
                done = at = match.end()
                break
    return [piece for piece in (*found, Piece(text[done:])) if piece.written]


def _joined(parts: Iterable[str]) -> str:
    text = ""
    for part in parts:
        text += " " * (text[-1:].isalnum() and part[:1].isalnum()) + part
    return text


def spoken(text: str) -> str:
    """As the host says it: "Henry VIII had £3" is "Henry the eighth had three pounds"."""
    return in_words(_joined(piece.ways[0] for piece in pieces(text)))


def guesses(text: str) -> list[str]:
    """The parts of a text that could well be meant otherwise than the host says them."""
    return [piece.written for piece in pieces(text) if piece.span and piece.span.guessed]


def without_article(text: str) -> str:
    article = _ARTICLE.match(text)
    return text[article.end() :] if article else text


def sayings(text: str) -> Iterator[str]:
    """Each way to say it, the host's first. Plain numbers in these are still figures."""
    choices = [piece.ways for piece in pieces(text)]
    firsts = [ways[0] for ways in choices]
    # Where there are too many to combine, each part can still be said in its second way.
    seconds = [ways[min(1, len(ways) - 1)] for ways in choices]
    ways = map(_joined, (firsts, seconds, *islice(product(*choices), _MOST_WAYS)))
    for way in dict.fromkeys(ways):
        yield way
        if (bare := without_article(way)) != way:
            yield bare


def said_with(piece: Piece, vocabulary: Set[str]) -> str | None:
    """The first way to say a piece that has only these words."""
    ways = map(in_words, piece.ways if piece.span else ())
    return next((way for way in ways if way and vocabulary >= set(words(way))), None)


def spoken_like(text: str, vocabulary: Set[str]) -> str:
    """As `spoken`, but in these words where they will do: "1500" may be "fifteen hundred"."""
    return in_words(_joined(said_with(each, vocabulary) or each.ways[0] for each in pieces(text)))
