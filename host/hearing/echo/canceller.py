"""Acoustic echo cancellation: remove the host's own sound, and know when that fails.

An adaptive filter's estimate is subtracted while that is seen to work, and players can then talk
over the host. Otherwise WebRTC's canceller cleans the sound, and whatever is heard while the
host's echo may be present is marked as the host's own.

ERLE is echo return loss enhancement: the decibels of echo that subtraction removes.
"""

import statistics
from collections import deque
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from host.audio.samples import Samples, decibels
from host.hearing import frames
from host.hearing.echo import search
from host.hearing.echo.delay import MAX_DELAY_FRAMES, SILENT_DB, DelayEstimator
from host.hearing.echo.path import FILTER_FRAMES, EchoPath
from host.hearing.echo.tones import ToneTracker
from host.hearing.echo.webrtc import WebRtcCanceller

_AUDIBLE_DB = -36.0
"""dBFS from which the host is talking or making a sound. The hourglass's sand is quieter."""
_FAINT_DB = -50.0
"""dBFS. A residual under this is never taken for a player."""
_QUIET_ROOM_DB = -60.0
"""dBFS. The noise floor until it is measured. A residual under it counts as none."""
_NOISE_FRAMES = frames.count(6.0)
"""Frames over which the noise floor is measured."""
_TAIL_FRAMES = frames.count(0.3)
"""Frames for which a room reverberates."""
_ERLE_FRAMES = frames.count(2.0)
"""Frames of audible echo over which ERLE is measured. Half of them give a first figure."""
_MIN_ERLE_DB = 15.0
"""The least ERLE at which players can be heard over the host."""
_LEAST_RELIED_DB = 18.0
"""The ERLE that is relied on wherever subtraction works at all."""
_SETTLING_FRAMES = frames.count(0.8)
"""Frames after `expect_jump` for which no more is, since a filter at first fits less well."""
_MAX_ERLE_DB = 30.0
"""The most ERLE that is relied on, whatever was measured."""
_DOUBLE_TALK_MARGIN_DB = 9.0
"""Decibels by which a player must stand above the expected residual."""
_REALIGN_FRAMES = frames.count(0.25)
"""Frames for which a delay that has jumped is searched for, before the filter is reset."""
_MISSING_DB = 10.0
"""Decibels by which the microphone is under the expected echo when the speaker has run dry."""
_CUT_OFF_DB = 3.0
"""Decibels under the expected echo at which a frame is own: a player can only add to it."""
_MOSTLY_ECHO_DB = 4.0
"""Decibels that subtraction removes from a frame of faint sound that holds no player."""
_ALIGNED_ERLE_DB = 10.0
"""The ERLE from which a frame shows that the filter is still aligned."""
_WAVEFORM_EVERY = 2
"""Frames between searches of the waveforms, whose window is eight frames long."""
_ABOVE_NOISE_DB = 9.0
"""Decibels over the room's quietest frame from which a residual is worth a search."""
_RETRACT_FRAMES = frames.count(1.0)
"""Frames after a sound for which the ear may still be waiting to give it as an utterance."""
_ONSET_FRAMES = frames.count(0.13)
"""Frames after `expect_jump` in which a sentence may still be too soft to count as played."""
_MAX_DRIFT = 8
"""Samples by which the echo may have drifted in a silence, before the tracker follows."""
_DRIFT_SHARE = 0.5
"""The share of the residual's energy that a shifted echo must explain, for it to be drift."""


class EchoState(Enum):
    """What the canceller does with a frame. It starts in IDLE.

    from                      to           when
    any                       IDLE         nothing has been played for 1.9 s
    IDLE                      as before    something is played (ERLE is first judged again)
    CONVERGING                HALF_DUPLEX  1 s of audible echo shows that subtraction fails
    CONVERGING, HALF_DUPLEX   FULL_DUPLEX  ERLE is 15 dB or more, or only room noise is left
    FULL_DUPLEX               HALF_DUPLEX  neither holds any longer
    FULL_DUPLEX               REALIGNING   subtraction adds energy, or the echo is missing or late
    any but IDLE              FULL_DUPLEX  the last filter that worked fits at some delay
    REALIGNING                CONVERGING   it does not within 0.25 s, and a new filter is begun
    CONVERGING, HALF_DUPLEX   CONVERGING   the filter diverges, or the delay has changed
    any                       CONVERGING   `reset` or `expect_jump` is called
    """

    IDLE = auto()
    """There can be no echo. The microphone's sound passes unchanged."""
    CONVERGING = auto()
    """The filter is new, and ERLE unknown. Frames are treated as in HALF_DUPLEX."""
    HALF_DUPLEX = auto()
    """Subtraction removes too little. WebRTC cleans, and a frame that may hold echo is own."""
    FULL_DUPLEX = auto()
    """Subtraction works. A frame is own unless it stands above the expected residual."""
    REALIGNING = auto()
    """A filter that worked no longer fits, perhaps by a jump in delay. Every frame is own."""


class Cleaned(NamedTuple):
    samples: Samples
    """One frame."""
    own: bool
    """Whether the host's own sound could account for it."""


class _Levels(NamedTuple):
    """dBFS of one frame."""

    heard: float
    residual: float
    echo: float
    """The filter's estimate."""


def _is_drift(residual: Samples, echo: Samples) -> bool:
    """When a clock drifts, the residual is made of the echo, shifted by a few samples."""
    shifts = np.lib.stride_tricks.sliding_window_view(echo.astype(float), 2 * _MAX_DRIFT + 1)
    residual, products = residual[_MAX_DRIFT:-_MAX_DRIFT], shifts.T @ shifts
    fit = np.linalg.solve(
        products + (1e-5 * products[0, 0] + 1e-12) * np.eye(len(products)), residual @ shifts
    )
    return bool(fit @ (residual @ shifts) > _DRIFT_SHARE * (residual @ residual))


class EchoCanceller:
    def __init__(self) -> None:
        self._state = EchoState.IDLE
        self._path = EchoPath()
        self._webrtc = WebRtcCanceller()
        self._delay = DelayEstimator()
        self._tones = ToneTracker()
        self._partial_frame = np.zeros((0, 2), np.float32)
        self._echo_levels: deque[float] = deque([SILENT_DB], _TAIL_FRAMES)
        """dBFS of the filter's latest estimates."""
        self._noise_levels: deque[float] = deque([_QUIET_ROOM_DB], _NOISE_FRAMES)
        """dBFS of frames with no echo."""
        self._erle_levels: deque[tuple[float, float]] = deque(maxlen=_ERLE_FRAMES)
        """dBFS before and after subtraction, of frames with audible echo that is no tone."""
        self._path_gains: deque[float] = deque(maxlen=_ERLE_FRAMES)
        """Decibels from speaker to microphone."""
        self._energies = np.zeros(2)
        """Smoothed, before and after subtraction."""
        self._erle: float | None = None
        """Decibels that are relied on. None unless subtraction works."""
        self._snapshot_levels = self._erle_levels.copy()
        """As they were when the filter was last seen to work."""
        self._realigning_frames = self._idle_frames = self._searches = 0
        self._frames_since_player = _RETRACT_FRAMES
        """Since a sound was last passed as a player's, while it could have been an echo."""
        self._frames_since_warning = _SETTLING_FRAMES
        """Since `expect_jump`."""
        self._may_have_leaked = True
        """False from `expect_jump` until a sound passes as a player's, and could be an echo."""
        self.path_changes = 0
        """Resets and jumps in delay. What got through just before each was the host's own sound."""

    @property
    def state(self) -> EchoState:
        return self._state

    @property
    def delay(self) -> float:
        """Seconds from speaker to microphone. 0 until they have been measured."""
        return self._delay.frames * frames.SECONDS if self.has_echo else 0.0

    @property
    def skew(self) -> float:
        """The share by which the speaker's clock is slower than the microphone's."""
        return self._path.skew

    @property
    def has_echo(self) -> bool:
        """Whether the speaker has ever been heard in the microphone."""
        return self._delay.is_measured

    @property
    def is_full_duplex(self) -> bool:
        """Whether subtraction works, or did when something was last played."""
        return self._measure_erle() is not None

    def remove(self, heard: Samples, played: Samples) -> list[Cleaned]:
        """Takes a stream in pieces of any length, and returns the frames that are complete."""
        both = np.concatenate([self._partial_frame, np.stack([heard, played], axis=1)])
        whole = len(both) // frames.SIZE * frames.SIZE
        self._partial_frame = both[whole:]
        return [self._clean(frame) for frame in both[:whole].reshape(-1, frames.SIZE, 2)]

    def reset(self) -> None:
        """The echo path has changed, and is learnt again unless the old one is found."""
        self._restart()
        self.path_changes += self._may_have_leaked

    def expect_jump(self) -> None:
        """What is played next has another delay. Its echo is own until that has been found."""
        if self.has_echo:
            self._restart()
            self._frames_since_warning, self._may_have_leaked = 0, False

    def _restart(self) -> None:
        self._path.reset(self._delay.frames)
        self._erle_levels.clear()
        self._energies = np.zeros(2)
        self._state, self._erle, self._realigning_frames = EchoState.CONVERGING, None, 0

    def _clean(self, frame: Samples) -> Cleaned:
        heard_db, played_db = decibels(frame.T.ravel(), frames.SIZE).tolist()
        self._delay.add(heard_db, played_db)
        recent = self._delay.played_levels(MAX_DELAY_FRAMES + _TAIL_FRAMES)
        if max(recent) <= SILENT_DB:
            self._state = EchoState.IDLE
            self._noise_levels.append(heard_db)
            self._idle_frames += 1
            return Cleaned(frame[:, 0], False)
        if self._idle_frames or self._state is EchoState.IDLE:
            self._leave_idle()
        cleaned = self._cancel(frame, heard_db, recent)
        is_player = not cleaned.own and heard_db > _FAINT_DB
        self._frames_since_player = 0 if is_player else self._frames_since_player + 1
        self._may_have_leaked |= is_player and self._frames_since_warning > _ONSET_FRAMES
        self._frames_since_warning += 1
        return cleaned

    def _cancel(self, frame: Samples, heard_db: float, recent: list[float]) -> Cleaned:
        heard, played = frame.T
        self._delay.add_waveforms(heard, played)
        self._tones.add(played)
        residual = self._path.subtract(heard, played, keeps_filter=self._keeps_filter())
        suppressed = self._webrtc.clean(frame)
        residual_db, echo_db = decibels(np.append(residual, heard - residual), frames.SIZE).tolist()
        self._echo_levels.append(echo_db)
        levels = _Levels(heard_db, residual_db, echo_db)
        self._check_alignment(levels, recent)
        if self._is_unexplained(levels, recent) and self._follow_jump():
            return Cleaned(suppressed, True)
        if self._state is EchoState.REALIGNING:
            self._realigning_frames += 1
            if self._realigning_frames <= _REALIGN_FRAMES:
                return Cleaned(heard, True)
            self._restart()

        may_echo = self._measure(recent, heard_db, residual_db, echo_db)
        self._choose_duplex()
        if self._state is not EchoState.FULL_DUPLEX:
            if not self._path.covers(self._delay.frames):
                self._restart()
            is_sounding = may_echo or max(recent[-FILTER_FRAMES:]) > SILENT_DB
            is_faint_tail = is_sounding and heard_db < _FAINT_DB
            return Cleaned(suppressed if is_sounding else heard, may_echo or is_faint_tail)
        if residual_db > heard_db + 3:
            # A filter that has half converged rings on into the pauses between sentences.
            residual, residual_db = heard, heard_db
        if may_echo and heard_db < echo_db - _CUT_OFF_DB:
            return Cleaned(residual, True)
        threshold = self._double_talk_threshold(recent)
        if may_echo and threshold <= residual_db < echo_db + 3:
            return Cleaned(residual, _is_drift(residual, heard - residual))
        if not may_echo:
            # What is left of the sand can pass for speech, in a room with nothing louder in it.
            return Cleaned(residual, residual_db < min(heard_db - _MOSTLY_ECHO_DB, _AUDIBLE_DB))
        return Cleaned(residual, residual_db < threshold)

    def _keeps_filter(self) -> bool:
        """Neither the sand nor a tone can show that another filter is better for speech.

        Over the sand, a player can spoil the background filter's low frequencies. The sand has
        none, so that filter may still seem the better, and would let the next sentence through.
        """
        is_faint = self._echo_levels[-1] < _AUDIBLE_DB + self._path_gain()
        is_tone = self._tones.is_heard(self._delay.frames)
        return (is_faint or is_tone) and self._state is EchoState.FULL_DUPLEX

    def _leave_idle(self) -> None:
        """ERLE is judged against the noise floor, which was measured meanwhile."""
        self._path.skip(self._idle_frames)
        self._idle_frames = 0
        self._choose_duplex()
        if self._realigning_frames:
            self._state = EchoState.REALIGNING

    def _choose_duplex(self) -> None:
        self._erle = self._measure_erle()
        if self._erle is not None:
            self._state = EchoState.FULL_DUPLEX
        elif self._has_erle_levels():
            self._state = EchoState.HALF_DUPLEX
        else:
            self._state = EchoState.CONVERGING

    def _check_alignment(self, levels: _Levels, recent: list[float]) -> None:
        """When the delay jumps or the speaker is moved, subtraction adds energy."""
        energies = frames.SIZE * 10 ** (np.array([levels.heard, levels.residual]) / 10)
        self._energies = 0.8 * self._energies + energies
        before, after = self._energies
        has_diverged = after > 1.3 * before + 0.05
        is_missing = levels.echo > max(levels.heard + _MISSING_DB, _AUDIBLE_DB)
        fits = levels.heard > max(levels.residual + _ALIGNED_ERLE_DB, _FAINT_DB)
        if (has_diverged or is_missing) and levels.residual < self._coming(recent) - _MIN_ERLE_DB:
            # A young filter has noise in its first taps, which comes before a sentence's echo.
            return
        if self._erle is None:
            if has_diverged:
                self.reset()
        elif has_diverged or is_missing:
            self._start_realigning()
        elif fits and after < 10 ** (-_ALIGNED_ERLE_DB / 10) * before:
            self._path.take_snapshot()
            self._delay.confirm(self._path.delay_frames)
            self._snapshot_levels = self._erle_levels.copy()
            self._state, self._realigning_frames = EchoState.FULL_DUPLEX, 0

    def _is_unexplained(self, levels: _Levels, recent: list[float]) -> bool:
        """Whether a sound is left that could be the echo of a recent one."""
        return (
            levels.residual > max(levels.echo - _MIN_ERLE_DB, _FAINT_DB)
            and max(recent) >= _AUDIBLE_DB
            and levels.residual > min(self._noise_levels) + _ABOVE_NOISE_DB
        )

    def _follow_jump(self) -> bool:
        """Look for the host's own sound at any other delay. Returns whether it was found.

        This is done in FULL_DUPLEX too: an echo that comes late looks just like a player.
        """
        if (jump := self._path.realign()) is not None:
            if abs(jump) > _MAX_DRIFT or self._frames_since_player <= search.SPAN // frames.SIZE:
                self._count_change()
            self._delay.jump_to(self._path.delay_frames)
            self._erle_levels, self._energies = self._snapshot_levels.copy(), np.zeros(2)
            self._realigning_frames = 0
            self._choose_duplex()
            return True
        self._searches += 1
        if self._searches % _WAVEFORM_EVERY or not self._delay.estimate_from_waveforms():
            return False
        if self._erle is not None:
            self._start_realigning()
            return True
        self.path_changes += self._may_have_leaked and self._frames_since_player < _RETRACT_FRAMES
        if not self._delay.is_near(self._path.delay_frames):
            self._restart()
        return True

    def _start_realigning(self) -> None:
        self._count_change()
        self._state = EchoState.REALIGNING

    def _count_change(self) -> None:
        """One that is being searched for has been counted."""
        self.path_changes += self._may_have_leaked and self._state is not EchoState.REALIGNING

    def _measure(
        self, recent: list[float], heard_db: float, residual_db: float, echo_db: float
    ) -> bool:
        """Add a frame to the running measurements. Returns whether it may hold audible echo."""
        source_db = recent[-1 - self._delay.frames]
        if source_db >= _AUDIBLE_DB and not self._tones.is_heard(self._delay.frames):
            self._erle_levels.append((heard_db, residual_db))
            self._path_gains.append(echo_db - source_db)
        if len(self._erle_levels) < _ERLE_FRAMES or recent[-1] >= _AUDIBLE_DB:
            self._delay.estimate_from_envelopes()
        may_echo = max(recent[-1 - self._delay.frames - _TAIL_FRAMES :]) >= _AUDIBLE_DB
        if not may_echo:
            self._noise_levels.append(residual_db)
        return may_echo

    def _has_erle_levels(self) -> bool:
        return len(self._erle_levels) >= _ERLE_FRAMES // 2

    def _measure_erle(self) -> float | None:
        """None if it is unknown, or too little to rely on."""
        if not self._has_erle_levels():
            return None
        before, after = np.array(self._erle_levels).T
        erle = float(np.percentile(before - after, 65))
        noise_db = max(np.median(self._noise_levels) + 3, _QUIET_ROOM_DB)
        if erle >= _MIN_ERLE_DB or np.percentile(after, 35) < noise_db:
            return min(max(erle, _LEAST_RELIED_DB), _MAX_ERLE_DB)
        return None

    def _double_talk_threshold(self, recent: list[float]) -> float:
        """dBFS of residual from which a player is speaking."""
        assert self._erle is not None
        # The residual of a loud sound can come before its echo does.
        echo_db = max(*self._echo_levels, self._coming(recent))
        erle = _LEAST_RELIED_DB if self._frames_since_warning < _SETTLING_FRAMES else self._erle
        return max(echo_db - erle + _DOUBLE_TALK_MARGIN_DB, _FAINT_DB)

    def _coming(self, recent: list[float]) -> float:
        """dBFS of the loudest echo that is on its way."""
        return max(recent[-1 - self._delay.frames :]) + self._path_gain()

    def _path_gain(self) -> float:
        return statistics.median(self._path_gains or [SILENT_DB])
