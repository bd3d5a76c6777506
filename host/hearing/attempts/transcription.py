"""Transcribe a segment of an attempt, and check the words against the syllables that were heard.

A recogniser drops words, and writes down the talk behind a player. The syllables show both.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from host.base.spelling import words
from host.hearing.attribution import Foreground, attributed
from host.hearing.expectation import Expectation, RecognitionTask
from host.hearing.speakers.prints import Syllable, VoicePrint
from host.hearing.utterance import Hypothesis, Utterance, Word

_LEAD = 0.55  # Seconds that are recognised before the player's first peak,
_TRAIL = 0.85  # and after their last. Either may hold a soft word of theirs.
_EARLY = 0.25  # Seconds by which a word's peak may come before its start, as it is timed,
_LATE = 0.3  # and after the start of its last piece,
_LETTER = 0.07  # with so many more for each of its letters,
_MOST_LETTERS = 10  # up to so many.
_WORD = 0.55  # Seconds within which peaks are taken for one word.
_GAP_LEAD = 0.35  # Seconds that are recognised before a peak that no word accounts for,
_GAP_TRAIL = 0.55  # and after.
_MOST_GAPS = 2  # That are recognised again in one segment, since the verdict waits for them.
_SURE = -1.0  # The log-probability from which the transcript of soft speech is believed.

Recognise = Callable[[float, float], Utterance]
"""Is given a start and an end, in seconds. The words are timed from the utterance's start."""


class Transcriber:
    def __init__(
        self, recognise: Recognise, expected: Expectation, syllables: Sequence[Syllable]
    ) -> None:
        """`syllables` are those of the whole attempt so far."""
        self._recognise, self._syllables = recognise, syllables
        self._is_list = expected.task is RecognitionTask.TERMS
        self._speakers = expected.speakers
        self._foreground = Foreground(syllables, expected.speakers)

    def quickly(self, start: float, end: float) -> Utterance:
        """In one pass."""
        within = self._within(start, end)
        if clear := list(filter(self._foreground.holds, within)):
            return self._attributed(self._recognise(*self._round(clear, start, end)))
        said = self._attributed(self._recognise(start, end))
        return _if_sure(said) if within else said

    def fully(self, start: float, end: float) -> list[Utterance]:
        """With another pass over what the first left out, and a count of what is still unheard."""
        first = self.quickly(start, end)
        said, within = [first], self._within(start, end)
        if not any(map(self._foreground.holds, within)):
            return said
        if self._is_list:
            said += self._fill_gaps(said, within, _MOST_GAPS)
        if _is_first_word_misplaced(first, said[1:]):
            best = first.hypotheses[0]
            said[0] = replace(first, hypotheses=(replace(best, words=best.words[1:]),))
            _, first_word_end = _span(best.words[0], first.start)
            said += self._fill_gaps(said, self._within(start, first_word_end), 1)
        unheard = _words_in(self._missed(said, within), _WORD if self._is_list else 0.0)
        known = set(words(first.text))
        more = [each for each in said[1:] if not known.issuperset(words(each.text))]
        more += self._soft_edges(within, start, end)
        return sorted([replace(first, unheard=unheard), *more], key=lambda each: each.start)

    def _fill_gaps(
        self, said: Sequence[Utterance], within: Sequence[Syllable], most: int
    ) -> list[Utterance]:
        """The longest of the stretches that no word accounts for."""
        gaps = _runs(self._missed(said, within))
        spans = [(gap[0].at - _GAP_LEAD, gap[-1].at + _GAP_TRAIL) for gap in gaps]
        longest = sorted(spans, key=lambda span: span[0] - span[1])[:most]
        return [self._attributed(self._recognise(*span)) for span in longest]

    def _soft_edges(
        self, within: Sequence[Syllable], start: float, end: float
    ) -> Iterator[Utterance]:
        """Mostly other talk, but it may be the player's mumble."""
        after, before = self._round(list(filter(self._foreground.holds, within)), start, end)
        for span in ((start, after), (before, end)):
            is_long_enough = span[1] - span[0] >= _GAP_LEAD
            if is_long_enough and any(map(self._foreground.may_hold, self._within(*span))):
                said = _if_sure(self._attributed(self._recognise(*span)))
                yield from [said] if said.text else []

    def _within(self, start: float, end: float) -> list[Syllable]:
        return [each for each in self._syllables if start <= each.at < end]

    def _round(self, clear: Sequence[Syllable], start: float, end: float) -> tuple[float, float]:
        """The segment, less any other talk at its edges."""
        after, before = clear[0].at - _LEAD, clear[-1].at + _TRAIL
        # People let their last word fall, and it must not be cut in half.
        for each in filter(self._foreground.may_hold, self._within(after, before)):
            before = max(before, each.at + _GAP_TRAIL)
        return (
            after if self._within(start, after) else start,
            before if self._within(before, end) else end,
        )

    def _missed(self, said: Sequence[Utterance], within: Sequence[Syllable]) -> list[Syllable]:
        spans = [
            _span(word, each.start)
            for each in said
            for best in each.hypotheses[:1]
            for word in best.words
        ]
        stressed = filter(self._foreground.is_stressed, within)
        return [each for each in stressed if not any(a <= each.at <= b for a, b in spans)]

    def _attributed(self, said: Utterance) -> Utterance:
        def marked(hypothesis: Hypothesis) -> Hypothesis:
            spans = [_span(word, said.start) for word in hypothesis.words]
            nexts = [*(start for start, _ in spans[1:]), np.inf]
            sounds = (
                self._within(a, min(b, next_)) for (a, b), next_ in zip(spans, nexts, strict=False)
            )
            return replace(
                hypothesis,
                words=tuple(
                    word._replace(is_other=self._foreground.is_other(sound))
                    for word, sound in zip(hypothesis.words, sounds, strict=True)
                ),
            )

        sound = self._within(said.start, said.end)
        voice = VoicePrint.of(list(filter(self._foreground.is_own, sound)))
        hypotheses = tuple(map(marked, said.hypotheses))
        return replace(attributed(said, sound, self._speakers), hypotheses=hypotheses, voice=voice)


def is_certain(said: Utterance) -> bool:
    return not (said.unheard or any(w.is_unclear for h in said.hypotheses[:1] for w in h.words))


def _is_first_word_misplaced(said: Utterance, gaps: Sequence[Utterance]) -> bool:
    """A transcript that leaves its first word out times the second in that one's place."""
    return any(word in words(gap.text) for word in words(said.text)[:1] for gap in gaps)


def _span(word: Word, offset: float) -> tuple[float, float]:
    """The seconds within which its peaks lie."""
    length = _LATE + max(word.span, _LETTER * min(len(word.text), _MOST_LETTERS))
    return offset + word.start - _EARLY, offset + word.start + length


def _if_sure(said: Utterance) -> Utterance:
    is_sure = bool(said.hypotheses) and said.hypotheses[0].log_probability >= _SURE
    return said if is_sure else replace(said, hypotheses=())


def _runs(missed: Sequence[Syllable]) -> Iterator[list[Syllable]]:
    """Those that are near enough to be recognised together."""
    run: list[Syllable] = []
    for each in missed:
        if run and each.at - run[-1].at > 2 * (_GAP_LEAD + _GAP_TRAIL):
            yield run
            run = []
        run.append(each)
    if run:
        yield run


def _words_in(syllables: Sequence[Syllable], length: float) -> int:
    count, until = 0, -np.inf
    for each in syllables:
        if each.at > until:
            count, until = count + 1, each.at + length
    return count
