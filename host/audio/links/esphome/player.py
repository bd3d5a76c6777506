"""A device's media player."""

import asyncio
import math
import time
from contextlib import suppress
from typing import Any

import numpy as np
from aioesphomeapi.client import APIClient
from aioesphomeapi.core import APIConnectionError
from aioesphomeapi.model import (
    APIVersion,
    DeviceInfo,
    MediaPlayerCommand,
    MediaPlayerInfo,
    VoiceAssistantFeature,
)

from host.audio.links.esphome.encoding import Format
from host.audio.links.esphome.sound_server import SoundFile, SoundServer
from host.audio.samples import Samples, silence
from host.base.errors import Trouble

_FEATURES = VoiceAssistantFeature.VOICE_ASSISTANT | VoiceAssistantFeature.START_CONVERSATION
_FEATURES_LISTED_UNTIL = APIVersion(1, 15)
"""From this version on, a device need not list them with its other facts."""
_LINUX_PROJECT = "Linux Voice Assistant"
"""It has two players, and lists no format for either."""
_SILENT_FILE = 0.05
"""Seconds."""
_TAIL = 0.3
"""Seconds of silence after a sound. Without them mpv plays only part of a tick."""
_MEDIA_GAIN = 9.0
"""19 dB. While they listen, a Voice PE lowers media by 20 dB, and linux-voice-assistant by 18."""
_MIXED_FOR = 1.0
"""Seconds for which a sound that was mixed in may still be playing."""
_POLL = 0.1
"""Seconds."""


class Player:
    """The host's sound is played as announcements, and what is mixed in as media."""

    def __init__(
        self, client: APIClient, server: SoundServer, facts: DeviceInfo, info: MediaPlayerInfo
    ) -> None:
        self._client, self._server, self._info = client, server, info
        self._form = Format.for_device(info.supported_formats, facts.esphome_version)
        purposes = {each.purpose for each in info.supported_formats}
        # Firmware with one pipeline lists its format for both purposes, but cannot pause.
        has_two = len(purposes) > 1 and info.supports_pause
        self.can_mix = has_two or _LINUX_PROJECT in facts.project_name
        self.is_ready = False
        self._file: SoundFile | None = None
        self._mixed_at = -math.inf

    @classmethod
    async def of(cls, client: APIClient, server: SoundServer) -> "Player":
        facts, (entities, _) = await client.device_info(), await client.list_entities_services()
        players = [each for each in entities if isinstance(each, MediaPlayerInfo)]
        lists_features = (client.api_version or APIVersion()) < _FEATURES_LISTED_UNTIL
        if not players or (lists_features and _FEATURES & ~facts.voice_assistant_feature_flags):
            raise Trouble("esphome-no-voice")
        return cls(client, server, facts, max(players, key=lambda p: len(p.supported_formats)))

    @property
    def lateness(self) -> float:
        return self._file.wait if self._file else 0.0

    def silent_file(self) -> SoundFile:
        return self._offer(silence(0), tail=_SILENT_FILE)

    def play(self, samples: Samples) -> None:
        """A silent file stands for a stop, which linux-voice-assistant obeys only for media."""
        if not self.is_ready:
            return
        if time.monotonic() < self._mixed_at + _MIXED_FOR:
            # linux-voice-assistant would pause it, and play the rest after the announcement.
            self._command(command=MediaPlayerCommand.STOP, announcement=False)
            self._mixed_at = -math.inf
        self._file = self._offer(samples)
        self._command(media_url=self._file.url, announcement=True)

    def mix_in(self, samples: Samples) -> None:
        self._mixed_at = time.monotonic()
        louder = samples / max(1 / _MEDIA_GAIN, float(abs(samples).max()))
        self._command(media_url=self._offer(louder).url, announcement=False)

    def stop(self) -> None:
        with suppress(APIConnectionError):
            self._command(command=MediaPlayerCommand.STOP, announcement=True)

    async def stay_ready(self, timeout: float) -> None:
        """Until this is cancelled, or the device does not come for a file."""
        self.is_ready, self._file = True, None
        try:
            while not (self._file and not self._file.is_fetched and self._file.wait > timeout):
                await asyncio.sleep(_POLL)
            raise Trouble("esphome-cannot-fetch", origin=self._file.origin)
        finally:
            self.is_ready = False
            self.stop()

    def _offer(self, samples: Samples, tail: float = _TAIL) -> SoundFile:
        encoded = self._form.encode(np.append(samples, silence(tail)))
        return self._server.offer(self._form.container, encoded)

    def _command(self, **fields: Any) -> None:
        self._client.media_player_command(self._info.key, device_id=self._info.device_id, **fields)
