"""Moving samples while the link to the speaker stalls."""

import threading
from types import SimpleNamespace

import numpy as np
import pytest

from host.audio.playlist import Clip, Playlist
from host.audio.samples import RATE, silence
from host.tables.duplex import Duplex
from tests.support.sounds import hum


def playing(clip):
    """With a list of what the ear is told was played."""
    playlist, given = Playlist(RATE), []
    playlist.add(clip)
    ear = SimpleNamespace(give=lambda heard, played: given.append(played))
    return Duplex(RATE, playlist, ear, threading.Event(), lambda: None), given


def test_a_sentence_waits_while_the_speaker_is_cut_off_and_the_ear_is_told_of_no_sound():
    duplex, given = playing(Clip(np.full(RATE, 0.5, np.float32), sentence="Hello."))
    duplex.exchange(silence(0.25))
    for _ in range(8):
        duplex.on_playback_stall(silence(0.25))
    assert not np.concatenate(given[1:]).any()
    assert np.count_nonzero(duplex.exchange(silence(2))) == pytest.approx(0.75 * RATE, abs=2)


def test_the_ear_expects_the_echo_of_a_word_that_a_stall_held_up():
    duplex, given = playing(Clip(hum(0.1).astype(np.float32), sentence="One."))
    for step in (duplex.exchange, duplex.on_playback_stall, duplex.exchange, duplex.exchange):
        step(silence(0.1))
    assert [played.any() for played in given] == [True, False, True, False]


@pytest.mark.parametrize("is_idle", [True, False])
def test_the_sound_is_broken_off_between_sentences_only_if_nobody_is_answering(is_idle):
    playlist, ear = Playlist(RATE), SimpleNamespace(is_idle=is_idle)
    for sentence in ("One.", "Two."):
        playlist.add(Clip(hum(0.1).astype(np.float32), gap=0.2, sentence=sentence))
    playlist.pull(round(0.15 * RATE))
    duplex = Duplex(RATE, playlist, ear, threading.Event(), lambda: None)
    assert duplex.try_pause(1.0) == is_idle
    assert any(playlist.pull(RATE // 100).any() for _ in range(50)) != is_idle
