"""Load the sentence model when it is first needed, if it is on disk."""

import logging
import threading
from zipfile import BadZipFile

from host.base.errors import Message, Trouble
from host.cli.upgrade import fetch_in_background
from host.language.en.last_resort import render_or_fallback
from host.language.sentences.classifier import IntentClassifier
from host.store import models
from host.tables import aloud

_log = logging.getLogger(__name__)

NAME = "minilm"


class SentenceLoader:
    """One serves every table. A model that arrives in the middle of a game is used from then on."""

    def __init__(self) -> None:
        self._classifier: IntentClassifier | None = None
        self._has_tried = False
        self._lock = threading.Lock()

    def __call__(self) -> IntentClassifier | None:
        with self._lock:
            if not self._has_tried and (folder := models.folder_of(NAME)).is_dir():
                self._has_tried = True
                try:
                    self._classifier = IntentClassifier(folder)
                except (OSError, ValueError, KeyError, EOFError, BadZipFile):
                    _log.exception("the sentence model cannot be loaded")
                    message = Message("sentence-model-not-loaded", name=NAME)
                    aloud.tell(render_or_fallback(message), spoken="")
            return self._classifier

    def prepare(self) -> None:
        """For a table with a microphone: load it now, or else fetch it while the game goes on."""
        if not self() and not self._has_tried:
            threading.Thread(target=self._fetch, daemon=True).start()

    def _fetch(self) -> None:
        try:
            fetch_in_background(NAME)
        except Trouble as cause:
            message = Message("sentence-model-not-fetched", cause=cause)
            _log.warning("%s", render_or_fallback(message))
            aloud.tell(render_or_fallback(message), spoken="")
        self()
