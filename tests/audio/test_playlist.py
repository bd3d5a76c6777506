"""Queueing, holding and clearing what the host plays."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.audio.playlist import Clip, Playlist


def test_the_playlist_waits_for_a_line_and_keeps_its_cues_when_cleared():
    playlist, reached = Playlist(1000), []
    playlist.add(line := Clip(None, line="Hello"))
    playlist.add(Clip.cue(lambda: reached.append("asked")))
    assert not playlist.pull(10).any()
    line.fill(np.full(100, 0.5, np.float32))
    assert playlist.pull(10).all()
    assert ([clip.line for clip in playlist.clear()], reached) == (["Hello"], [])
    assert not playlist.pull(20)[10:].any()
    assert reached == ["asked"]


@pytest.mark.parametrize(("sentence", "silent"), [("Hello", True), ("", False)])
def test_a_sentence_can_be_held_and_loses_nothing_but_the_hourglass_cannot(sentence, silent):
    playlist = Playlist(1000)
    playlist.add(Clip(np.full(100, 0.5, np.float32), sentence=sentence))
    playlist.pull(10)
    playlist.hold(0.7)
    assert playlist.pull(30)[10:].any() != silent
    playlist.hold(0)
    assert np.count_nonzero(playlist.pull(200)) == (89 if silent else 60)


def test_the_gap_before_a_sentence_can_be_made_longer_and_the_sentence_loses_nothing():
    playlist = Playlist(1000)
    for sentence in ("One.", "Two."):
        playlist.add(Clip(np.full(100, 0.5, np.float32), gap=0.2, sentence=sentence))
    assert not playlist.lengthen_gap(0.3), "a reply is never kept waiting"
    playlist.pull(50)
    assert not playlist.lengthen_gap(0.3), "nor is a sentence broken off"
    playlist.pull(200)
    assert playlist.lengthen_gap(0.3)
    assert not any(playlist.pull(10).any() for _ in range(30))
    assert playlist.pull(100).all()
    assert not playlist.lengthen_gap(0.3), "an answer may be coming"


def test_no_gap_is_made_before_the_hourglass():
    playlist = Playlist(1000)
    playlist.add(Clip(np.full(100, 0.5, np.float32), sentence="Go!"))
    playlist.add(Clip(np.full(100, 0.5, np.float32), gap=0.2))
    playlist.pull(150)
    assert not playlist.lengthen_gap(0.3)


@given(
    st.lists(st.tuples(st.integers(0, 40), st.integers(0, 30)), max_size=6),
    st.integers(0, 60),
    st.integers(1, 50),
)
def test_what_is_upcoming_is_what_is_pulled_in_blocks_of_any_size(clips, before, block):
    playlist = Playlist(1000)
    playlist.set_volume(0.5)
    for number, (length, gap) in enumerate(clips, 1):
        playlist.add(Clip(np.full(length, number / 10, np.float32), gap=gap / 1000))
    playlist.pull(before)
    playlist.overlay(np.full(7, 0.1, np.float32))
    upcoming = playlist.upcoming().samples
    pulled = np.concatenate([playlist.pull(block) for _ in range(500 // block)])
    assert np.trim_zeros(pulled, "b").tolist() == upcoming.tolist()


def test_while_no_sound_may_begin_silences_and_cues_still_pass():
    playlist, reached = Playlist(1000), []
    for clip in (Clip(np.zeros(5, np.float32)), Clip.cue(lambda: reached.append(1))):
        playlist.add(clip)
    playlist.add(Clip(np.full(20, 0.5, np.float32)))
    assert (playlist.pull(100, may_begin=False).any(), reached) == (False, [1])
    assert playlist.pull(20).all()
