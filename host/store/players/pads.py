"""The pages that have been let in, so that a resumed game has its code and its pads again."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from host.base.record import Record
from host.store.json_file import JsonFile


class Admitted(Record):
    version: Literal[1] = 1
    port: int = Field(default=0, ge=0, le=65535)
    code: str = Field(default="", pattern=r"^([0-9]{5})?$")
    names: dict[str, str] = Field(default_factory=dict)
    """By the SHA-256 of each page's token: its player's name, or nothing."""


def _file(folder: Path) -> JsonFile[Admitted]:
    return JsonFile(folder / "pads.json", Admitted, private=True)


def read(folder: Path) -> Admitted:
    return _file(folder).read()


def keep(folder: Path, admitted: Admitted) -> None:
    _file(folder).change(lambda _: admitted)
