"""The models that a game can do without. Each is loaded when first needed, if it is on disk."""

import logging
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from host.base.errors import Message, Trouble
from host.cli.upgrade import fetch_in_background
from host.language.en.last_resort import render_or_fallback
from host.language.sentences.classifier import IntentClassifier
from host.store import models
from host.tables import aloud

if TYPE_CHECKING:
    from host.hearing.speakers.encoder import SpeakerEncoder

T = TypeVar("T")

_log = logging.getLogger(__name__)


class _Loader(Generic[T]):
    """One serves every table. A model that arrives in the middle of a game is used from then on."""

    name: str
    """In the catalogue."""
    _not_loaded: str
    _not_fetched: str

    def __init__(self) -> None:
        self._model: T | None = None
        self._has_tried = False
        self._lock = threading.Lock()

    def __call__(self) -> T | None:
        with self._lock:
            if not self._has_tried and (folder := models.folder_of(self.name)).is_dir():
                self._has_tried = True
                try:
                    self._model = self._load(folder)
                except Exception:  # ONNX Runtime's errors share no narrower base.
                    _log.exception("%s cannot be loaded", self.name)
                    message = Message(self._not_loaded, name=self.name)
                    aloud.tell(render_or_fallback(message), spoken="")
            return self._model

    def is_ready(self) -> bool:
        return self() is not None

    def prepare(self) -> None:
        """For a table with a microphone: load it now, or else fetch it while the game goes on."""
        if not self() and not self._has_tried:
            threading.Thread(target=self._fetch, daemon=True).start()

    def _fetch(self) -> None:
        try:
            fetch_in_background(self.name)
        except Trouble as cause:
            message = Message(self._not_fetched, cause=cause)
            _log.warning("%s", render_or_fallback(message))
            aloud.tell(render_or_fallback(message), spoken="")
        self()

    def _load(self, folder: Path) -> T:
        raise NotImplementedError


class SentenceLoader(_Loader[IntentClassifier]):
    name = "minilm"
    _not_loaded, _not_fetched = "sentence-model-not-loaded", "sentence-model-not-fetched"

    def _load(self, folder: Path) -> IntentClassifier:
        return IntentClassifier(folder)


class SpeakerLoader(_Loader["SpeakerEncoder"]):
    name = "resemblyzer"
    _not_loaded, _not_fetched = "speaker-model-not-loaded", "speaker-model-not-fetched"

    def _load(self, folder: Path) -> "SpeakerEncoder":
        from host.hearing.speakers.encoder import SpeakerEncoder

        return SpeakerEncoder(folder)


NAMES = (SentenceLoader.name, SpeakerLoader.name)
