"""How long a family's deck takes to read and to load."""

import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from host.engine.race import Opening
from host.games.four_pictures import deck
from host.games.registry import card_sources
from host.sheets import reading, templates
from host.store import own_decks


def loading() -> dict[str, object]:
    figures: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as folder:
        templates.write("pictures", path := Path(folder, "deck.csv"), card_sources())
        top, row = csv.reader(path.read_text("utf-8-sig").splitlines())
        for count in (2000, 20_000):
            with path.open("w", encoding="utf-8", newline="") as file:
                rows = ([*row[:4], f"{row[4]} {n}", *row[5:]] for n in range(count))
                csv.writer(file).writerows([top, *rows])
            marks = [time.monotonic()]
            own_decks.add("many", reading.read(path, card_sources()))
            marks.append(time.monotonic())
            deck.box(Opening(names=(), seed=0, decks=("many",)))
            marks.append(time.monotonic())
            command = [sys.executable, "-m", "host", "decks", "check", str(path)]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            marks.append(time.monotonic())
            figures[f"{count} cards: added from CSV, loaded for a game, the command check, s"] = [
                round(marks[n + 1] - marks[n], 2) for n in range(3)
            ]
    return figures
