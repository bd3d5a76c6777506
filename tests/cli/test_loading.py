"""Choosing and loading a recogniser."""

import pytest

from host.cli import loading
from host.store import models
from tests.support.messages import refused


def test_the_fast_model_on_disk_does_not_take_the_place_of_the_default_model(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path))
    models.folder_of("whisper-tiny").mkdir()
    assert loading.model_for("whisper", None) != "whisper-tiny"
    models.folder_of("whisper-base").mkdir()
    assert loading.model_for("whisper", None) == "whisper-base"


@pytest.mark.long
def test_a_folder_that_is_no_vosk_model_is_refused(tmp_path):
    with refused("not a Vosk model"):
        loading.recogniser("vosk", str(tmp_path))
