"""Find where an utterance begins and ends, and have it recognised as early as can be.

After a short quiet the endpointer gives an interim result, and after the full pause a final one.
Unless `reset` is called, every interim result is followed by a final one. That has no hypotheses
if the speech was no answer after all: it ran on for too long, or the whole was taken for silence.
"""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from host.hearing import frames, talker
from host.hearing.expectation import Expectation, Urgency
from host.hearing.frames import Frame
from host.hearing.matching import Match, best_match
from host.hearing.recognisers.recogniser import Recogniser
from host.hearing.talker import Run
from host.hearing.utterance import Utterance

_PRE_ROLL = frames.count(0.25)  # Recognised with the speech, since a word may begin softly.
_EAGER_QUIET = frames.count(0.13)  # Recognition starts here, in the hope that the answer is over.
_DECAY_QUIET = frames.count(0.06)  # Or here, if a single word has died away.
_DECAY = 35.0  # Decibels under its peak at which a word has died away.
_INTERIM_QUIET = frames.count(0.26)  # The interim result is given here.
_WHOLE_WORD_QUIET = frames.count(0.16)  # Or here, for a single word that is a whole answer,
_CLEAR = 0.5  # with this unbiased probability. If it has died away, _EAGER_QUIET is enough.
_IDLE_QUIET = frames.count(0.45)  # An idle room waits so long, and so skips most breaks in talk.
_LONGEST_EAGER = frames.count(2.0)  # Longer speech costs too much to recognise on a guess.
_HOLD = 0.7  # Seconds for which the host stops talking while a single word is recognised.
_BETWEEN_HOLDS = 3.0  # Seconds after a hold for no answer, so that chatter cannot stall the host.
_BACKGROUND_WINDOW = frames.count(5.0)  # Long enough to hold some pauses.


class Endpointer:
    def __init__(self, recogniser: Recogniser, hold: Callable[[float], None]) -> None:
        """`hold` makes the host stop talking for so many seconds. 0 releases it."""
        self._recogniser, self._hold = recogniser, hold
        self._next_hold_at = 0.0
        self._next_expected = self._expected = Expectation()
        self._frames: list[Frame] = []
        self._levels: deque[float] = deque(maxlen=_BACKGROUND_WINDOW)
        self._recognised: Utterance | None = None
        self._match: Match | None = None
        self._interim: Utterance | None = None
        """The recognition that was last given as an interim result."""
        self._last_speech = 0.0
        self._pending_since = math.inf

    @property
    def last_speech(self) -> float:
        return self._last_speech

    @property
    def pending_since(self) -> float:
        """The start of speech whose final result is still to come. Infinite if there is none."""
        return self._pending_since

    @property
    def expected(self) -> Expectation:
        return self._expected

    def expect(self, expected: Expectation) -> None:
        """Speech with an interim result may have been acted on, so it keeps its expectation."""
        self._next_expected = expected
        if self._interim is None:
            self._expected, self._recognised = expected, None

    def reset(self) -> None:
        self._frames, self._recognised, self._interim = [], None, None
        self._expected, self._pending_since = self._next_expected, math.inf

    def hear(self, frame: Frame, *, voice_heard_at: float = math.inf) -> Utterance | None:
        """Speech that began after `voice_heard_at` has no speaker yet, and is not given early."""
        self._frames.append(frame)
        self._levels.append(frame.level)
        pause = frames.count(self._expected.pause)
        del self._frames[: -frames.count(self._expected.longest) - 2 * pause - _PRE_ROLL]
        background = talker.background(self._levels)
        spoken = talker.spoken(self._frames, max(background, talker.just_before_word(self._frames)))
        if not spoken:
            del self._frames[: -2 * _PRE_ROLL]
            self._pending_since = math.inf
            return None
        run = talker.latest_run(self._frames, spoken, pause, background)
        # A louder talker may take over from the one whose interim result was given.
        taken_over = self._interim is not None and run.start > self._interim.end
        if taken_over and self._expected is not self._next_expected:
            self._expected, self._recognised = self._next_expected, None
        if run.stands_out and run.is_speech:
            self._last_speech = run.end
        wanted = self._is_wanted(run)
        self._pending_since = run.start if wanted else math.inf
        if wanted:
            self._recognise_if_due(run)
        if run.quiet >= pause:
            result = self._final_result(self._worth_giving(run) if wanted else None)
            self.reset()
            return result
        # The detector lags, so a new word shows first as a rise in level.
        rising = not frame.own and frame.level > run.softest
        needed = self._interim_quiet(run) if voice_heard_at >= run.start else _INTERIM_QUIET
        if wanted and run.quiet >= needed and not rising:
            return self._interim_result(run)
        return None

    def _is_wanted(self, run: Run) -> bool:
        """Where the detector is unsure, a sound that is shaped like a word may be an answer."""
        may_be_word = run.is_one_word and run.has_fallen and self._expected.is_question
        fits = run.end - run.start <= self._expected.longest
        return run.stands_out and (run.is_speech or may_be_word) and fits

    def _worth_giving(self, run: Run) -> Utterance | None:
        """What may be a noise counts only as a clear answer. The recogniser may rank silence
        first, where the priors make an answer likelier or its bias has put a sentence down."""
        if (recognised := self._recognised) is None or not (run.is_speech or self._is_clear):
            return None
        best = max(recognised.hypotheses, key=lambda each: each.boosted, default=None)
        is_sentence = best and best.words and best.is_clear and self._expected.is_question
        return recognised if recognised.text or self._match or is_sentence else None

    def _interim_result(self, run: Run) -> Utterance | None:
        recognised, before = self._worth_giving(run), self._interim
        if recognised is None or recognised == before:
            return None
        self._interim = recognised
        return replace(recognised, final=False, revises=before is not None)

    def _final_result(self, recognised: Utterance | None) -> Utterance | None:
        if self._interim is None:
            return recognised
        if recognised is None:
            return replace(self._interim, hypotheses=(), revises=True)
        return replace(recognised, revises=True, unchanged=recognised == self._interim)

    @property
    def _seems_whole(self) -> bool:
        return self._match is not None and self._match.is_whole

    @property
    def _is_clear(self) -> bool:
        return self._seems_whole and self._match is not None and self._match.probability >= _CLEAR

    def _recognise_if_due(self, run: Run) -> None:
        if run.quiet < self._quiet_needed(run):
            return
        # In a din, a word's soft ending lies in what passes for quiet, so a miss gets a second try.
        retry = run.quiet == _INTERIM_QUIET and run.is_one_word and not self._seems_whole
        if self._recognised is not None and self._recognised.end >= run.end and not retry:
            return
        if holds := run.is_one_word and run.is_speech and run.end >= self._next_hold_at:
            self._hold(_HOLD)
        segment = self._frames[max(0, run.first - _PRE_ROLL) : run.last + 1 + _INTERIM_QUIET]
        hypotheses = self._recogniser.recognise(frames.joined(segment), self._expected)
        self._recognised = Utterance(hypotheses, run.start, run.end)
        self._match = best_match(hypotheses, self._expected)
        if holds and not self._seems_whole:
            self._hold(0)
            if run.quiet >= _EAGER_QUIET:
                self._next_hold_at = run.end + _BETWEEN_HOLDS

    def _quiet_needed(self, run: Run) -> int:
        if self._expected.urgency is Urgency.IDLE:
            return _IDLE_QUIET
        if run.last - run.first >= _LONGEST_EAGER:
            return _INTERIM_QUIET
        # Tried once in an utterance, since the stop inside a word is as quiet.
        is_early = self._recognised is None and self._has_died_away(run)
        return _DECAY_QUIET if is_early else _EAGER_QUIET

    def _interim_quiet(self, run: Run) -> int:
        if not (self._is_clear and run.is_one_word):
            return _INTERIM_QUIET
        return _EAGER_QUIET if self._has_died_away(run) else _WHOLE_WORD_QUIET

    def _has_died_away(self, run: Run) -> bool:
        if not run.is_one_word or run.last - run.first <= talker.SHORTEST:
            return False
        loudest = max(frame.level for frame in self._frames[run.first : run.last + 1])
        return all(frame.level < loudest - _DECAY for frame in self._frames[-_DECAY_QUIET:])
