"""Fetch one file: from where it stopped last time, and checked.

This is not left to a library, since none that is kept does it all. pooch and huggingface_hub do
not go on with a file after a restart, and pypdl heeds neither a proxy nor Retry-After.
"""

import hashlib
import logging
import math
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from host.base.errors import Message, Trouble

Progress = Callable[[int], object]
"""Is given the bytes of the file that are on disk."""

_log = logging.getLogger(__name__)

_TIMEOUTS = (10, 300)
"""Seconds to connect, and between bytes."""
_MAX_WAIT = 120.0
"""Seconds in all that a busy server is waited for. Asked for more, we give up for now."""
_SYNC_EVERY = 8 << 20
"""Bytes. A gigabyte of unwritten pages would hold up the saving of a move."""
_CHUNK_BYTES = 1 << 16  # Read at a time, and so the step of the progress bar.
_TRY_LATER = Message("download-try-later")
_CONNECT = Message("download-connect-once")


class Unreachable(Trouble):
    """The message is the cause."""

    def __init__(self, cause: Message, advice: Message = _TRY_LATER, wait: float = 0) -> None:
        super().__init__(cause)
        self.advice = advice
        self.wait = wait
        """Seconds for which the server has asked to be left alone."""


def download_wheel(package: str, target: Path, sha256: str) -> None:
    """From the index that pip is set up for. It is not installed, nor is anything that it needs."""
    pinned = target.with_name("requirement.txt")
    pinned.write_text(f"{package} --hash=sha256:{sha256}", "utf-8")
    command = [sys.executable, "-P", "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    options = ["--no-input", "--disable-pip-version-check", "--no-cache-dir", "--retries=1"]
    places = ["--requirement", str(pinned), "--dest", str(target.parent)]
    done = subprocess.run(
        [*command, *options, *places], stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    if done.returncode:
        _log.warning("cannot fetch %s: %s", package, done.stderr.decode(errors="replace").strip())
        raise Unreachable(Message("download-pip-failed", package=package), _CONNECT)


def download(
    sources: Sequence[str], target: Path, sha256: str, size: int, progress: Progress
) -> None:
    """Try each source in turn. `target` appears only once it is whole and right."""
    if target.exists():
        return
    part = target.with_name(f"{target.name}.part")
    failure = Unreachable(Message("download-no-source"))
    for url in sources:
        try:
            _fetch(url, part, size, progress)
        except requests.RequestException as error:
            _log.warning("cannot fetch %s: %s", target.name, error)
            if (failure := _diagnose(error)).wait:
                break
        except Unreachable as error:
            failure = error
        else:
            with part.open("rb") as file:
                right = hashlib.file_digest(file, "sha256").hexdigest() == sha256
            if right:
                part.replace(target)
                return
            part.unlink()
            failure = Unreachable(Message("download-damaged", file=target.name))
    raise failure


def _diagnose(error: requests.RequestException) -> Unreachable:
    if isinstance(error, requests.exceptions.ProxyError):
        advice = Message("download-check-proxy", then=_CONNECT)
        return Unreachable(Message("download-proxy-failed"), advice)
    if isinstance(error, requests.exceptions.SSLError):
        return Unreachable(Message("download-tls-failed"), Message("download-check-certificate"))
    if isinstance(error, ValueError):
        return Unreachable(Message("download-bad-address"), Message("download-check-address"))
    if wait := _retry_after(error):
        advice = Message("download-try-in", minutes=math.ceil(wait / 60))
        return Unreachable(Message("download-server-busy"), advice, wait)
    if error.response is not None:
        return Unreachable(Message("download-status", status=error.response.status_code))
    return Unreachable(Message("download-no-connection"), _CONNECT)


def _retry_after(error: requests.RequestException) -> float:
    reply = error.response
    if reply is not None and reply.status_code in Retry.RETRY_AFTER_STATUS_CODES:
        with suppress(InvalidHeader):
            return max(1.0, Retry().get_retry_after(reply.raw) or _MAX_WAIT / 10)
    return 0.0


def _fetch(url: str, part: Path, size: int, progress: Progress) -> None:
    """Go on after a broken connection for as long as each try gets further."""
    part.touch()
    waited = 0.0
    while (offset := part.stat().st_size) < size:
        try:
            _append(url, part, size, progress)
        except requests.RequestException as error:
            wait = _retry_after(error)
            waited += wait
            if part.stat().st_size <= offset and not (wait and waited <= _MAX_WAIT):
                raise
            _log.info("%s: going on in %.0f s, after: %s", part.stem, wait, error)
            time.sleep(wait)
        else:
            return


def _append(url: str, part: Path, size: int, progress: Progress) -> None:
    offset = part.stat().st_size
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={offset}-"} if offset else {})
    with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUTS) as reply:
        reply.raise_for_status()
        if reply.status_code != requests.codes.partial_content:
            offset = 0
        if reply.headers.get("Content-Length", str(size - offset)) != str(size - offset):
            # What was fetched before is kept.
            raise Unreachable(Message("download-wrong-content"), Message("download-sign-in"))
        with part.open("ab" if offset else "wb") as file:
            for chunk in reply.iter_content(_CHUNK_BYTES):
                file.write(chunk)
                progress(file.tell())
                if file.tell() % _SYNC_EVERY < len(chunk):
                    file.flush()
                    os.fsync(file.fileno())
                if file.tell() > size:
                    return
