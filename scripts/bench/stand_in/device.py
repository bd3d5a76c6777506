"""The device: its API server, its voice assistant and its media player."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from aioesphomeapi import api_pb2
from aioesphomeapi.model import MediaPlayerCommand, VoiceAssistantEventType, VoiceAssistantFeature

from host.audio.samples import Samples, to_pcm
from scripts.bench.simulated_room import SimulatedRoom
from scripts.bench.stand_in.client import Client
from scripts.bench.stand_in.framing import Encrypted, Plain
from scripts.bench.stand_in.pipeline import MIXER_RATE, Pipeline

pb: Any = api_pb2  # Its classes are made as it is imported.

_NAME = "stand-in"
_PLAYER_KEY = 2232357057
_DUCKED = 0.1  # Media, while the voice assistant runs: 20 dB.
_ANNOUNCEMENT_TIMEOUT = 2.0  # Seconds, after which one that has not begun counts as played.
_FEATURES = (
    VoiceAssistantFeature.VOICE_ASSISTANT
    | VoiceAssistantFeature.API_AUDIO
    | VoiceAssistantFeature.ANNOUNCE
    | VoiceAssistantFeature.START_CONVERSATION
)
_ENDING_EVENTS = (
    VoiceAssistantEventType.VOICE_ASSISTANT_STT_VAD_END,
    VoiceAssistantEventType.VOICE_ASSISTANT_TTS_END,
    VoiceAssistantEventType.VOICE_ASSISTANT_RUN_END,
    VoiceAssistantEventType.VOICE_ASSISTANT_ERROR,
)


@dataclass(frozen=True)
class Build:
    key: str | None = None
    container: str = "flac"
    """The one format that it lists and decodes."""
    has_media_pipeline: bool = True
    features: int = _FEATURES


@dataclass
class Faults:
    """They may be changed while it runs."""

    cannot_fetch: bool = False
    is_muted: bool = False
    """As linux-voice-assistant is: it begins no run. A Voice PE streams zeros."""


class StandIn:
    def __init__(self, listener: socket.socket, build: Build) -> None:
        self._listener, self._build = listener, build
        self.port: int = listener.getsockname()[1]
        self.uri = f"esphome://127.0.0.1:{self.port}"
        self.faults = Faults()
        self.announcements = Pipeline(build.container)
        self.media = Pipeline(build.container) if build.has_media_pipeline else self.announcements
        self.subscriber: Client | None = None
        self.is_streaming = self._awaits_port = False
        self.runs = 0
        """Times that the microphone was opened."""
        self._clients: list[Client] = []
        self._announcement: Any = None

    def end_run(self, *, silently: bool = False) -> None:
        """As its wake word or its button does. linux-voice-assistant does it silently."""
        self.is_streaming = self._awaits_port = False
        if self.subscriber and not silently:
            self.subscriber.send(pb.VoiceAssistantRequest(start=False))

    def speak(self, count: int) -> Samples:
        sound = self.announcements.pull(count)
        return (
            sound if self.media is self.announcements else sound + _DUCKED * self.media.pull(count)
        )

    def hear(self, samples: Samples) -> None:
        if (subscriber := self.subscriber) and self.is_streaming:
            subscriber.send_or_drop(pb.VoiceAssistantAudio(data=to_pcm(samples).tobytes()))

    def serve(self) -> None:
        with suppress(OSError):
            while line := self._listener.accept()[0]:
                threading.Thread(target=self._serve, args=(line,), daemon=True).start()

    def switch_off(self) -> None:
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        for client in self._clients:
            client.close()
        self.announcements.stop()
        self.media.stop()

    def _serve(self, line: socket.socket) -> None:
        with suppress(OSError), line:
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            framing = Encrypted(line, key, _NAME) if (key := self._build.key) else Plain(line)
            self._clients.append(client := Client(line, framing))
            try:
                while not isinstance(message := framing.receive(), pb.DisconnectRequest):
                    for reply in self._replies(client, message):
                        client.send(reply)
            finally:
                if self.subscriber is client:
                    self.subscriber, self.is_streaming = None, False
                client.close()

    def _replies(self, client: Client, message: Any) -> Iterator[Any]:
        match type(message).__name__:
            case "HelloRequest":
                yield pb.HelloResponse(api_version_major=1, api_version_minor=14, name=_NAME)
            case "PingRequest":
                yield pb.PingResponse()
            case "DeviceInfoRequest":
                yield pb.DeviceInfoResponse(
                    name=_NAME,
                    esphome_version="2026.6.5",
                    voice_assistant_feature_flags=self._build.features,
                )
            case "ListEntitiesRequest":
                yield from (self._media_player(), pb.ListEntitiesDoneResponse())
            case "MediaPlayerCommandRequest" if message.key == _PLAYER_KEY:
                self._command(message)
            case "SubscribeVoiceAssistantRequest" if message.subscribe:
                self.subscriber = self.subscriber or client
            case "VoiceAssistantConfigurationRequest":
                words = int(client is self.subscriber)
                yield pb.VoiceAssistantConfigurationResponse(max_active_wake_words=words)
            case _ if client is self.subscriber:
                self._assist(message)

    def _assist(self, message: Any) -> None:
        if isinstance(message, pb.VoiceAssistantAnnounceRequest):
            self.is_streaming, self._announcement = False, message
            # Behind another file it waits, and only the timeout ends it.
            if not self.announcements.is_playing:
                self._play(self.announcements, message.media_id, lambda: self._announced(message))
            timer = threading.Timer(_ANNOUNCEMENT_TIMEOUT, self._announced, [message])
            timer.daemon = True
            timer.start()
        elif isinstance(message, pb.VoiceAssistantResponse) and self._awaits_port:
            self._awaits_port, self.is_streaming = False, not (message.port or message.error)
            self.runs += 1
        elif isinstance(message, pb.VoiceAssistantEventResponse):
            self.is_streaming &= message.event_type not in _ENDING_EVENTS

    def _announced(self, request: Any) -> None:
        if self._announcement is request and (subscriber := self.subscriber):
            self._announcement = None
            subscriber.send(pb.VoiceAssistantAnnounceFinished(success=True))
            if request.start_conversation and not self.faults.is_muted:
                self._awaits_port = True
                subscriber.send(pb.VoiceAssistantRequest(start=True))

    def _command(self, request: Any) -> None:
        pipeline = self.announcements if request.announcement else self.media
        if request.has_media_url:
            self._play(pipeline, request.media_url)
        elif request.has_command and request.command == MediaPlayerCommand.STOP:
            pipeline.stop()

    def _play(self, pipeline: Pipeline, url: str, on_end: Any = None) -> None:
        if not self.faults.cannot_fetch:
            pipeline.start(url, on_end)

    def _media_player(self) -> Any:
        """Purpose 1 is announcements, and 0 media. One pipeline is listed for both."""
        formats = [
            pb.MediaPlayerSupportedFormat(
                format=self._build.container, sample_rate=MIXER_RATE, num_channels=1, purpose=each
            )
            for each in (1, 0)
        ]
        return pb.ListEntitiesMediaPlayerResponse(
            object_id="media_player",
            key=_PLAYER_KEY,
            name="Player",
            supported_formats=formats,
            supports_pause=self._build.has_media_pipeline,
        )


@contextmanager
def stand_in(place: SimulatedRoom, build: Build | None = None, port: int = 0) -> Iterator[StandIn]:
    with socket.create_server(("127.0.0.1", port)) as listener:
        device = StandIn(listener, build or Build())
        threading.Thread(target=device.serve, daemon=True).start()
        try:
            with place.holding(device.speak, device.hear):
                yield device
        finally:
            device.switch_off()
