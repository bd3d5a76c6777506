"""The last guard against an echo: knowing the host's own words, and when it said them."""

import re
from collections.abc import Iterable

from host.base.spelling import key, words
from host.hearing.utterance import Utterance
from host.language.en.reading import spoken, spoken_like

_EARLY = 0.35  # Seconds before where a word falls in its sentence, going by its letters,
_LATE = 0.6  # and after, within which its echo may begin.
_USUAL_DELAY = 0.15  # Seconds of echo delay that those two already allow for.
_SHORTEST_PLURAL = 7  # Letters.
_READER_LAG = 1.0  # Seconds by which a screen reader may be later than we reckon.


def _stem(text: str) -> str:
    """A word that is cut out of a sentence may be written in the plural. "Yes" is none."""
    letters = key(text)
    return letters.removesuffix("s") if len(letters) >= _SHORTEST_PLURAL else letters


def is_own(heard: Utterance, said: Iterable[tuple[str, float, float]], delay: float = 0) -> bool:
    """`said` has each recent sentence with its start and its length."""
    unbiased = sorted(heard.hypotheses, key=lambda each: -each.log_probability)[:1]
    for sentence, start, seconds in said:
        # The host says "two" where a recogniser may write "2".
        own = words(spoken(sentence))
        candidates = (
            spoken_like(each.text, set(own)) for each in (*heard.hypotheses[:1], *unbiased)
        )
        texts = tuple(filter(None, map(_stem, candidates)))
        letters, start = "".join(own), start + max(0, delay - _USUAL_DELAY)
        for at in (at for at in range(len(letters)) if letters.startswith(texts, at)):
            lag = heard.start - (start + seconds * at / len(letters))
            if -_EARLY <= lag <= _LATE and heard.end <= start + seconds + _LATE - _EARLY:
                return True
    return False


def is_read_out(heard: Utterance, shown: Iterable[tuple[str, float]]) -> bool:
    """`shown` has each recent line with the time by which a screen reader will have said it.

    One word could be a player's. So could two, unless the reader would pause on both sides.
    """
    text = " ".join(line for line, read_by in shown if heard.start <= read_by + _READER_LAG)
    if len(said := words(heard.text)) == 2:
        return said in map(words, (*re.split(r"[,.:;!?]", text), *re.split(r"[.!?]", text)))
    return len(said) > 2 and (
        key(heard.text) in key(text) or key(spoken(heard.text)) in key(spoken(text))
    )
