"""The catalogue of models, and getting each onto the disk once."""

import shutil
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from pydantic import Field

from host.data import BUNDLED, Record, read
from host.errors import BadInput, Trouble
from host.store import places

Prepare = Callable[[Path, Path], None]
"""Makes a usable model in the second folder from the downloads in the first."""


class File(Record):
    name: str
    size: int
    sha256: str = Field(pattern="^[0-9a-f]{64}$")


class Model(Record):
    licence: str
    edition: int
    """Goes up when the files, or what we make of them, change."""
    sources: tuple[str, ...]
    files: tuple[File, ...]

    @property
    def megabytes(self) -> int:
        return round(sum(file.size for file in self.files) / 1e6)


class Catalogue(Record):
    models: dict[str, Model]


@cache
def catalogue() -> dict[str, Model]:
    return read(BUNDLED / "models/catalogue.toml", Catalogue).models


def folder_of(name: str) -> Path:
    return places.models() / f"{name}-{catalogue()[name].edition}"


def _as_they_are(downloads: Path, target: Path) -> None:
    shutil.copytree(downloads, target, dirs_exist_ok=True)


def ensure(name: str, prepare: Prepare = _as_they_are) -> Path:
    """The model's folder, which exists only once it is complete."""
    folder = folder_of(name)
    if folder.is_dir():
        return folder
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                _install(name, folder, prepare)
    except OSError as error:
        raise Trouble(
            f"Cannot store the model {name} in {folder.parent}: {error.strerror or error}. "
            "Make room there, or set TABLEHOST_MODELS to another folder."
        ) from error
    return folder


def _install(name: str, folder: Path, prepare: Prepare) -> None:
    from host.store.download import Unreachable, download

    model = catalogue()[name]
    downloads, draft = Path(f"{folder}.download"), Path(f"{folder}.draft")
    downloads.mkdir(exist_ok=True)
    print(f"Fetching {name} ({model.megabytes} MB). This happens once.", file=sys.stderr)
    for file in model.files:
        urls = [f"{source}/{file.name}" for source in model.sources]
        try:
            download(urls, downloads / file.name, file.sha256, file.size)
        except Unreachable as cause:
            raise BadInput(
                f"The model {name} is not in {folder.parent}, and cannot be downloaded: {cause}. "
                "Connect to the internet once and start again, or play typed with --text."
            ) from cause
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    prepare(downloads, draft)
    draft.replace(folder)
    shutil.rmtree(downloads)
