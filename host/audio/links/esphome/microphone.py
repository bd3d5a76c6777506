"""Hold a device's microphone open.

A device streams only within a run of its voice assistant. An announcement can begin one, and it
lasts for as long as it is sent no pipeline event.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from aioesphomeapi.client import APIClient

from host.audio.links.esphome.limits import sound_allowance
from host.audio.links.esphome.sound_server import SoundFile
from host.audio.samples import RATE, Samples, from_pcm
from host.base.errors import Message, Trouble

_SHORTEST = 2 * 256  # Bytes that are passed on at a time. The firmware sends whatever it has.
_LONGEST = 2 * 2048  # Bytes.
_POLL = 0.1  # Seconds.
_SILENT_FOR = 1.0  # Seconds with no sound, after which the stream or the link may have ended.
_CHECK_EVERY = 10.0  # Seconds. A device that sends but no longer reads would fill our buffers.


class Microphone:
    def __init__(self, client: APIClient, timeout: float) -> None:
        self._client, self._timeout = client, timeout
        self._data, self._allowance = bytearray(), sound_allowance()
        self._has_data, self._streaming = asyncio.Event(), asyncio.Event()
        self._was_requested = self._has_ended = False
        self._last_sound = time.monotonic()
        self._excess: Trouble | None = None
        client.subscribe_voice_assistant(
            handle_start=self._on_start, handle_stop=self._on_stop, handle_audio=self._on_audio
        )

    async def pass_on(self, take: Callable[[Samples], None]) -> None:
        while await self._has_data.wait():
            self._has_data.clear()
            if self._excess:
                raise self._excess
            while len(self._data) >= _SHORTEST:
                samples = from_pcm(bytes(self._data[:_LONGEST]))
                del self._data[:_LONGEST]
                take(samples)

    async def announce(self, clip: SoundFile) -> None:
        """Have the device play this, and then listen. Returns once it has played."""
        self._was_requested = False
        try:
            async with asyncio.timeout(self._timeout):
                await self._client.send_voice_assistant_announcement_await_response(
                    clip.url, 2 * self._timeout, start_conversation=True
                )
        except TimeoutError:
            raise Trouble(await self._why_ignored(clip)) from None
        self._has_ended = False
        self._streaming.clear()

    async def until_ended(self) -> None:
        """linux-voice-assistant ends a stream without a word. But it answers in order, so sound
        that a stall has held up comes before the answer to a later question."""
        await self._until_streaming()
        checked = time.monotonic()
        while not self._has_ended:
            await asyncio.sleep(_POLL)
            if self._is_silent or time.monotonic() > checked + _CHECK_EVERY:
                await self._check_link()
                checked = time.monotonic()
                await asyncio.sleep(_POLL)
                self._has_ended |= self._is_silent

    @property
    def _is_silent(self) -> bool:
        return time.monotonic() > self._last_sound + _SILENT_FOR

    async def _until_streaming(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._streaming.wait(), self._timeout)
        if not (self._streaming.is_set() or self._has_ended):
            await self._check_link()
            raise Trouble("esphome-microphone-taken" if self._was_requested else "esphome-muted")

    async def _check_link(self) -> None:
        try:
            await asyncio.wait_for(self._client.device_info(), self._timeout)
        except TimeoutError:
            raise Trouble("satellite-stream-stopped") from None

    async def _why_ignored(self, clip: SoundFile) -> Message:
        """The firmware has one voice client. It ignores others, and lists them no wake words."""
        await self._check_link()
        if clip.is_fetched:
            return Message("esphome-cannot-play")
        with suppress(TimeoutError):
            async with asyncio.timeout(self._timeout):
                words = await self._client.get_voice_assistant_configuration(2 * self._timeout)
            if words.max_active_wake_words or words.available_wake_words:
                return Message("esphome-cannot-fetch", origin=clip.origin)
        return Message("esphome-held")

    async def _on_start(self, *_: object) -> int:
        """A port of 0 asks for the sound over this connection."""
        self._was_requested = True
        return 0

    async def _on_stop(self, _: bool) -> None:
        self._has_ended = True

    async def _on_audio(self, data: bytes, *_: object) -> None:
        """A second channel is left out. So is an odd byte, since a message holds whole samples."""
        if len(whole := data[: len(data) // 2 * 2]) and not self._excess:
            self._last_sound = time.monotonic()
            self._streaming.set()
            self._has_data.set()
            try:
                self._allowance.spend(len(whole) / 2 / RATE)
            except Trouble as excess:
                self._excess = excess
            else:
                self._data += whole
