"""Our Whisper against OpenAI's, whose output scripts/whisper_reference.py has recorded.

Ours has 8-bit weights and computes only a sample of the padding. Beside each tolerance is the
largest difference measured on x86-64. The room above it is for other processors' 8-bit kernels.
"""

import hashlib
import json
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest
import soundfile

from host.audio import mel
from host.audio.samples import RATE
from host.base.spelling import words
from host.cli import loading
from host.hearing.recognisers.whisper import model as ours
from host.store import models
from tests.support.paths import SAMPLES

pytestmark = pytest.mark.long

FOLDER = SAMPLES / "whisper"
REFERENCE = json.loads((FOLDER / "reference.json").read_text("utf-8"))
CLIPS, SIZES = REFERENCE["clips"], list(REFERENCE["weights"])


class Differences(NamedTuple):
    """Of log-probabilities over one clip, in nats."""

    largest: float
    """For a token of the transcript."""
    mean: float
    runners_up: float
    """The mean for the next likeliest tokens."""


LOG_MEL = 0.001  # 0.00005, which is the record's rounding.
AS_IT_RUNS = Differences(largest=0.7, mean=0.12, runners_up=1.3)  # 0.42, 0.067 and 0.91.
WITH_ALL_PADDING = Differences(largest=0.35, mean=0.07, runners_up=0.45)  # 0.19, 0.033 and 0.25.


@pytest.fixture(scope="module", params=SIZES)
def size(request):
    return request.param


@pytest.fixture(scope="module")
def model(size):
    return ours.WhisperModel(loading.fetch(f"whisper-{size}"))


@cache
def samples(clip):
    return soundfile.read(FOLDER / f"{clip}.flac", dtype="float32")[0]


def differences(model, size, clip):
    """Ours is fed the reference's transcript, so that each step has the same past."""
    steps, pieces = CLIPS[clip][size]["steps"], model.tokens.pieces
    prompt = model.tokens.prompt("")
    fed = prompt + [pieces.index(next(iter(step))) for step in steps[:-1]]
    log_probs, _ = model.encode(samples(clip)).grow(fed, range(-1, len(fed) - 1))
    # Our vocabulary has only ASCII.
    gaps = [
        [abs(row[pieces.index(piece)] - value) for piece, value in step.items() if piece.isascii()]
        for row, step in zip(log_probs[len(prompt) - 1 :], steps, strict=True)
    ]
    best, others = [step[0] for step in gaps], [gap for step in gaps for gap in step[1:]]
    return Differences(max(best), np.mean(best), np.mean(others))


def beyond(found, allowed):
    return {name: gap for name, gap in found._asdict().items() if not gap <= getattr(allowed, name)}


def test_the_record_is_of_these_clips_and_of_the_weights_that_we_fetch():
    for clip, recorded in CLIPS.items():
        data = (FOLDER / f"{clip}.flac").read_bytes()
        assert hashlib.sha256(data).hexdigest() == recorded["sha256"]
    for size, digest in REFERENCE["weights"].items():
        assert digest in [file.sha256 for file in models.catalogue()[f"whisper-{size}"].files]


def log_mel_difference(clip):
    places, _ = ours.sampled_window(len(samples(clip)) / RATE)
    mel = ours.log_mel(samples(clip), len(places))
    return max(abs(mel[:, int(at)] - bands).max() for at, bands in CLIPS[clip]["log_mel"].items())


@pytest.mark.parametrize("clip", CLIPS)
def test_the_log_mel_is_the_references(clip):
    assert log_mel_difference(clip) < LOG_MEL


@pytest.mark.parametrize("clip", CLIPS)
def test_greedy_decoding_gives_the_references_words(model, size, clip):
    tree, text = model.encode(samples(clip)), ""
    log_probs, _ = tree.start(model.tokens.prompt(""))
    while (token := int(log_probs[0].argmax())) != model.tokens.end and len(text) < 200:
        text += model.tokens.pieces[token]
        log_probs, _ = tree.grow([token], [len(tree) - 1])
    assert words(text) == words(CLIPS[clip][size]["transcript"])


@pytest.mark.parametrize("clip", CLIPS)
def test_log_probabilities_are_near_the_references(model, size, clip):
    assert beyond(differences(model, size, clip), AS_IT_RUNS) == {}


@pytest.mark.parametrize("clip", CLIPS)
def test_with_all_the_padding_they_are_nearer(model, size, clip, monkeypatch):
    """This leaves only the 8-bit arithmetic between the two."""
    whole = np.arange(ours.WINDOW_STEPS, dtype=np.int64), np.zeros(ours.WINDOW_STEPS, np.float32)
    monkeypatch.setattr(ours, "sampled_window", lambda _: whole)
    assert beyond(differences(model, size, clip), WITH_ALL_PADDING) == {}


def test_the_tolerances_catch_padding_that_is_not_weighted(model, size, monkeypatch):
    window = ours.sampled_window
    monkeypatch.setattr(ours, "sampled_window", lambda s: (window(s)[0], 0 * window(s)[1]))
    assert max(differences(model, size, clip).largest for clip in CLIPS) > AS_IT_RUNS.largest


def test_the_tolerance_catches_filters_that_are_one_percent_out(monkeypatch):
    filters = mel.mel_filters(ours.MEL_BANDS)
    monkeypatch.setattr(mel, "mel_filters", lambda *_: filters * 1.01)
    assert min(map(log_mel_difference, CLIPS)) > LOG_MEL


def test_a_pruned_tree_is_smaller_and_decodes_as_a_whole_one(model, monkeypatch):
    """Each step has seven dead ends, as a beam does."""
    clip, run, cached = samples(next(iter(CLIPS))), model.decoder.run, []
    monkeypatch.setattr(
        model.decoder, "run", lambda n, feed: cached.append(feed["keys0"].shape[1]) or run(n, feed)
    )
    whole, pruned = model.encode(clip), model.encode(clip)
    for tree in (whole, pruned):
        log_probs, _ = tree.start(model.tokens.prompt(""))
    node, best = len(whole) - 1, log_probs[0]
    for _ in range(8):
        tokens = np.argsort(best[: model.tokens.end])[-8:].tolist()
        pruned.prune([node])
        best, found = (tree.grow(tokens, [node] * 8)[0][-1] for tree in (whole, pruned))
        node = len(whole) - 1
        assert np.exp(found) == pytest.approx(np.exp(best), abs=0.03)
    assert cached[-1] < cached[-2] / 2
