"""Count how often a phrase was said."""

from rapidfuzz import fuzz

from host.base.spelling import words
from host.hearing.expectation import Expectation, PhraseKind, RecognitionTask
from host.hearing.utterance import Attempt
from host.language.en.phonemes import sound_of, syllables
from host.language.en.reading import spoken, spoken_like
from host.referee.tally import Tally

_SAID_SCORE = 80
"""Similarity in sound, of 100, from which a stretch of speech is the phrase."""
_TRIED_SCORE = 55
"""Similarity from which it is a try at the phrase."""
_TYPED_SCORE = 95
"""Similarity from which typed text is the phrase. It has no recognition errors to allow for."""
_WORD_SCORE = 60
"""Similarity from which a word of the phrase was said at all."""
_MAX_RATE = 8.0
"""Syllables a second that no one keeps up. A transcript with more has looped."""
_FAST_RATE = 6.0
"""Syllables a second that a quick player does keep up."""


class Repeats:
    def __init__(self, phrase: str, needed: int) -> None:
        said = words(spoken(phrase))
        self._vocabulary = frozenset(said)
        self._words = [sound_of(word) for word in said]
        self._sound = "".join(self._words)
        self._syllables = syllables(self._sound)
        self._needed = needed
        # In short pieces: given a whole attempt at once, Whisper writes the phrase only once.
        self.expectation = Expectation(
            "",
            dict.fromkeys((*words(phrase), *said), PhraseKind.ANSWER),
            RecognitionTask.REPETITION,
            longest=3.0,
            syllables=self._syllables,
        )

    def tally(self, attempt: Attempt) -> Tally:
        texts = (spoken_like(each.text, self._vocabulary) for each in attempt.utterances)
        heard = "".join(sound_of(word) for text in texts for word in words(text))
        scores = self._tries(heard)
        by_ear = attempt.by_ear and not any(each.typed for each in attempt.utterances)
        count = sum(score >= (_SAID_SCORE if by_ear else _TYPED_SCORE) for score in scores)
        unsure = len(scores) >= self._needed
        if by_ear:
            count = min(count, int(attempt.speech * _MAX_RATE / self._syllables))
            if attempt.repeats and count and 2 * count >= len(heard) / len(self._sound) - 0.5:
                # Mostly it is the phrase. A fumbled try is a repeat too, and does not count.
                fumbled = sum(_TRIED_SCORE + 10 <= score < _SAID_SCORE for score in scores)
                count, unsure = (
                    max(attempt.repeats - fumbled, min(count, attempt.repeats)),
                    attempt.repeats >= self._needed,
                )
            # Whisper also merges repeats, so time enough for all of them is a doubt.
            unsure |= attempt.speech * _FAST_RATE >= self._needed * self._syllables
        if any(fuzz.partial_ratio(word, heard) < _WORD_SCORE for word in self._words if word[2:]):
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
            elif best := fuzz.partial_ratio_alignment(
                self._sound, piece, score_cutoff=_TRIED_SCORE
            ):
                scores.append(best.score)
                pieces += [piece[: best.dest_start], piece[best.dest_end :]]
            scores = [score for score in scores if score >= _TRIED_SCORE]
        return scores
