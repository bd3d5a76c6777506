"""The catalogue of models."""

from host.store import models


def test_what_is_waited_for_is_at_most_300_megabytes():
    assert sum(models.catalogue()[n].megabytes for n in ("whisper-tiny", "piper-ljspeech")) <= 300
