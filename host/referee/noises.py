"""Judge the challenges that have no words: claps, a held note, silence, and what only eyes can."""

from dataclasses import dataclass

from host.referee.tally import Tally
from host.speech import Attempt
from host.spelling import words


def _typed(attempt: Attempt) -> list[str]:
    return [word for each in attempt.utterances if each.typed for word in words(each.text)]


@dataclass
class Claps:
    needed: int
    expectation = None

    def tally(self, attempt: Attempt) -> Tally:
        typed = _typed(attempt)
        count = (attempt.knocks or 0) + sum(word in ("clap", "knock") for word in typed)
        # Small hands clap softly, so the referee has the say on a near miss, or if none carried.
        missed = count == 0 or (attempt.by_ear and count >= 0.7 * self.needed)
        unsure = missed or not {"clap", "knock"}.issuperset(typed)
        return Tally(min(count, self.needed), self.needed, unsure=unsure)


@dataclass
class Note:
    seconds: int
    expectation = None

    def tally(self, attempt: Attempt) -> Tally:
        # A hum can fade under the noise of the room, so the host never fails one.
        return Tally(min(int(attempt.note), self.seconds), self.seconds, unsure=True)


class Silence:
    expectation = None

    def tally(self, attempt: Attempt) -> Tally:
        # The host cannot tell who giggled.
        noise = attempt.speech > 0.2 or attempt.note > 0.5 or bool(attempt.knocks)
        typed = bool(_typed(attempt))
        return Tally(attempt.over and not noise and not typed, 1, unsure=noise and not typed)


class Unheard:
    expectation = None

    def tally(self, attempt: Attempt) -> Tally:
        return Tally(0, 1, unsure=True)
