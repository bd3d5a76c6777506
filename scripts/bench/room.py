"""A room with no sound card: a PulseAudio server of our own, with a speaker and a microphone."""

import os
import shutil
import subprocess
import tempfile
import threading
import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Protocol

import numpy as np

from host.audio.samples import RATE, Samples

_RAW = ("--raw", "--format=float32le", f"--rate={RATE}", "--channels=1")
BLOCK = RATE // 200


def is_available() -> bool:
    return all(map(shutil.which, ("pulseaudio", "pacat", "pactl")))


@contextmanager
def _process(*command: str, env: dict[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.kill()


class Tape:
    """The level of everything that a sink plays, every 5 ms, with the time at which it came."""

    def __init__(self, recorder: subprocess.Popen[bytes] | None = None) -> None:
        self.times: list[float] = []
        self.blocks: list[Samples] = []
        if recorder:
            threading.Thread(target=self._record, args=(recorder,), daemon=True).start()

    def add(self, block: Samples, at: float) -> None:
        self.blocks.append(block)
        self.times.append(at)

    def _record(self, recorder: subprocess.Popen[bytes]) -> None:
        assert recorder.stdout is not None
        try:
            while len(block := recorder.stdout.read(4 * BLOCK)) == 4 * BLOCK:
                self.add(np.frombuffer(block, np.float32), time.monotonic())
        except ValueError:
            return

    def between(self, start: float, end: float) -> tuple[list[float], Samples]:
        first, last = (bisect_left(self.times, each) for each in (start, end))
        return self.times[first:last], np.array(self.blocks[first:last]).reshape(-1, BLOCK)


class Place(Protocol):
    """Where players sit: a virtual room, or a simulated one."""

    env: dict[str, str]
    speaker: Tape
    microphone: Tape

    def play(self, samples: Samples) -> None: ...


class Room:
    def __init__(self, folder: Path, echo_delay: float | None) -> None:
        self.env = os.environ | {
            "PULSE_SERVER": f"unix:{folder}/pulse",
            "PULSE_SINK": "speaker",
            "PULSE_SOURCE": "room.monitor",
            "PULSE_RUNTIME_PATH": str(folder),
            "PULSE_STATE_PATH": str(folder),
            "TABLEHOST_HOME": str(folder / "home"),
        }
        """For a program that is to use this room's sound device."""
        self._socket, self._echo_delay, self._running = folder / "pulse", echo_delay, ExitStack()

    def play(self, samples: Samples) -> None:
        """As a player would speak. Returns when it has been heard."""
        command = ("pacat", "-p", "-d", "room", "--latency-msec=60", *_RAW)
        subprocess.run(command, input=samples.astype("<f4").tobytes(), env=self.env, check=True)

    def stop(self) -> None:
        self._running.close()
        self._socket.unlink(missing_ok=True)

    def start(self) -> None:
        env, keep = self.env, self._running.enter_context
        modules = [
            "module-null-sink sink_name=speaker rate=48000 norewinds=1",
            "module-null-sink sink_name=room rate=48000 norewinds=1",
            f"module-native-protocol-unix socket={self._socket} auth-anonymous=1",
        ]
        options = ("-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no")
        keep(_process("pulseaudio", *options, *(f"-L{m}" for m in modules), env=env))
        deadline = time.monotonic() + 10
        while not self._socket.exists():
            if time.monotonic() > deadline:
                raise TimeoutError("PulseAudio did not start")
            time.sleep(0.02)
        recorders = (
            _process("pacat", "-r", "-d", f"{sink}.monitor", "--latency-msec=10", *_RAW, env=env)
            for sink in ("speaker", "room")
        )
        self.speaker, self.microphone = (Tape(keep(recorder)) for recorder in recorders)
        if self._echo_delay is not None:
            loop = f"source=speaker.monitor sink=room latency_msec={round(self._echo_delay * 1000)}"
            command = ["pactl", "load-module", "module-loopback", loop, "adjust_time=0"]
            subprocess.run(command, env=env, check=True, stdout=subprocess.DEVNULL)
        while not (self.speaker.times and self.microphone.times) and time.monotonic() < deadline:
            time.sleep(0.02)


@contextmanager
def room(echo_delay: float | None = 0.03) -> Iterator[Room]:
    """With a delay, all that the speaker plays comes back into the microphone, undimmed."""
    with tempfile.TemporaryDirectory() as folder:
        made = Room(Path(folder), echo_delay)
        try:
            made.start()
            yield made
        finally:
            made.stop()
