"""Choose and load the recogniser and the voice."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from host.base.errors import BadInput, Trouble
from host.base.runtime import cores
from host.cli import upgrade
from host.cli.fetching import fetch
from host.dialogue.table import Acuity, BetweenTurns
from host.hearing.recognisers.recogniser import Recogniser
from host.hearing.recognisers.shared import SharedRecogniser
from host.language.wording import worded
from host.store import models
from host.tables import aloud
from host.voice.cache import SYSTEM
from host.voice.voice import Voice

_log = logging.getLogger(__name__)

_WHISPER_SIZES = ("small", "base", "tiny")
_INTERIM_MODEL = "whisper-tiny"
"""Used while a larger one is fetched. With the voice it is 217 MB, and a game can begin."""
_FAST_MODELS = {"whisper-small": "whisper-tiny"}
"""For a model, the smaller one that decodes short utterances first."""


Loader = Callable[[str | None, str | None], Recogniser]
"""Is given a name in the catalogue, or else None and a folder of the user's."""


class Hearing(NamedTuple):
    recogniser: Recogniser
    between_turns: BetweenTurns = lambda _: Acuity.FULL
    start_upgrade: Callable[[], None] = lambda: None
    """Call this once all else is fetched, which should not have to share the connection."""


@contextmanager
def _loading(folder: Path) -> Iterator[None]:
    began = time.monotonic()
    try:
        yield
        _log.info("loaded %s in %.1f s", folder.name, time.monotonic() - began)
    except Trouble:
        raise
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise Trouble("model-cannot-load", folder=folder) from error


def model_for(kind: str, model: str | None) -> str | None:
    """Its name in the catalogue. None for a folder of the user's."""
    if kind == "vosk":
        return None if model else "vosk-small"
    size = model or ("small" if cores() > 1 else "base")
    if size not in _WHISPER_SIZES:
        raise BadInput("whisper-size-unknown", size=size)
    # One that is on disk comes before a download. Not tiny, which may be there as a fast model.
    names = [f"whisper-{each}" for each in ([model] if model else (size, "small", "base"))]
    return next((name for name in names if models.folder_of(name).is_dir()), names[0])


def required_models(name: str | None) -> list[str]:
    """That model, and its fast model if it has one."""
    return [each for each in (name, _FAST_MODELS.get(str(name))) if each]


def _load_whisper(name: str) -> Recogniser:
    """Its fast model is fetched with it, but is no reason to go online for one that is on disk."""
    from host.hearing.recognisers.whisper.model import WhisperModel
    from host.hearing.recognisers.whisper.recogniser import Whisper

    names, loaded = required_models(name), []
    if models.folder_of(name).is_dir():
        names = [each for each in names if models.folder_of(each).is_dir()]
    for folder in list(map(fetch, names)):
        with _loading(folder):
            loaded.append(WhisperModel(folder))
    return Whisper(*loaded)


def _load_recogniser(name: str | None, own_folder: str | None = None) -> Recogniser:
    from host.hearing.recognisers.vosk import Vosk

    if name and name.startswith("whisper"):
        return _load_whisper(name)
    with _loading(folder := fetch(name) if name else Path(str(own_folder))):
        return Vosk(folder)


def recogniser(kind: str, model: str | None) -> Recogniser:
    return _load_recogniser(model_for(kind, model), model)


def hearing(kind: str, model: str | None, load: Loader = _load_recogniser) -> Hearing:
    """A Whisper model that is not on disk yet is fetched in the background."""
    first = wanted = model_for(kind, model)
    if wanted and kind == "whisper" and not models.folder_of(wanted).is_dir():
        first = _INTERIM_MODEL
    others = (n for n in models.catalogue() if n != first and n.startswith(("whisper", "vosk")))
    fallbacks = [partial(load, name, None) for name in others if models.folder_of(name).is_dir()]
    shared = SharedRecogniser([partial(load, first, model), *fallbacks])
    if wanted is None or first == wanted:
        return Hearing(shared)
    download = partial(upgrade.fetch_in_background, wanted)
    larger = upgrade.Upgrade(shared, download, partial(load, wanted, None))
    return Hearing(shared, larger.between_turns, larger.start)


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
            raise Trouble("voice-name-unknown", name=name)
        with _loading(folder := fetch(f"piper-{name}")):
            return Piper(folder)
    except Trouble as trouble:
        _log.warning("the voice %s cannot be used", name, exc_info=True)
        try:
            fallback = SystemVoice()
        except Trouble:
            raise trouble from None
        aloud.tell(worded("voice-not-loaded", cause=trouble))
        return fallback
