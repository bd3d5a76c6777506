"""Choose, fetch and load the recogniser and the voice."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from host.errors import BadInput, Trouble
from host.hearing.recogniser import Recogniser
from host.runtime import cores
from host.store import models
from host.voice.voice import Voice

_WHISPERS = ("small", "base", "tiny")


@contextmanager
def _loading(folder: Path) -> Iterator[None]:
    try:
        yield
    except Trouble:
        raise
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise Trouble(
            f"The model in {folder} is damaged. Delete that folder, and it will be fetched again."
        ) from error


def _convert(downloads: Path, target: Path) -> None:
    """In a process of its own, which gives back the memory that it takes."""
    import subprocess

    print("Preparing the model…", file=sys.stderr)
    command = [
        sys.executable,
        "-P",
        "-m",
        "host.hearing.whisper.convert",
        str(downloads),
        str(target),
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise OSError(done.stderr.strip().rpartition("\n")[2] or "out of memory")


def recogniser(kind: str, model: str | None) -> Recogniser:
    if kind == "vosk":
        from host.hearing import vosk

        return vosk.Vosk(Path(model) if model else models.ensure("vosk-small", vosk.unpack))
    from host.hearing.whisper.recogniser import Whisper

    size = model or ("small" if cores() > 1 else "base")
    if size not in _WHISPERS:
        raise BadInput(f"There is no Whisper model called {size}. Choose small, base or tiny.")
    with _loading(folder := models.ensure(f"whisper-{size}", _convert)):
        return Whisper(folder)


def voice(name: str) -> Voice:
    from host.voice.system import SystemVoice

    if name == "system":
        return SystemVoice()
    from host.voice.piper import Piper

    try:
        with _loading(folder := models.ensure(f"piper-{'ljspeech' if name == 'piper' else name}")):
            return Piper(folder)
    except Trouble as trouble:
        try:
            fallback = SystemVoice()
        except Trouble:
            raise trouble from None
        print(f"{trouble} For now, the system's voice will do.", file=sys.stderr)
        return fallback
