"""Choose and load the recogniser and the voice."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from host import aloud
from host.cli import upgrade
from host.cli.fetching import fetch
from host.errors import BadInput, Trouble
from host.hearing.recogniser import Recogniser
from host.hearing.steady import Steady
from host.runtime import cores
from host.store import models
from host.talk.table import Acuity, BetweenTurns
from host.voice.cast import SYSTEM
from host.voice.voice import Voice

_log = logging.getLogger(__name__)

_WHISPERS = ("small", "base", "tiny")
_STARTER = "whisper-tiny"
"""With the voice it is 217 MB, and a game can begin."""
_SCOUTS = {"whisper-small": "whisper-tiny"}


class Hearing(NamedTuple):
    recogniser: Recogniser
    between_turns: BetweenTurns = lambda _: Acuity.FULL
    start_upgrade: Callable[[], None] = lambda: None
    """Call this once all else is fetched, which should not have to share the line."""


@contextmanager
def _loading(folder: Path) -> Iterator[None]:
    began = time.monotonic()
    try:
        yield
        _log.info("loaded %s in %.1f s", folder.name, time.monotonic() - began)
    except Trouble:
        raise
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise Trouble(
            f"The model in {folder} is damaged. Delete that folder, and it will be fetched again."
        ) from error


def model_for(kind: str, model: str | None) -> str | None:
    """Its name in the catalogue. None for a folder of the user's."""
    if kind == "vosk":
        return None if model else "vosk-small"
    size = model or ("small" if cores() > 1 else "base")
    if size not in _WHISPERS:
        raise BadInput(f"There is no Whisper model called {size}. Choose small, base or tiny.")
    # One that is on disk comes before a download. Not tiny, which may be there as a scout.
    names = [f"whisper-{each}" for each in ([model] if model else (size, "small", "base"))]
    return next((name for name in names if models.folder_of(name).is_dir()), names[0])


def with_scout(name: str | None) -> list[str]:
    return [each for each in (name, _SCOUTS.get(str(name))) if each]


def _whisper(name: str) -> Recogniser:
    """Its scout is fetched with it, but is no reason to go online for one that is on disk."""
    from host.hearing.whisper.model import Model
    from host.hearing.whisper.recogniser import Whisper

    names, loaded = with_scout(name), []
    if models.folder_of(name).is_dir():
        names = [each for each in names if models.folder_of(each).is_dir()]
    for folder in list(map(fetch, names)):
        with _loading(folder):
            loaded.append(Model(folder))
    return Whisper(*loaded)


def _recogniser(name: str | None, own_folder: str | None = None) -> Recogniser:
    """The user's own folder is for a model with no name in the catalogue."""
    from host.hearing.vosk import Vosk

    if name and name.startswith("whisper"):
        return _whisper(name)
    with _loading(folder := fetch(name) if name else Path(str(own_folder))):
        return Vosk(folder)


def recogniser(kind: str, model: str | None) -> Recogniser:
    return _recogniser(model_for(kind, model), model)


def hearing(kind: str, model: str | None) -> Hearing:
    """A Whisper model that is not on disk yet is fetched behind the game."""
    first = wanted = model_for(kind, model)
    if wanted and kind == "whisper" and not models.folder_of(wanted).is_dir():
        first = _STARTER
    others = (n for n in models.catalogue() if n != first and not n.startswith("piper"))
    spares = [partial(_recogniser, name) for name in others if models.folder_of(name).is_dir()]
    ear = Steady([partial(_recogniser, first, model), *spares])
    if wanted is None or first == wanted:
        return Hearing(ear)
    better = upgrade.Upgrade(ear, partial(upgrade.fetch_behind, wanted), partial(_whisper, wanted))
    return Hearing(ear, better.between_turns, better.start)


def voices_on_disk() -> list[str]:
    found = (
        n for n in models.catalogue() if n.startswith("piper") and models.folder_of(n).is_dir()
    )
    return [*(name.removeprefix("piper-") for name in found), SYSTEM]


def voice(name: str) -> Voice:
    from host.voice.system import SystemVoice

    if name == SYSTEM:
        return SystemVoice()
    from host.voice.piper import Piper

    try:
        if f"piper-{name}" not in models.catalogue():
            raise Trouble(f"There is no voice called {name!r}.")
        with _loading(folder := fetch(f"piper-{name}")):
            return Piper(folder)
    except Trouble as trouble:
        _log.warning("the voice %s cannot be used", name, exc_info=True)
        try:
            fallback = SystemVoice()
        except Trouble:
            raise trouble from None
        aloud.tell(f"{trouble} For now, the system's voice will do.")
        return fallback
