"""Count how often a phrase was said."""

from rapidfuzz import fuzz

from host.language.en.reading import spoken, spoken_like
from host.phonemes import sound_of, syllables
from host.referee.tally import Tally
from host.speech import Attempt, Expectation
from host.spelling import words

_SAID, _FUMBLED = 80, 55
"""Likeness in sound, of 100, from which a stretch is the phrase, or a try at it."""
_TYPED, _WORD_SAID = 95, 60
"""And from which a typed one is the phrase, or one of its words was said at all."""
_FASTEST = 8.0
"""Syllables a second that no one keeps up. A transcript with more has looped."""
_BRISK = 6.0


class Repeats:
    def __init__(self, phrase: str, needed: int) -> None:
        said = words(spoken(phrase))
        self._vocabulary = frozenset(said)
        self._words = [sound_of(word) for word in said]
        self._sound = "".join(self._words)
        self._syllables = syllables(self._sound)
        self._needed = needed
        # In short pieces: given ten seconds at once, Whisper writes the phrase only once.
        self.expectation = Expectation(
            "",
            dict.fromkeys((*words(phrase), *said), 0.0),
            2.5,
            longest=3.0,
            syllables=self._syllables,
        )

    def tally(self, attempt: Attempt) -> Tally:
        texts = (spoken_like(each.text, self._vocabulary) for each in attempt.utterances)
        heard = "".join(sound_of(word) for text in texts for word in words(text))
        scores = self._tries(heard)
        by_ear = attempt.by_ear and not any(each.typed for each in attempt.utterances)
        count = sum(score >= (_SAID if by_ear else _TYPED) for score in scores)
        unsure = len(scores) >= self._needed
        if by_ear:
            count = min(count, int(attempt.speech * _FASTEST / self._syllables))
            if attempt.laps and count and 2 * count >= len(heard) / len(self._sound) - 0.5:
                # Mostly it is the phrase. A fumbled try is a lap too, and does not count.
                fumbled = sum(_FUMBLED + 10 <= score < _SAID for score in scores)
                count, unsure = (
                    max(attempt.laps - fumbled, min(count, attempt.laps)),
                    attempt.laps >= self._needed,
                )
            # Whisper also merges repeats, so time enough for all of them is a doubt.
            unsure |= attempt.speech * _BRISK >= self._needed * self._syllables
        if any(fuzz.partial_ratio(word, heard) < _WORD_SAID for word in self._words if word[2:]):
            count, unsure = 0, unsure or count >= self._needed
        return Tally(min(count, self._needed), self._needed, unsure=unsure)

    def _tries(self, heard: str) -> list[float]:
        """How like the phrase each try at it was, best first, no two overlapping."""
        scores: list[float] = []
        pieces = [heard]
        while pieces and len(scores) < 2 * self._needed:
            piece = pieces.pop()
            if len(piece) <= len(self._sound):
                scores.append(fuzz.ratio(self._sound, piece))
            elif best := fuzz.partial_ratio_alignment(self._sound, piece, score_cutoff=_FUMBLED):
                scores.append(best.score)
                pieces += [piece[: best.dest_start], piece[best.dest_end :]]
            scores = [score for score in scores if score >= _FUMBLED]
        return scores
