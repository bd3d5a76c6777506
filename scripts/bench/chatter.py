"""Talk and noise with no question open, and the wake phrase among it."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

from host.audio.samples import RATE, Samples, silence
from host.dialogue.question import Question
from host.games import registry
from host.hearing import recording
from host.hearing.expectation import Urgency
from host.hearing.recognisers.recogniser import Recogniser
from host.session.standby import call_interpreter
from scripts.bench.acoustics import Acoustics
from scripts.bench.voices import human, mixed, synthetic


def calls(recordings: Path, recogniser: Recogniser) -> dict[str, object]:
    """What wakes a host that stands by, from across the table with others talking."""
    room, interpreter, woken = Acoustics(recordings), call_interpreter(registry.games(), None), 0
    expected = replace(interpreter.expectation, urgency=Urgency.IDLE)
    ways = ("let's play", "continue our game", "can we play a game", "let's play Four Pictures")
    for way, voice, pace in product(ways, ("john", "cori"), (0.9, 1.0, 1.1, 1.2, 1.3)):
        sound = room.from_seat(mixed([(0.6, synthetic(f"Hey host, {way}.", voice, pace))]), 0.05)
        heard = recording.utterances(sound + room.babble(len(sound)), recogniser, expected)
        woken += any(reading.woken for reading in map(interpreter.read, heard))
    return {"calls heard over talk, of 40 (synthetic)": woken}


def wakes(recordings: Path, recogniser: Recogniser) -> dict[str, object]:
    room = Acoustics(recordings)
    book = registry.games().phrasebook
    interpreter = Question("attempt").interpreter(
        book, {"red": "Ana", "green": "Ben"}, book.commands()
    )

    def woken(clips: list[Samples], seconds: int) -> int:
        sound = np.concatenate(
            [room.from_seat(np.append(silence(0.6), clip), 0.05) for clip in clips]
        )
        sound = sound[: seconds * RATE]
        heard = recording.utterances(
            sound + room.hiss(len(sound)), recogniser, interpreter.expectation
        )
        return sum(interpreter.read(utterance).woken for utterance in heard)

    talk = [clip for group in ("sentence", "noise") for _, clip in human(recordings, group)]
    room.chance.shuffle(talk)
    commands = ("pause", "repeat", "skip this card", "where is everyone", "louder")
    calls = [
        synthetic(f"Hey host, {c}.", v, pace)
        for c in commands
        for v in ("john", "cori")
        for pace in (0.9, 1.1)
    ]
    return {
        "false wakes in ten minutes (human)": woken(talk, 600),
        f"true wakes, of {len(calls)} (synthetic)": woken(calls, 600),
    }
