"""Vosk as the host's recogniser, for small devices."""

import json
import math
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from host.errors import BadInput
from host.hearing.handicap import Parse
from host.sound import RATE, Samples
from host.speech import Expectation, Guess, Word
from host.spelling import words

_ALTERNATIVES = 10


def unpack(downloads: Path, target: Path) -> None:
    """The published archive holds one folder, which is the model."""
    with zipfile.ZipFile(next(downloads.glob("*.zip"))) as archive:
        archive.extractall(downloads / "unpacked")
    for part in downloads.glob("unpacked/*/*"):
        part.replace(target / part.name)


class Vosk:
    """Decodes with the whole vocabulary, then weighs the alternatives by what is expected.

    With a grammar of the right answers, Vosk would turn every other word into one of them.
    """

    def __init__(self, folder: Path) -> None:
        import vosk

        if not any((folder / place).is_file() for place in ("am/final.mdl", "final.mdl")):
            raise BadInput(
                f"{folder} is not a Vosk model. Name the folder that holds am/final.mdl."
            )
        vosk.SetLogLevel(-1)
        try:
            self._decoder = vosk.KaldiRecognizer(vosk.Model(str(folder)), RATE)
        except Exception as error:  # Vosk raises nothing narrower.
            raise BadInput(f"Vosk cannot load the model in {folder}. Download it again.") from error
        self._decoder.SetWords(True)
        self._decoder.SetMaxAlternatives(_ALTERNATIVES)
        self._fed = 0

    def recognise(self, samples: Samples, expected: Expectation) -> tuple[Guess, ...]:
        # In one piece, so that Vosk's own endpointing cannot split the result.
        self._decoder.AcceptWaveform((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
        # Its word times run on from one utterance to the next.
        began, self._fed = self._fed / RATE, self._fed + len(samples)
        return weighed(json.loads(self._decoder.FinalResult()), expected, began)


def weighed(result: dict[str, Any], expected: Expectation, began: float) -> tuple[Guess, ...]:
    """Vosk's confidence in an alternative is a log-likelihood."""
    scored = []
    for alternative in result.get("alternatives", ()):
        timed = alternative.get("result", ())
        parse = Parse()
        for word in words(alternative["text"]):
            parse = parse.then(word, expected)
        said = tuple(Word(each["word"], each["start"] - began) for each in timed)
        fit = alternative["confidence"]
        scored.append((fit - min(parse.closed, expected.otherwise), fit, said))
    scored.sort(key=lambda each: -each[0])
    scores, fits = np.logaddexp.reduce([each[:2] for each in scored]) if scored else (0, 0)
    return tuple(Guess(said, math.exp(score - scores), fit - fits) for score, fit, said in scored)
