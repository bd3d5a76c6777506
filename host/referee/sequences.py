"""Judge answers that are known in advance: in order, in any order, or a count going up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from rapidfuzz.distance import OSA, LCSseq

from host.hearing.utterance import Attempt
from host.language.en.answers.digits import is_confusable, without_suffix
from host.language.en.tokens import identity
from host.referee.items import WRONG_NUMBER, Letters, Numbers, Truth, Words, reader_for
from host.referee.tally import Tally

_MIN_PROBABILITY = 0.2
"""The probability over which a second or third hypothesis is judged too."""
_FEWEST_COUNTED = 3
"""Numbers that show that the table was counting. Fewer can be made of a cough or a chair."""


class _Listed:
    _RUNS_TOGETHER = True

    def __init__(self, answer: Sequence[Sequence[str]]) -> None:
        self._wanted = [identity(ways[0]) for ways in answer]
        self._reader = reader_for(answer, runs_together=self._RUNS_TOGETHER)
        self.expectation = self._reader.expectation

    def tally(self, attempt: Attempt) -> Tally:
        """The referee decides if someone else gave part of it, or if enough was lost in noise."""
        own = tuple(each.without_others() for each in attempt.utterances)
        tally = self._best(replace(attempt, utterances=own))
        is_helped = own != attempt.utterances and self._best(attempt).won
        unheard = sum(each.unheard for each in own)
        bests = (best for each in own for best in each.hypotheses[:1])
        unclear = sum(len(list(self._reader.read(b.text))) for b in bests if not b.is_clear)
        may_be_lost = unheard + unclear > 0 and 2 * (unheard + unclear) >= tally.short
        return replace(tally, unsure=tally.unsure or is_helped or may_be_lost, unheard=unheard)

    def _best(self, attempt: Attempt) -> Tally:
        """The best that any credible hypothesis gives."""
        alternatives = [
            [list(self._reader.read(best.text)) for best in utterance.hypotheses[:1]]
            + [
                list(self._reader.read(g.text))
                for g in utterance.hypotheses[1:3]
                if g.posterior > _MIN_PROBABILITY
            ]
            for utterance in attempt.utterances
            if utterance.hypotheses
        ]
        if sum(len(each) > 1 for each in alternatives) > 5:
            alternatives = [each[:1] for each in alternatives]
        by_ear = attempt.by_ear and not any(each.typed for each in attempt.utterances)
        tallies = (
            self._score([item for part in parts for item in part], by_ear=by_ear)
            for parts in product(*alternatives)
        )
        return max(tallies, key=lambda tally: (tally.count, tally.unsure))

    def _score(self, heard: list[str], *, by_ear: bool) -> Tally:
        raise NotImplementedError


class InOrder(_Listed):
    def _score(self, heard: list[str], *, by_ear: bool) -> Tally:
        wanted = self._wanted
        known = [item for item in heard if item]
        missing = len(wanted) - LCSseq.similarity(known, wanted)
        may_be_missed = max(1, len(wanted) // 4) + len(heard) - len(known) if by_ear else 0
        if isinstance(self._reader, Letters):
            may_be_missed = max(may_be_missed, len(heard) - len(known))
        return Tally(
            self._furthest(known), len(wanted), unsure=bool(heard) and missing <= may_be_missed
        )

    def _furthest(self, heard: list[str]) -> int:
        """How far a run gets with no wrong item in it. A retry may go back to any earlier one."""
        # But not in a spelling, where a letter said twice is a mistake.
        may_go_back = not isinstance(self._reader, Letters)
        furthest, reached = 0, {0}
        for item in heard:
            starts = reached.union(range(furthest) if may_go_back else ())
            reached = {0} | {n + 1 for n in starts if self._wanted[n : n + 1] == [item]}
            furthest = max(furthest, *reached)
        return furthest


class EachOf(_Listed):
    _RUNS_TOGETHER = False
    """A sum that comes to 7 is not answered by 27."""

    def _score(self, heard: list[str], *, by_ear: bool) -> Tally:
        if isinstance(self._reader, Truth):
            # There is one guess, or the second would always win.
            first = next(filter(None, heard), "")
            return Tally(int(first in self._wanted), 1, unsure=bool(heard) and not first)
        needed = len(self._wanted)
        count = (Counter(heard) & Counter(self._wanted)).total()
        if count == needed and len(set(heard) - {""}) > 2 * needed + 2:
            # So many numbers that the right ones may have come up by luck.
            return Tally(0, needed, unsure=True)
        in_step = LCSseq.similarity(heard, self._wanted) == needed and heard.count("") <= needed
        if count == needed and isinstance(self._reader, Words) and not in_step:
            # The right words, but perhaps not for the right things.
            return Tally(0, needed, unsure=True)
        # An opposite that the list lacks may be as good as one that it has.
        unknown = heard.count("") if by_ear or not isinstance(self._reader, Numbers) else 0
        confusable = by_ear and sum(map(self._confusable, set(heard)))
        return Tally(count, needed, unsure=count + unknown + confusable >= needed)

    def _confusable(self, item: str) -> bool:
        """Fifteen and fifty, or a long number with a figure or two wrong."""
        if item.startswith(WRONG_NUMBER):
            return any(OSA.distance(item[1:], without_suffix(w)) <= 2 for w in self._wanted)
        return is_confusable(item, self._wanted)


class Counting(_Listed):
    """Follow the table as it counts repetitions aloud."""

    def __init__(self, needed: int) -> None:
        super().__init__([[str(n)] for n in range(1, max(needed, 10) + 6)])
        self._needed = needed

    def _score(self, heard: list[str], *, by_ear: bool) -> Tally:
        # Several voices blur a count, so up to two numbers in a row may go missing.
        links = {0: 0}
        for number in (int(item) for item in heard if item in self._wanted):
            before = [links[n] for n in range(number - 3, number) if n in links]
            if before:
                links[number] = max(before) + 1
        count = max(number for number, heard_of_it in links.items() if 2 * heard_of_it >= number)
        stray = sum(item not in map(str, links) for item in heard)
        doubtful = by_ear and (links[count] < _FEWEST_COUNTED or count + 2 >= self._needed)
        return Tally(
            min(count, self._needed), self._needed, unsure=not count or bool(stray) or doubtful
        )
