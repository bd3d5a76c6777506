"""Fetch one file: with progress, from where it stopped last time, and checked."""

import hashlib
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import requests
from tqdm import tqdm

from host import aloud
from host.errors import Trouble

_PATIENCE = (10, 300)
"""Seconds to connect, and between bytes."""
_TOLD_EVERY = 20.0


class Unreachable(Trouble):
    pass


def download(sources: Sequence[str], target: Path, sha256: str, size: int) -> None:
    """Try each source in turn. `target` appears only once it is whole and right."""
    if target.exists():
        return
    part = target.with_name(f"{target.name}.part")
    cause = ""
    for url in sources:
        try:
            _fetch(url, part, size)
        except requests.HTTPError as error:
            cause = f"the server answered {getattr(error.response, 'status_code', '')}"
        except requests.RequestException:
            cause = "there is no connection"
        else:
            with part.open("rb") as file:
                right = hashlib.file_digest(file, "sha256").hexdigest() == sha256
            if right:
                part.replace(target)
                return
            part.unlink()
            cause = f"{target.name} arrived damaged"
    raise Unreachable(cause)


def _fetch(url: str, part: Path, size: int) -> None:
    """Go on after a broken connection for as long as each try gets further."""
    part.touch()
    while (had := part.stat().st_size) < size:
        try:
            _append(url, part, size)
        except requests.RequestException:
            if part.stat().st_size <= had:
                raise
        else:
            return


def _append(url: str, part: Path, size: int) -> None:
    had = part.stat().st_size
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={had}-"} if had else {})
    with requests.get(url, headers=headers, stream=True, timeout=_PATIENCE) as reply:
        reply.raise_for_status()
        if reply.status_code != requests.codes.partial_content:
            had = 0
        bar = tqdm(
            desc=part.stem,
            total=size,
            initial=had,
            unit="B",
            unit_scale=True,
            mininterval=0.2 if sys.stderr.isatty() else 5,
        )
        told = time.monotonic()
        with bar, part.open("ab" if had else "wb") as file:
            for chunk in reply.iter_content(1 << 16):
                bar.update(file.write(chunk))
                if time.monotonic() > told + _TOLD_EVERY and not aloud.is_speaking():
                    aloud.speak(f"{100 * file.tell() // size} percent.")
                    told = time.monotonic()
                if file.tell() > size + (1 << 20):
                    return
