"""Voice prints, and how like one a syllable is.

Two measures are summed, since they fail on different voices: the cosine of the encoder's
embeddings, and that of each spectrum to its nearest neighbours in the print.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from host.audio.mel import Floats

EMBEDDING_SIZE = 256
CEPSTRUM_SIZE = 39
_EMBEDDING_WEIGHT = 30.0  # These two make a point of similarity about a nat of evidence.
_SPECTRUM_WEIGHT = 23.0
_NEIGHBOURS = 3  # Spectra of a print that each one is compared with.
_FEWEST_SYLLABLES = 5  # From which a print is used: about two seconds of speech.
_ONE_VOICE = 0.85  # A syllable's mean cosine to the rest: 0.90 for one voice, and 0.82 for six.
_MOST_SYLLABLES = 48  # The latest are kept, so a print follows its owner to another seat.
_MOST_CEPSTRA = 600  # About as many as those syllables have.


def unit(rows: Floats) -> Floats:
    return np.asarray(rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-9), np.float32)


def _cosines(cepstra: Floats, others: Floats) -> Floats:
    """Of each to its nearest neighbours among the others."""
    cosines = np.einsum("ad,bd->ab", cepstra, others)
    return np.asarray(np.sort(cosines, axis=1)[:, -_NEIGHBOURS:].mean(axis=1), np.float32)


def nearness(cepstra: Floats, others: Floats) -> float:
    return float(_cosines(cepstra, others).mean())


class Syllable(NamedTuple):
    """The sound round one peak in loudness."""

    at: float
    """Seconds, of the peak."""
    level: float
    """Decibels."""
    cepstra: Floats
    """A unit vector for each loud moment."""
    embedding: Floats | None = None
    """None while there is no speaker encoder."""


@dataclass(frozen=True, eq=False)
class VoicePrint:
    """It has no timing, pitch contour or phase, so it cannot be played back."""

    embeddings: Floats
    """A row of `EMBEDDING_SIZE` for each syllable, the oldest first."""
    cepstra: Floats
    """Rows of `CEPSTRUM_SIZE`, the oldest speech first."""

    @classmethod
    def of(cls, syllables: Sequence[Syllable]) -> Self | None:
        """None if none of them has an embedding."""
        embeddings = [each.embedding for each in syllables if each.embedding is not None]
        if not embeddings:
            return None
        cepstra = np.concatenate([each.cepstra for each in syllables])[-_MOST_CEPSTRA:]
        return cls(np.array(embeddings[-_MOST_SYLLABLES:]), cepstra[np.argsort(cepstra[:, -1])])

    def plus(self, later: "VoicePrint") -> "VoicePrint":
        return VoicePrint(
            np.concatenate([self.embeddings, later.embeddings])[-_MOST_SYLLABLES:],
            np.concatenate([self.cepstra, later.cepstra])[-_MOST_CEPSTRA:],
        )

    @property
    def is_usable(self) -> bool:
        """Whether it holds enough speech to know its owner by."""
        return len(self.embeddings) >= _FEWEST_SYLLABLES

    @cached_property
    def is_one_voice(self) -> bool:
        """Not if several people have answered for its owner."""
        rests = unit(self.embeddings.sum(axis=0) - self.embeddings)
        return float((self.embeddings * rests).sum(axis=1).mean()) >= _ONE_VOICE

    @cached_property
    def _centre(self) -> Floats:
        return unit(self.embeddings.mean(axis=0))

    def similarity(self, syllable: Syllable) -> float:
        """About 43 for its owner, 40 for them under other talk, and 35 for someone else."""
        assert syllable.embedding is not None
        cosine = float(syllable.embedding @ self._centre)
        # Under other talk, the spectra that match worst are the other talker's.
        better_half = np.sort(_cosines(syllable.cepstra, self.cepstra))[
            len(syllable.cepstra) // 2 :
        ]
        return _EMBEDDING_WEIGHT * cosine + _SPECTRUM_WEIGHT * float(better_half.mean())


@dataclass(frozen=True)
class Speakers:
    """Who may speak, by name."""

    prints: Mapping[str, VoicePrint] = field(default_factory=dict)
    asked: frozenset[str] = frozenset()
    """Those whose answer or attempt it is. Empty where it is anyone's."""

    @cached_property
    def known(self) -> Mapping[str, VoicePrint]:
        return {name: v for name, v in self.prints.items() if v.is_usable and v.is_one_voice}

    @property
    def knows_all_asked(self) -> bool:
        return bool(self.asked) and self.asked <= self.known.keys()

    def likeness_to_asked(self, syllable: Syllable) -> float:
        """Its similarity to the nearest of them. At least one of them must be known."""
        return max(self.known[name].similarity(syllable) for name in self.asked & self.known.keys())
