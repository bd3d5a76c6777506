"""The party trials: four players, all equally near, on speakers and rooms that were held out."""

import csv
import json
import shlex
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

_TUNING_ROOM = "meeting"
_SEVERAL_SPEAKERS = ("hello", "answer", "sentence", "digits", "letters")
"""The groups of clips that have enough speakers to be halved."""


def scored(tool: Path, model: str, *building: str) -> dict[str, object]:
    """What a program of trials makes of `tablehost hear`."""
    with tempfile.TemporaryDirectory() as out:
        run = shlex.join([sys.executable, "-m", "host", "hear", "--model", model])
        command = [sys.executable, str(tool)]
        subprocess.run([*command, "build", out, *building], check=True)
        scores = subprocess.check_output([*command, "score", out, "--run", run], text=True)
    return {row.pop("trial"): row for row in map(json.loads, scores.splitlines())}


def is_held_out(group: str, speaker: str) -> bool:
    """Thresholds are chosen on the rest. A room's name is given as its speaker."""
    if group == "room":
        return speaker != _TUNING_ROOM
    return group not in _SEVERAL_SPEAKERS or bool(zlib.crc32(speaker.encode()) % 2)


def held_out_clips(folder: Path) -> list[dict[str, str]]:
    with (folder / "clips.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if is_held_out(row["group"], row["speaker"])]
    return [row | {"file": str(folder / row["file"])} for row in rows]


def trials(tool: Path, recordings: Path, seed: int, *flags: str) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as held_out:
        for part in ("party", ""):
            rows, listing = held_out_clips(recordings / part), Path(held_out, part, "clips.csv")
            listing.parent.mkdir(exist_ok=True)
            with listing.open("w", newline="") as file:
                writer = csv.DictWriter(file, rows[0])
                writer.writeheader()
                writer.writerows(rows)
        Path(held_out, "rooms").symlink_to(recordings / "rooms")
        return scored(tool, "small", f"--recordings={held_out}", f"--seed={seed}", *flags)
