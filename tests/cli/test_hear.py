"""The `hear` command."""

import json

import numpy as np
import pytest
import soundfile

from host.audio.samples import RATE, resampled
from host.cli.fetching import fetch
from host.cli.optional_models import SpeakerLoader
from scripts.bench.voices import mixed, synthetic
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


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (("--player", "Ana", "a.wav"), "such as Ana=ana.wav"),
        (("--player", "=a.wav", "a.wav"), "such as Ana=ana.wav"),
        (("--player", "Ana=a.wav", "--asking", "Anna", "a.wav"), "no voice for 'Anna'"),
        (("--player", "Ana=gone.wav", "a.wav"), "no file gone.wav"),
        (("--asking", "Ana", "--text"), "A typed line has no voice"),
    ],
)
def test_a_mistake_in_the_voices_is_named(flags, complaint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    soundfile.write("a.wav", np.zeros(RATE), RATE)
    status, printed, told = run("hear", "--for", "yes-no", *flags, env=NO_NETWORK)
    assert (status, printed, complaint in told) == (2, "", True), told


@pytest.fixture
def voiced(whisper, tmp_path):
    """Synthetic voices."""

    def saved(name, *sounds):
        soundfile.write(file := tmp_path / f"{name}.wav", 0.5 * mixed(list(sounds)), RATE)
        return str(file)

    fetch(SpeakerLoader.name)
    hello = "Ten, nine, eight, seven, six, five, four, three, two, one."
    talk = synthetic("We had better get the washing in before it starts to rain again.", "ljspeech")
    flags = ["--asking", "Ben"]
    for name, voice in (("Ana", "ljspeech"), ("Ben", "john")):
        flags += ["--player", f"{name}={saved(name, (0.3, synthetic(hello, voice)))}"]
    files = [
        saved("own", (0.5, synthetic("Yes."))),
        saved("other", (0.5, synthetic("Yes, it does.", "ljspeech"))),
        saved("over", (0, 0.5 * talk), (1.5, synthetic("Yes."))),
    ]
    printed = run("hear", "--for", "yes-no", *flags, *files, env=NO_NETWORK)[1]
    silent = ("--player", f"Ana={saved('silent', (0, 0 * talk))}", files[0])
    return [
        (r["answers"], r["unsure"], r["speaker"]) for r in map(json.loads, printed.splitlines())
    ], silent


@pytest.mark.long
def test_hear_takes_an_answer_from_the_asked_voice_even_over_talk(voiced):
    (own, other, over), silent = voiced
    assert (own, other, over[:2]) == ((["yes"], [], "Ben"), ([], ["yes"], "Ana"), (["yes"], []))
    status, _, told = run("hear", "--for", "yes-no", *silent)
    assert (status, "no speech" in told) == (2, True)


@pytest.mark.long
@pytest.mark.xfail(strict=True, reason="with talk in it, this word is too unlike any print")
def test_hear_names_the_speaker_of_a_word_over_talk(voiced):
    assert voiced[0][2][2] == "Ben"
