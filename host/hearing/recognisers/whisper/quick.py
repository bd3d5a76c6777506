"""Searches for the fast model, which follow only what is expected and give up early."""

import math

from host.audio.mel import Floats
from host.hearing.expectation import PhraseKind
from host.hearing.recognisers.whisper.search import Path, Search

_ROUNDING = 0.01  # Nats allowed for the error in a difference of two scores.
_CALL_LETTERS = 11  # Of a long phrase, from which it is taken to be under way.


class QuickSearch(Search):
    """Follows only the likely spellings of expected phrases, for as long as they stay likely."""

    min_log_probability = -3.5  # Of one path.
    min_total_probability = 0.5  # Of all paths. With less, no answer can turn out clear.

    def _step(self, beam: list[Path], log_probs: Floats, starts: list[float]) -> list[Path]:
        grown = super()._step(beam, log_probs, starts)
        kept = [path for path in grown if self._is_likely(path)]
        self._ended = {k: p for k, p in self._ended.items() if k and self._is_likely(p)}
        total = sum(math.exp(path.log_probability) for path in (*kept, *self._ended.values()))
        return kept if total >= self.min_total_probability else []

    def _floor(self, lead: float) -> float:
        return self.min_log_probability - self._costs.unknown_word_cost

    def _is_likely(self, path: Path) -> bool:
        in_grammar = path.log_probability - path.score < self._costs.unknown_word_cost - _ROUNDING
        return in_grammar and path.log_probability > self.min_log_probability


class WakeSearch(QuickSearch):
    """Finds whether speech could begin with anything expected but a filler, however unlikely."""

    min_log_probability = -10.0
    min_total_probability = 0.0
    _is_found = False

    def finds_call(self) -> bool:
        self.run()
        return self._is_found

    def _step(self, beam: list[Path], log_probs: Floats, starts: list[float]) -> list[Path]:
        kept = super()._step(beam, log_probs, starts)
        self._is_found = any(map(self._is_call, kept))
        return [] if self._is_found else kept

    def _pruned(self, ranked: list[Path]) -> list[Path]:
        return super()._pruned([path for path in ranked if self._is_likely(path)])

    def _candidates(self, path: Path, log_probs: Floats, floor: float) -> list[int]:
        return super()._candidates(path, log_probs, self.min_log_probability)

    def _is_call(self, path: Path) -> bool:
        phrases, said = self._expected.phrases, (*path.keys, path.part)
        beginnings = self._expected.beginnings.get(PhraseKind.ANSWER, ())
        return any(
            phrases.get(letters, PhraseKind.FILLER) is not PhraseKind.FILLER
            or (len(letters) >= _CALL_LETTERS and letters in beginnings)
            for letters in ("".join(said[at:]) for at in range(len(said)))
        )
