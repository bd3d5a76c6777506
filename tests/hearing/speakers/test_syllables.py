"""Syllables in a stream, and what the real encoder makes of human ones."""

import csv
from collections import defaultdict

import numpy as np
import pytest

from host.audio.samples import silence
from host.cli.fetching import fetch
from host.cli.optional_models import SpeakerLoader
from host.hearing import frames, recording
from host.hearing.frames import Frame
from host.hearing.speakers.prints import Syllable
from host.hearing.speakers.syllables import SyllableTracker
from tests.support.sounds import hum


def peaks(at, **fields):
    tracker = SyllableTracker(lambda: None)
    for n in range(100):
        level = max(-60, *(-20 - 3 * abs(n - each) for each in at))
        frame = Frame(n * frames.SECONDS, hum(frames.SECONDS), level, float(level > -60))
        tracker.hear(frame._replace(**fields))
    return [round(each.at / frames.SECONDS) for each in tracker.between(0, 9)]


def test_each_peak_in_loudness_is_a_syllable_from_the_very_start():
    assert peaks([4, 30, 40, 80]) == [4, 30, 40, 80]


@pytest.mark.parametrize("fields", [{"own": True}, {"speech": 0.0}])
def test_the_hosts_own_sound_and_noises_have_none(fields):
    assert peaks([30, 40], **fields) == []


@pytest.mark.long
def test_one_human_word_is_mostly_nearest_to_its_speakers_print(recordings):
    fetch((encoder := SpeakerLoader()).name)
    clips = defaultdict(lambda: defaultdict(list))
    with (recordings / "party/clips.csv").open() as file:
        for row in csv.DictReader(file):
            clips[row["group"]][row["speaker"]].append(recordings / "party" / row["file"])

    def heard(paths):
        return recording.voice_print(np.concatenate([*map(recording.load, paths)]), encoder)

    names = sorted(clips["hello"])[:12]
    prints = {name: heard(clips["hello"][name]) for name in names}
    words = {name: heard(clips["answer"][name][:1]) for name in names}
    syllables = (Syllable(0, 0, each.cepstra, each.embeddings[0]) for each in words.values())
    nearest = [max(names, key=lambda name: prints[name].similarity(each)) for each in syllables]
    assert sum(a == b for a, b in zip(names, nearest, strict=True)) >= 10
    assert recording.voice_print(silence(2), encoder) is None
