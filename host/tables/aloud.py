"""Tell the user things outside a game: on standard error, and in the system's own voice.

This has only the standard library, because the set-up scripts speak through it too.
"""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import suppress

_POWERSHELL = (
    "Add-Type -AssemblyName System.Speech;"
    "(New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak([Console]::In.ReadToEnd())"
)
_TTS_COMMANDS = (
    ("say",) if sys.platform == "darwin" else ("espeak-ng", "--stdin"),
    ("espeak", "--stdin"),
    ("spd-say", "--wait", "--pipe-mode"),
    ("powershell", "-NoProfile", "-Command", _POWERSHELL),
)
"""Each reads its text from standard input, so no text is ever part of a command."""
_MAX_CHARACTERS = 1000  # Of one message. The rest is only printed.
_TIMEOUT_SECONDS = 30  # For one message, after which a voice that has hung is killed.
_SPOKEN_COMMANDS = ("play", "resume", "practice", "serve", "doctor", "devices", "satellites")
_SILENT_COMMANDS = ("hear", "terms", "decks", "models")
_SILENT_FLAGS = ("--text", "--no-voice", "-h", "--help", "--version")

_enabled = False
_speaking: "subprocess.Popen[bytes] | None" = None
_lock = threading.Lock()


def enable_for(arguments: "list[str]") -> None:
    """Speak from here on, if these arguments are for a command that talks."""
    global _enabled
    flags = [
        word for word in arguments if word.startswith("-") or arguments[0] not in _SPOKEN_COMMANDS
    ]
    if arguments[:2] == ["models", "fetch"]:
        flags = flags[1:]
    silent = {*_SILENT_COMMANDS, *_SILENT_FLAGS}
    _enabled = silent.isdisjoint(flags) and not os.environ.get("TABLEHOST_QUIET")


def disable() -> None:
    """Once the host listens, it must make no sound that echo cancelling does not know of."""
    global _enabled
    finish()
    _enabled = False


def tell(message: str, spoken: "str | None" = None) -> None:
    print(message, file=sys.stderr, flush=True)
    speak(message if spoken is None else spoken)


def speak(text: str) -> None:
    """Waits for the line before, and not for this one, which goes on even if we exit."""
    global _speaking
    command = next((each for each in _TTS_COMMANDS if shutil.which(each[0])), None)
    if not (_enabled and command and text):
        return
    # These open the markup of one system voice or another.
    plain = re.sub(r"[<>\[\]!\x00-\x1f]", " ", text[:_MAX_CHARACTERS])
    with _lock, suppress(OSError):
        finish()
        nowhere = subprocess.DEVNULL
        _speaking = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere)
        assert _speaking.stdin is not None
        with _speaking.stdin as pipe:
            pipe.write(f"{plain}\n".encode(errors="replace"))


def is_speaking() -> bool:
    return _speaking is not None and _speaking.poll() is None


def finish() -> None:
    if _speaking:
        try:
            _speaking.wait(_TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            _speaking.kill()
