"""A device that plays files, timed in samples, with its echo coming back to the canceller."""

import random
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from host.audio import sounds
from host.audio.links.esphome.playout import FilePlayout
from host.audio.playlist import Clip, Playlist
from host.audio.samples import RATE, silence
from host.audio.sounds import Sound
from host.hearing import frames
from host.hearing.echo.canceller import EchoCanceller
from host.tables.duplex import Duplex
from scripts.bench.voices import synthetic
from tests.support.sounds import hiss, hum, room_response, talk

CHUNK = 1024
TICK = sounds.made(Sound.TICK, RATE)


class Table:
    """The device stops at once when it is sent a file, and starts that 0.1 to 0.2 s later."""

    is_ready, lateness = True, 0.0

    def __init__(self, seconds, *, can_mix=True, echo=None, seed=0):
        self.can_mix, self._chance = can_mix, random.Random(seed)
        self.playlist, self.speaker = Playlist(RATE), silence(seconds + 100)
        self.room, self.canceller = hiss(seconds, level=4e-4), EchoCanceller()
        self.files, self.mixed, self.gaps, self.passed, self.dropped_at = [], [], [], [], []
        self.not_own = []
        self._now, self._frames, self._echo = 0, 0, echo
        ear = SimpleNamespace(
            give=self._hear,
            expect_jump=self.canceller.expect_jump,
            reset_echo=self.canceller.reset,
            echo_delay=0,
        )
        duplex = Duplex(
            RATE, self.playlist, ear, threading.Event(), str, lambda: self.gaps.append(1)
        )
        self.playout = FilePlayout(duplex, self)

    def play(self, samples):
        self.speaker[self._now :] = 0
        start = self._now + self._chance.randrange(RATE // 10, RATE // 5)
        self.speaker[start : start + len(samples)] = samples
        self.files.append(samples)

    def mix_in(self, samples):
        self.mixed.append(samples)

    def run_until(self, seconds):
        response = self._echo
        while self._now + CHUNK <= seconds * RATE:
            start, self._now = self._now, self._now + CHUNK
            heard = self.room[start : self._now].copy()
            if self._echo is not None:
                sound = self.speaker[max(0, start - len(response)) : self._now]
                size = 1 << 13
                echo = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))
                heard += echo[len(sound) - CHUNK : len(sound)].astype(np.float32)
            self.playout.answer(heard, self._now / RATE)

    def _hear(self, heard, played):
        if self._echo is not None:
            changes = self.canceller.path_changes
            for samples, own in self.canceller.remove(heard, played):
                if not own and np.std(samples) > 0.005:
                    self.passed.append(self._frames * frames.SECONDS)
                self.not_own += [self._frames * frames.SECONDS] * (not own)
                self._frames += 1
            self.dropped_at += [self._frames * frames.SECONDS] * (
                self.canceller.path_changes > changes
            )

    def sounded(self):
        return self.speaker[self.speaker != 0]


def line(seconds, seed=0, gap=0.15):
    return Clip(talk(seconds, seed), gap=gap, sentence="Hello.")


def test_all_that_is_ready_goes_in_one_file_with_its_pauses():
    table = Table(5)
    for clip in (line(1), Clip.cue(str), line(1.3, 1, gap=0.2)):
        table.playlist.add(clip)
    table.run_until(5)
    (file,) = table.files
    assert file.tolist() == [*talk(1), *silence(0.2), *talk(1.3, 1)]


@pytest.mark.parametrize("seed", range(5))
def test_a_sentence_that_is_rendered_late_does_not_cut_off_the_one_before(seed):
    table, late = Table(5, seed=seed), Clip(None, sentence="Late.")
    for clip in (line(1 + seed / 100), late):
        table.playlist.add(clip)
    table.run_until(0.5)
    late.fill(talk(1, 1))
    table.run_until(5)
    assert table.sounded().tolist() == [*talk(1 + seed / 100), *talk(1, 1)]


def test_an_interruption_stops_the_device_within_a_chunk_and_the_reply_is_whole():
    table = Table(5)
    table.playlist.add(line(4))
    table.run_until(1)
    table.playlist.clear()
    table.run_until(1.2)
    assert not table.speaker[RATE + CHUNK :].any()
    table.playlist.add(line(1, 1))
    table.run_until(5)
    assert [len(file) > 0 for file in table.files] == [True, False, True]
    assert table.sounded()[-RATE:].tolist() == talk(1, 1).tolist()


def test_a_change_of_volume_is_heard_at_once():
    table = Table(3)
    table.playlist.add(Clip(np.full(2 * RATE, 0.4, np.float32)))
    table.run_until(1)
    table.playlist.set_volume(0.5)
    table.run_until(3)
    assert table.speaker[round(1.5 * RATE)] == pytest.approx(0.2)


@pytest.mark.parametrize(("seconds", "can_mix"), [(10, True), (10, False), (70, True)])
def test_the_hourglass_is_right_with_its_ticks(seconds, can_mix):
    table, horn = Table(seconds + 2, can_mix=can_mix), sounds.made(Sound.HORN, RATE)
    table.playlist.add(Clip(sounds.hourglass(seconds, RATE)))
    for second in range(1, 9):
        table.run_until(second)
        table.playlist.overlay(TICK)
    table.run_until(seconds + 2)
    first, *_, last = np.flatnonzero(table.speaker)
    is_one_file = can_mix and seconds == 10
    assert (last - first - len(horn)) / RATE == pytest.approx(
        seconds, abs=0.001 if is_one_file else 0.1
    )
    assert (len(table.mixed), len(table.files)) == ((8, 1 + (seconds > 60)) if can_mix else (0, 9))


def test_after_a_gap_the_sentence_is_said_again_and_told_once():
    table, told = Table(6), []
    table.playlist.add(Clip(talk(2), lambda: told.append(1), sentence="Hello."))
    table.run_until(1)
    table.play(silence(0))
    table.is_ready = False
    table.playout.on_gap()
    table.run_until(2)
    table.is_ready = True
    table.run_until(6)
    assert table.sounded()[-2 * RATE :].tolist() == talk(2).tolist()
    assert (told, table.gaps) == ([1], [1])


def test_after_a_gap_the_sand_goes_on_where_it_was():
    table, hourglass = Table(6), sounds.hourglass(4, RATE)
    table.playlist.add(Clip(hourglass))
    table.run_until(2.05)
    table.playout.on_gap()
    table.run_until(6)
    assert table.files[-1].tolist() == hourglass[32 * CHUNK :].tolist()


@pytest.mark.parametrize("seed", range(4))
def test_the_host_is_not_heard_though_each_file_has_its_own_delay_and_a_player_over_it_is(seed):
    table = Table(22, echo=room_response(), seed=seed)
    table.room[round(19.2 * RATE) :][: RATE // 2] += 3 * hum(0.5)
    for number, (start, seconds) in enumerate(
        [(1, 5), (8, 1), (9.1, 2), (13, 0.3), (15, 3), (18.3, 3)]
    ):
        table.run_until(start)
        table.playlist.add(line(seconds, number))
        if start == 15:
            table.run_until(16.5)
            table.playlist.clear()
    table.run_until(22)
    assert table.passed[0] == pytest.approx(19.2, abs=0.07)
    assert table.passed[-1] == pytest.approx(19.7, abs=0.07)
    assert len(table.passed) > 12


def test_the_start_of_a_reply_does_not_drop_the_answer_that_it_is_for():
    table = Table(12, echo=room_response())
    table.room[8 * RATE :][: RATE // 2] += 3 * hum(0.5)
    for start, seconds in ((1, 5), (8.7, 2)):
        table.run_until(start)
        table.playlist.add(line(seconds, seconds))
    table.run_until(12)
    assert (table.canceller.is_full_duplex, [at for at in table.dropped_at if at > 8]) == (True, [])


@pytest.mark.long
@pytest.mark.parametrize("seed", range(6))
def test_talk_over_the_sand_does_not_spoil_the_filter_for_the_verdict(seed):
    """Only speech spoils it. Noise does not."""
    card = "The colour die will pick from capital cities, trees, dances or car makes. "
    card += "Three, two, one, go!"
    terms = synthetic("Dog, cat, lion, tiger, horse, cow, monkey, zebra.", pace=0.9)
    table, go = (
        Table(30, echo=np.ones(1), seed=seed),
        1 + 2 * len(synthetic(card, "ljspeech")) / RATE,
    )
    table.room[round(go * RATE) :][: len(terms)] += terms
    table.run_until(1)
    for sound in (*[synthetic(card, "ljspeech")] * 2, sounds.hourglass(6, RATE)):
        table.playlist.add(Clip(sound))
    table.run_until(go + 6.5)
    table.playlist.add(Clip(synthetic("Time's up. Ana goes back to two.", "ljspeech")))
    table.run_until(go + 10)
    assert [at for at in table.passed if at > go + 6] == []


def test_what_is_left_of_the_sand_is_own_and_a_soft_player_over_it_is_not():
    table = Table(13, echo=room_response())
    table.room[9 * RATE :][: RATE // 2] += hum(0.5) / 2
    table.run_until(1)
    for clip in (line(5), Clip(sounds.hourglass(10, RATE))):
        table.playlist.add(clip)
    table.run_until(13)
    assert [at for at in table.not_own if 6 < at < 8.9] == []
    assert len([at for at in table.passed if 8.9 < at < 9.6]) >= 14
