"""Sound as a file that the device decodes."""

import io
from collections.abc import Sequence
from typing import Literal, NamedTuple

import soundfile
from aioesphomeapi import MediaPlayerFormatPurpose, MediaPlayerSupportedFormat

from host.audio.samples import RATE, Samples, resampled, to_pcm
from host.base.errors import Trouble

_RATES = range(8000, 48_001)  # Hertz, that a device may ask for.
_ONLY_LISTED_SINCE = "2026"  # Firmware from then on may be built with only the decoders it lists.


class Format(NamedTuple):
    container: Literal["wav", "flac"] = "wav"
    rate: int = RATE

    @classmethod
    def for_device(cls, listed: Sequence[MediaPlayerSupportedFormat], version: str) -> "Format":
        """A mixer in the device may take only the rate that it lists for announcements."""
        if not listed:
            return cls()
        names = {each.format.lower() for each in listed}
        needs_flac = "wav" not in names and version >= _ONLY_LISTED_SINCE
        if needs_flac and "flac" not in names:
            raise Trouble("esphome-no-decoder")
        best = max(listed, key=lambda each: each.purpose == MediaPlayerFormatPurpose.ANNOUNCEMENT)
        rate = best.sample_rate if best.sample_rate in _RATES else RATE
        return cls("flac" if needs_flac else "wav", rate)

    def encode(self, samples: Samples) -> bytes:
        pcm, file = to_pcm(resampled(samples, RATE, self.rate)), io.BytesIO()
        soundfile.write(file, pcm, self.rate, "PCM_16", format=self.container)
        return file.getvalue()
