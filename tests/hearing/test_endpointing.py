"""Interim and final results, from made-up frames and a scripted recogniser."""

import math
from types import SimpleNamespace

import numpy as np
import pytest

from host.audio.samples import silence
from host.hearing import frames, recording
from host.hearing.endpointing import Endpointer
from host.hearing.frames import Frame
from tests.support.interpreter import interpreter_for
from tests.support.sounds import hiss, hum
from tests.support.utterances import decoded

QUIET, SOFT, LOUD = -60.0, -45.0, -15.0


class Room:
    def __init__(self, *texts):
        """The recogniser gives the texts in turn, and then keeps to the last."""
        self.texts, self.asked, self.holds, self.frames = list(texts), [], [], 0
        self.endpointer = Endpointer(self, self.holds.append)
        self.endpointer.expect(interpreter_for("offer").expectation)
        self.sound(60, QUIET)

    def recognise(self, _, expected):
        self.asked.append(expected)
        text = self.texts.pop(0) if len(self.texts) > 1 else self.texts[0]
        return decoded({text: 0.9}).hypotheses

    def sound(self, count, level, sureness=1.0):
        """Each result, with the number of frames that it took."""
        results = []
        for at in range(1, count + 1):
            start, speech = self.frames * frames.SECONDS, sureness * (level > QUIET)
            heard = self.endpointer.hear(Frame(start, silence(frames.SECONDS), level, speech))
            self.frames += 1
            if heard:
                results.append((at, heard.text, heard.final, heard.revises, heard.unchanged))
        return results

    def word(self, then_quiet, level=LOUD):
        return self.sound(10, level) + self.sound(then_quiet, QUIET)


@pytest.mark.parametrize(("text", "at"), [("pass", 4), ("salt", 8)])
def test_an_interim_result_comes_sooner_for_an_answer_and_is_confirmed_at_the_full_pause(text, at):
    assert Room(text).word(40) == [(at, text, False, False, False), (17, text, True, True, True)]


def test_an_answer_that_has_not_died_away_waits_a_frame_longer():
    assert Room("pass").word(16, level=-30.0) == [(5, "pass", False, False, False)]


@pytest.mark.parametrize(("text", "given"), [("pass", ["pass", "pass"]), ("salt", [])])
def test_a_word_that_the_detector_is_unsure_of_counts_only_as_a_clear_answer(text, given):
    room = Room(text)
    results = room.sound(10, LOUD, sureness=0.6) + room.sound(40, QUIET)
    assert ([result[1] for result in results], any(room.holds)) == (given, False)


def test_the_start_of_a_loud_noise_is_no_answer():
    room = Room("pass")
    assert room.sound(10, SOFT, sureness=0.6) + room.sound(12, LOUD, sureness=0.1) == []
    assert room.sound(40, QUIET) == []


def test_speech_that_goes_on_is_given_again_whole():
    room = Room("yeah", "yeah I'll pass")
    assert room.word(12) == [(4, "yeah", False, False, False)]
    assert room.word(40) == [
        (8, "yeah I'll pass", False, True, False),
        (17, "yeah I'll pass", True, True, True),
    ]


def test_the_final_result_is_empty_if_the_whole_is_taken_for_silence():
    room = Room("pass", "")
    room.word(12)
    assert room.word(40) == [(17, "", True, True, False)]


def test_the_final_result_is_empty_if_the_speech_runs_on_for_too_long():
    room = Room("pass")
    room.word(12)
    for _ in range(15):
        assert room.word(3) == []
    assert room.word(40) == [(17, "", True, True, False)]


def test_speech_is_pending_until_its_final_result():
    room = Room("salt")
    room.word(16)
    assert room.endpointer.pending_since == pytest.approx(60 * frames.SECONDS)
    assert room.sound(1, QUIET)
    assert room.endpointer.pending_since == math.inf


@pytest.mark.parametrize(("text", "tries", "held"), [("pass", 1, True), ("salt", 2, False)])
def test_a_word_that_is_no_answer_releases_the_hold_and_is_tried_again(text, tries, held):
    room = Room(text)
    room.word(40)
    assert (len(room.asked), room.holds[-1] > 0) == (tries, held)


@pytest.mark.parametrize(("first", "is_new"), [(LOUD, False), (SOFT, True)])
def test_speech_keeps_its_expectation_unless_a_louder_talker_takes_over(first, is_new):
    room, wager = Room("pass"), interpreter_for("wager").expectation
    assert room.word(12, first)
    room.endpointer.expect(wager)
    room.word(40)
    assert (room.asked[-1] is wager) == is_new
    room.word(40)
    assert room.asked[-1] is wager


@pytest.mark.parametrize(
    ("text", "goes_on", "kept"), [("salt", 0, ["salt"]), ("salt", 5, []), ("pass", 5, ["pass"])]
)
def test_a_recording_gives_what_a_game_would_end_up_with(monkeypatch, text, goes_on, kept):
    detector = SimpleNamespace(process_array=lambda frame: float(frame.std() > 0.02), reset=str)
    monkeypatch.setattr("host.hearing.frames.SileroVoiceActivityDetector", lambda: detector)
    parts = [silence(3), 2 * hum(0.4), silence(0.4), *[2 * hum(1)] * goes_on, silence(1.2)]
    sound = np.concatenate(parts)
    sound += hiss(10)[: len(sound)]
    heard = recording.utterances(sound, Room(text), interpreter_for("offer").expectation)
    assert [each.text for each in heard] == kept
    assert all(each.final and not each.revises for each in heard)


def test_a_clear_sentence_is_given_though_the_bias_ranks_silence_above_it():
    room = Room("")
    room.recognise = lambda *_: decoded({"": 0.01, "my money is on the spanner": 0.6}).hypotheses
    assert room.word(30) != []


def test_a_word_ends_though_softer_talk_that_began_just_before_it_goes_on():
    room = Room("pass")
    assert room.sound(20, LOUD - 16) + room.sound(10, LOUD) == []
    assert room.sound(40, LOUD - 16)[:2] == [
        (5, "pass", False, False, False),
        (17, "pass", True, True, True),
    ]


def test_the_soft_start_of_a_sentence_is_kept_if_more_than_a_word_is_loud():
    room = Room("pass")
    room.sound(20, LOUD - 16)
    room.sound(30, LOUD)
    assert room.endpointer.pending_since == pytest.approx(60 * frames.SECONDS)
