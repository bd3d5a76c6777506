"""`tablehost serve` behind the real wyoming-satellite, each in a virtual room of its own."""

import itertools
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

import numpy as np
from wyoming.audio import AudioChunk
from wyoming.event import Event, write_event

from host.audio.samples import RATE, frames, silence
from scripts.bench.acoustics import Acoustics
from scripts.bench.network import poor_network
from scripts.bench.players import sitting
from scripts.bench.room import Room, room
from scripts.bench.serving import at_play, reply_times, served, wake
from scripts.bench.speed import (
    ANSWERS,
    PLAYERS,
    busy,
    megabytes,
    quiet_room,
    spread,
    trivia_answered,
)
from scripts.bench.voices import human

PYTHON = os.environ.get("TABLEHOST_WYOMING") or Path(sys.prefix, "satellite/bin/python")
"""The one that has wyoming-satellite. PyPI has no release of it after 1.0.0."""
_RAW = "--raw --format=s16le --channels=1"


def free_uri() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"tcp://127.0.0.1:{listener.getsockname()[1]}"


@contextmanager
def satellite(place: Room, uri: str) -> Iterator[None]:
    microphone = f"pacat -r -d room.monitor {_RAW} --rate=16000 --latency-msec=20"
    speaker = f"pacat -p -d speaker {_RAW} --rate=22050 --latency-msec=40"
    command = [str(PYTHON), "-m", "wyoming_satellite", "--no-zeroconf", "--uri", uri]
    command += ["--name", "test", "--mic-command", microphone, "--snd-command", speaker]
    env = {name: value for name, value in place.env.items() if name != "PYTHONPATH"}
    with subprocess.Popen(
        command, env=env, stderr=subprocess.DEVNULL, start_new_session=True
    ) as run:
        try:
            time.sleep(1)
            yield
        finally:
            os.killpg(run.pid, signal.SIGKILL)


@contextmanager
def _device() -> Iterator[tuple[str, Room]]:
    with room() as place, satellite(place, uri := free_uri()):
        yield uri, place


def replies(recordings: Path) -> dict[str, object]:
    with served(_device, 1, "--seconds", "2", "--seed", "1") as (game, places):
        (place,) = places.values()
        return reply_times(place, game, recordings)


def three_tables(recordings: Path) -> dict[str, object]:
    with served(_device, 3, "--seconds", "5", "--seed", "1") as (game, places):
        return at_play(game, places, recordings, ANSWERS // 2)


def stalls(recordings: Path) -> dict[str, object]:
    """Four Pictures over a poor network, which stalls in the middle of every third line."""
    waits: list[float] = []
    with (
        room() as place,
        poor_network(free_uri()) as network,
        satellite(place, str(network.far)),
        sitting(place, "serve", "--satellite", network.uri, *PLAYERS, "--seed", "1") as game,
    ):
        wake(place, game, "Hey host, let's play Four Pictures.")
        lines, answers = itertools.count(), 0
        for event in game:
            if event["type"] == "say" and len(event["text"]) > 40 and not next(lines) % 3:
                network.stall()
            elif event["type"] == "ask":
                wait, tries = trivia_answered(place, event, recordings)
                waits.append(wait)
                answers += tries
                if len(waits) == ANSWERS // 2:
                    break
        game.until("say")
    return {
        "stalls": network.stalls,
        "end of answer to first sound": spread(waits),
        "answers given, and things heard": (answers, len(game.of("heard"))),
        "what was heard": [event["text"] for event in game.of("heard")],
    }


def idle(recordings: Path) -> dict[str, object]:
    acoustics = Acoustics(recordings)
    sentences = [clip for _, clip in human(recordings, "sentence")[:20]]
    talk = acoustics.from_seat(np.concatenate(sentences), 0.05)[: 60 * RATE]
    sounds = {"a quiet room": quiet_room(), "endless talk (human)": talk}
    with served(_device, 1) as (game, places):
        game.until("waiting")
        time.sleep(2)
        (place,) = places.values()
        return {f"{name}, % of a core": busy(place, game, sound) for name, sound in sounds.items()}


def soak(recordings: Path) -> dict[str, object]:
    """Two hours of hiss, with a sentence or a noise every half minute, as fast as it is taken."""
    acoustics, resident = Acoustics(recordings), []
    talk = [clip for group in ("sentence", "noise") for _, clip in human(recordings, group)]
    with socket.create_server(("127.0.0.1", 0)) as listener, room() as place:
        uri = f"tcp://127.0.0.1:{listener.getsockname()[1]}"
        with sitting(place, "serve", "--satellite", uri) as game, listener.accept()[0] as line:
            file = cast(BinaryIO, line.makefile("wb"))
            threading.Thread(target=_drain, args=(line,), daemon=True).start()
            write_event(Event("info"), file)
            for half_minute in range(1, 241):
                sound = np.append(acoustics.from_seat(acoustics.chance.choice(talk)), silence(30))
                sound = sound[: 30 * RATE] + acoustics.hiss(30 * RATE)
                for chunk in frames((np.clip(sound, -1, 1) * 32767).astype("<i2"), 1024):
                    write_event(AudioChunk(RATE, 2, 1, chunk.tobytes()).event(), file)
                if not half_minute % 30:
                    resident.append(megabytes(game.process.pid, "VmRSS"))
            game.process.terminate()
            kinds = [event["type"] for event in game]
    return {"resident every quarter of an hour, MB": resident, "events": kinds}


def _drain(line: socket.socket) -> None:
    with suppress(OSError):
        while line.recv(1 << 16):
            pass
