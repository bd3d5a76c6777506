"""Vosk as the host's recogniser, for small devices.

It borrows Whisper's priors and costs, because none have been measured for it.
"""

import json
import logging
import math
import re
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from host.audio.samples import RATE, Samples
from host.base.errors import BadInput
from host.base.native_paths import ascii_folder
from host.base.spelling import words
from host.hearing.expectation import Expectation
from host.hearing.recognisers.bias import Bias, BiasState
from host.hearing.recognisers.whisper.priors import PRIORS, costs_for
from host.hearing.utterance import Hypothesis, Word

_log = logging.getLogger(__name__)

_ALTERNATIVES = 10  # Hypotheses asked of Vosk.
_LATTICE_BEAM = 6.0  # Nats behind the best at which Vosk drops one, if the model does not say.
_UNLISTED = 1.4
"""Hypotheses at the edge of the beam, for each that is listed: what the dropped ones add up to.

Measured on English words with a Korean model, by decoding with a beam of 2 and again with one of 8.
"""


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
            raise BadInput("not-a-vosk-model", folder=folder)
        vosk.SetLogLevel(-1)
        name = str(ascii_folder(folder))
        try:
            self._decoder = vosk.KaldiRecognizer(vosk.Model(name), RATE)
        except Exception as error:  # Vosk raises nothing narrower.
            _log.warning("Vosk cannot load %s: %s", name, error)
            raise BadInput("vosk-cannot-load", folder=folder) from error
        self._decoder.SetWords(True)
        self._decoder.SetMaxAlternatives(_ALTERNATIVES)
        self._fed, self._beam = 0, lattice_beam(folder)

    def recognise(self, samples: Samples, expected: Expectation) -> tuple[Hypothesis, ...]:
        # In one piece, so that Vosk's own endpointing cannot split the result.
        self._decoder.AcceptWaveform((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
        # Its word times run on from one utterance to the next.
        began, self._fed = self._fed / RATE, self._fed + len(samples)
        return rescored(json.loads(self._decoder.FinalResult()), expected, began, self._beam)


def lattice_beam(folder: Path) -> float:
    settings = folder / "conf/model.conf"
    text = settings.read_text("utf-8", "replace") if settings.is_file() else ""
    found = re.findall(r"(?m)^\s*--lattice[-_]beam=([0-9]*\.?[0-9]+)", text)
    return float(found[-1]) if found else _LATTICE_BEAM


def rescored(
    result: dict[str, Any], expected: Expectation, began: float, beam: float = _LATTICE_BEAM
) -> tuple[Hypothesis, ...]:
    """Vosk's confidence in an alternative is a log-likelihood, with no scale of its own.

    It lists only those within `beam` of the best. The rest keep a share of the probability.
    """
    bias, scored = Bias(expected, costs_for(expected)), []
    for alternative in result.get("alternatives", ()):
        timed = alternative.get("result", ())
        state = BiasState()
        for word in words(alternative["text"]):
            state = bias.after(state, word)
        said = tuple(Word(each["word"], each["start"] - began) for each in timed)
        likelihood = alternative["confidence"]
        scored.append((likelihood - bias.final_cost(state), likelihood, said))
    if not scored:
        return ()
    scored.sort(key=lambda each: -each[0])
    scores, listed = np.logaddexp.reduce([each[:2] for each in scored])
    best = max(likelihood for _, likelihood, _ in scored)
    unlisted = best - beam + math.log(_UNLISTED * len(scored))
    total = float(np.logaddexp(listed, unlisted))
    return tuple(
        Hypothesis(said, math.exp(score - scores), likelihood - total, PRIORS)
        for score, likelihood, said in scored
    )
