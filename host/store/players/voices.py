"""The voice prints that a table has agreed to keep, and what each player wished for theirs."""

import base64
from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import model_validator

from host.audio.mel import Floats
from host.base.errors import Invalid
from host.base.record import Record
from host.hearing.speakers.prints import CEPSTRUM_SIZE, EMBEDDING_SIZE, VoicePrint
from host.store.json_file import JsonFile

_NUMBER = "<f2"  # Half precision, which moves a cosine by less than 0.001.

Wish = Literal["keep", "do-not-keep", "do-not-learn"]


def _encoded(rows: Floats) -> str:
    return base64.b64encode(rows.astype(_NUMBER).tobytes()).decode()


def _decoded(text: str, width: int) -> Floats:
    numbers = np.frombuffer(base64.b64decode(text, validate=True), _NUMBER)
    if not (numbers.size and np.isfinite(numbers).all()):
        raise Invalid("voice-print-damaged")
    return numbers.reshape(-1, width).astype(np.float32)


class StoredPrint(Record):
    embeddings: str
    cepstra: str

    @classmethod
    def of(cls, voice: VoicePrint) -> Self:
        return cls(embeddings=_encoded(voice.embeddings), cepstra=_encoded(voice.cepstra))

    def decoded(self) -> VoicePrint:
        return VoicePrint(
            _decoded(self.embeddings, EMBEDDING_SIZE), _decoded(self.cepstra, CEPSTRUM_SIZE)
        )


class StoredVoice(Record):
    wish: Wish
    print: StoredPrint | None = None


class StoredVoices(Record):
    version: Literal[1] = 1
    players: dict[str, StoredVoice] = {}  # noqa: RUF012
    """By `spelling.key` of the name."""

    @model_validator(mode="after")
    def _prints_decode(self) -> Self:
        for each in self.players.values():
            if each.print:
                each.print.decoded()
        return self


def file(room: Path) -> JsonFile[StoredVoices]:
    return JsonFile(room / "voices.json", StoredVoices, private=True)
