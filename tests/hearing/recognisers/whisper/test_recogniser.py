"""The real Whisper. Speech here is synthetic: it proves plumbing, not accuracy."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from host.audio.samples import RATE, silence
from host.cli.fetching import fetch
from host.cli.hear_questions import quiz
from host.hearing import recording
from host.hearing.recognisers.whisper.model import WhisperModel
from host.hearing.recognisers.whisper.priors import PRIORS
from host.hearing.recognisers.whisper.recogniser import Whisper
from host.hearing.utterance import Hypothesis, Utterance, Word
from scripts.bench.voices import synthetic

pytestmark = pytest.mark.long


def answers(recogniser, question, *sounds):
    asked, samples = quiz(question), np.concatenate([silence(0.4), *sounds, silence(0.4)])
    if asked.timed:
        return list(
            asked.result(
                recording.attempt(samples, recogniser, asked.expectation).utterances
            ).answers
        )
    return list(asked.result(recording.utterances(samples, recogniser, asked.expectation)).answers)


@pytest.mark.parametrize(
    ("question", "text", "expected"),
    [
        ("offer", "Yeah, I'll take it.", ["accept"]),
        ("offer", "No way, give it to Green.", ["pass"]),
        ("offer", "I can't believe you passed.", []),
        ("offer", "Pass the salt.", []),
        ("digits", "One, two, three.", ["1", "2", "3"]),
        ("theme:animals", "Elephant, window, polar bear, elephant.", ["elephant", "polar bear"]),
    ],
)
def test_whisper_hears(whisper, question, text, expected):
    assert answers(whisper, question, synthetic(text)) == expected


def test_an_expected_name_is_spelt_as_expected_inside_a_sentence_and_never_put_in(whisper):
    expected = replace(quiz("offer").expectation, names=frozenset(("kathryn", "lilly")))

    def best(text):
        return max(whisper.recognise(synthetic(text), expected), key=lambda h: h.boosted).text

    assert "Kathryn" in best("I think that Catherine should have this one.")
    assert "Lilly" not in best("I think that Billy should have a little one.")


@pytest.mark.parametrize(("text", "is_clear"), [("Yes.", True), ("Pass the salt.", False)])
def test_only_what_is_no_clear_answer_reaches_the_larger_model(text, is_clear):
    model, encoded = WhisperModel(fetch("whisper-tiny")), []
    larger = SimpleNamespace(
        tokens=model.tokens, encode=lambda *sound: encoded.append(sound) or model.encode(*sound)
    )
    assert answers(Whisper(larger, model), "offer", synthetic(text)) == ["accept"] * is_clear
    assert bool(encoded) != is_clear


@pytest.mark.parametrize(("pitch", "warp"), [(110, 1.0), (200, 1.0), (240, 1.08), (320, 1.15)])
def test_only_a_high_voice_is_lowered_for_the_model(pitch, warp):
    model, warps = WhisperModel(fetch("whisper-tiny")), []
    spy = SimpleNamespace(
        tokens=model.tokens, encode=lambda sound, by: warps.append(by) or model.encode(sound, by)
    )
    note = np.sin(2 * np.pi * pitch * np.arange(RATE) / RATE).astype(np.float32)
    Whisper(spy).recognise(note, quiz("digits").expectation)
    assert warps == [pytest.approx(warp, abs=0.011)]


@pytest.mark.parametrize(("second", "expected"), [("Yes.", ["yes"]), ("Hat.", [])])
def test_an_answer_stands_though_the_recogniser_ranks_silence_above_it(second, expected):
    hypotheses = (Hypothesis((), 0.6, -4.0, PRIORS), Hypothesis((Word(second),), 0.4, -0.3, PRIORS))
    torn = SimpleNamespace(recognise=lambda *_: hypotheses)
    assert answers(torn, "yes-no", synthetic("Yes.")) == expected


def test_whisper_does_not_make_answers_of_silence(whisper):
    for question in ("yes-no", "offer", "wager"):
        hypotheses = whisper.recognise(silence(1), quiz(question).expectation)
        assert not quiz(question).result([Utterance(hypotheses)]).answers


def test_shouting_that_clips_is_still_understood(whisper):
    assert answers(whisper, "offer", np.clip(synthetic("I'll take it!") * 25, -1, 1)) == ["accept"]
