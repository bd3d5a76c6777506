"""The `hear` command."""

import json

import numpy as np
import pytest
import soundfile

from host.audio.samples import RATE, resampled
from scripts.bench.voices import synthetic
from tests.support.program import NO_NETWORK, run


@pytest.mark.parametrize(
    ("question", "lines", "answers"),
    [
        ("yes-no", "yeah\nnope\nno idea\n", [["yes"], ["no"], []]),
        ("offer", "go on then\ngive it to Green\npast\n", [["accept"], ["pass"], []]),
        ("wager", "for\n5\nsix\n", [["4"], ["5"], []]),
        ("digits", "four oh 7\n123\n", [["4", "0", "7"], ["1", "2", "3"]]),
        ("letters", "C-A-T\nbee, double oh, K\n", [["c", "a", "t"], ["b", "o", "o", "k"]]),
        ("theme:fruit", "apples, apple, pear\n\n", [["apple", "pear"], []]),
    ],
)
def test_hear_typed(question, lines, answers):
    records = [
        json.loads(line)
        for line in run("hear", "--for", question, "--text", typed=lines)[1].splitlines()
    ]
    assert [record["answers"] for record in records] == answers
    assert set(records[0]) == {"file", "transcript", "answers", "unsure", "command", "speaker"}


@pytest.mark.long
def test_hear_reads_any_rate_and_needs_no_network(whisper, tmp_path):
    speech = resampled(synthetic("Yes, it does."), RATE, 44100)
    soundfile.write(file := tmp_path / "yes.flac", np.column_stack([0 * speech, speech]), 44100)
    record = json.loads(run("hear", "--for", "yes-no", str(file), env=NO_NETWORK)[1])
    assert (record["file"], record["answers"]) == (str(file), ["yes"])
