"""Listen for an answer in two ways at once: between silences, and in the voice that was asked."""

import math
from dataclasses import replace

from host.hearing.attribution import attributed
from host.hearing.endpointing import Endpointer
from host.hearing.frames import Frame
from host.hearing.matching import best_match
from host.hearing.recognisers.recogniser import Recogniser
from host.hearing.speakers.spotting import Spotter, Turn
from host.hearing.speakers.syllables import SyllableTracker
from host.hearing.utterance import Hypothesis, Utterance

_SAME_EDGE = 0.45  # Seconds within which an utterance and a turn begin or end together.
_RECENT = 2.0  # Seconds, which hold any word that could be given early.
_SENTENCE_FROM = 3  # Words. A shorter turn that is no answer is more likely a scrap of other talk.


class Answers:
    def __init__(
        self, recogniser: Recogniser, endpointer: Endpointer, syllables: SyllableTracker
    ) -> None:
        self._recogniser, self._endpointer, self._syllables = recogniser, endpointer, syllables
        self._spotter = Spotter(syllables)
        self._given: list[Utterance] = []
        """The latest results of the endpointer's, the last one last."""

    @property
    def pending_since(self) -> float:
        return min(self._endpointer.pending_since, self._spotter.pending_since)

    def reset(self) -> None:
        self._endpointer.reset()
        self._spotter.skip()

    def hear(self, frame: Frame) -> Utterance | None:
        expected = self._endpointer.expected
        turn = self._spotter.hear(frame, expected.speakers)
        if turn and (spotted := self._spotted(turn)):
            # The speech ends here, where its speaker changes.
            self._endpointer.reset()
            return spotted
        voice_heard_at = self._latest_syllable(frame.end) if expected.speakers.known else math.inf
        if (said := self._endpointer.hear(frame, voice_heard_at=voice_heard_at)) is None:
            return None
        said = attributed(said, self._syllables.between(said.start, said.end), expected.speakers)
        self._given = [*self._given[-2:], said]
        return said

    def _latest_syllable(self, now: float) -> float:
        recent = self._syllables.between(now - _RECENT, now)
        return max((each.at for each in recent), default=-math.inf)

    def _spotted(self, turn: Turn) -> Utterance | None:
        expected = self._endpointer.expected
        before = [each for each in self._given if each.start < turn.end and turn.start < each.end]
        for each in reversed(before):
            match = best_match(each.hypotheses, expected)
            is_same = each.start > turn.start - _SAME_EDGE and each.end < turn.end + _SAME_EDGE
            if match and match.is_whole and is_same and not each.is_other:
                return (
                    None if each.final else replace(each, final=True, revises=True, unchanged=True)
                )
        hypotheses = tuple(map(_from_asked, self._recogniser.recognise(turn.samples, expected)))
        best = max(hypotheses, key=lambda each: each.boosted, default=None)
        is_sentence = best and best.is_clear and len(best.words) >= _SENTENCE_FROM
        if not (is_sentence or best_match(hypotheses, expected)):
            return None
        said = Utterance(hypotheses, turn.start, turn.end, revises=bool(before))
        return attributed(said, turn.syllables, expected.speakers, is_spotted=True)


def _from_asked(hypothesis: Hypothesis) -> Hypothesis:
    return replace(hypothesis, priors=hypothesis.priors.if_asked or hypothesis.priors)
