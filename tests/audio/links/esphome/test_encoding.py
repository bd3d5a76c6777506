"""The format in which a device is sent its sound."""

import pytest
from aioesphomeapi.model import MediaPlayerSupportedFormat

from host.audio.links.esphome.encoding import Format
from host.base.errors import Trouble
from tests.support.messages import refused

MEDIA, ANNOUNCEMENT = 0, 1


@pytest.mark.parametrize(
    ("listed", "version", "chosen"),
    [
        ([], "45.3.1", ("wav", 16_000)),
        ([("flac", 44_100, MEDIA), ("flac", 48_000, ANNOUNCEMENT)], "2026.6.5", ("flac", 48_000)),
        ([("flac", 48_000, ANNOUNCEMENT)], "2025.12.0", ("wav", 48_000)),
        ([("flac", 48_000, MEDIA), ("WAV", 22_050, ANNOUNCEMENT)], "2027.1.0", ("wav", 22_050)),
        ([("flac", 2**31, ANNOUNCEMENT)], "2026.6.5", ("flac", 16_000)),
        ([("flac", 0, ANNOUNCEMENT)], "2026.6.5", ("flac", 16_000)),
    ],
)
def test_a_device_gets_a_format_that_it_decodes_at_a_sane_rate(listed, version, chosen):
    formats = [MediaPlayerSupportedFormat(name, rate, 1, purpose) for name, rate, purpose in listed]
    assert Format.for_device(formats, version) == chosen


def test_a_device_that_decodes_neither_is_told_so():
    with refused("neither WAV nor FLAC", Trouble):
        Format.for_device([MediaPlayerSupportedFormat("mp3", 48_000, 1, ANNOUNCEMENT)], "2026.6.5")
