"""Counts, claps and repeated phrases, from across the table. All are synthetic."""

from pathlib import Path

import numpy as np

from host.games.ten_seconds.cards import Challenge
from host.hearing import recording
from host.hearing.recogniser import Recogniser
from host.numerals import spelt
from host.referee.repeats import Repeats
from host.referee.sequences import Counting
from host.sound import RATE, Samples, resampled, silence
from host.store import decks
from scripts.bench.acoustics import Acoustics
from scripts.bench.voices import mixed, synthetic, trimmed

_VOICES = ("john", "cori", "ljspeech")
TRIALS = 40


def counts(recordings: Path, recogniser: Recogniser) -> dict[str, object]:
    room, close = Acoustics(recordings), 0
    chance, judge = room.chance, Counting(25)
    for trial in range(TRIALS):
        last, beat = trial % 20 + 1, chance.uniform(0.55, 0.9)
        seats = []
        for voice in chance.sample(_VOICES, trial % 3 + 1):
            words = [trimmed(synthetic(f"{spelt(n + 1)},", voice, 1.2)) for n in range(last)]
            count = [
                (0.4 + n * beat + chance.uniform(0, 0.1), word) for n, word in enumerate(words)
            ]
            seats.append((0.0, room.from_seat(mixed(count), 0.05)))
        sound = mixed(seats)
        attempt = recording.attempt(sound + room.hiss(len(sound)), recogniser, judge.expectation)
        close += abs(judge.tally(attempt).count - last) <= 1
    return {f"counts to 1-20 by 1-3 voices right to within one, of {TRIALS}": close}


def _knock(chance: np.random.Generator, pitch: float, rings: float) -> Samples:
    """A burst of noise with a resonance: high and short for a clap, low and long for a knock."""
    burst = chance.normal(0, 1, 2048) * np.exp(-np.arange(2048) / (rings * RATE))
    shape = 0.05 + 1 / (1 + ((np.fft.rfftfreq(4096, 1 / RATE) - pitch) / (pitch / 2)) ** 2)
    sound = np.fft.irfft(np.fft.rfft(burst, 4096) * shape)[:2048]
    return np.asarray(sound / np.abs(sound).max() * chance.uniform(0.4, 1), np.float32)


def claps(recordings: Path, recogniser: Recogniser) -> dict[str, object]:
    room, chance, close = Acoustics(recordings), np.random.default_rng(1), 0
    for trial in range(100):
        count, beat = int(chance.integers(3, 26)), chance.uniform(0.17, 0.38)
        kind = (
            (chance.uniform(900, 2500), 0.006) if trial % 2 else (chance.uniform(200, 600), 0.012)
        )
        times = 0.4 + np.cumsum(beat * chance.uniform(0.85, 1.15, count))
        sound = room.from_seat(mixed([(at, _knock(chance, *kind)) for at in times]), 0.05)
        sound += room.babble(len(sound)) / 2 if trial % 4 > 1 else room.hiss(len(sound))
        close += abs((recording.attempt(sound, recogniser, None).knocks or 0) - count) <= 1
    return {"3-25 claps or knocks right to within one, of 100": close}


def phrases(recordings: Path, recogniser: Recogniser) -> dict[str, object]:
    room, right, asked, wrong = Acoustics(recordings), 0, 0, 0
    cards = [c for c in decks.ten_seconds().deck.cards if isinstance(c, Challenge) and c.phrase]
    for trial in range(TRIALS):
        card = cards[trial % len(cards)]
        phrase, times = card.phrase.format(first="red", second="green"), room.chance.randint(2, 6)
        once = trimmed(synthetic(f"{phrase},", _VOICES[trial % 2], 1.15))
        # No two tries are quite alike.
        tries = (
            resampled(once, RATE, RATE * room.chance.uniform(0.94, 1.06)) for _ in range(times)
        )
        parts = [part for each in tries for part in (each, silence(room.chance.uniform(0, 0.15)))]
        sound = room.from_seat(np.concatenate([silence(0.4), *parts]), 0.05)
        judge = Repeats(phrase, 12)
        attempt = recording.attempt(sound + room.hiss(len(sound)), recogniser, judge.expectation)
        right += judge.tally(attempt).count == times
        enough = Repeats(phrase, times).tally(attempt)
        asked += not enough.won and enough.unsure
        wrong += (not enough.won and not enough.unsure) or Repeats(phrase, times + 1).tally(
            attempt
        ).won
    return {
        f"phrases said 2-6 times counted exactly, of {TRIALS}": right,
        "left to the referee": asked,
        "wrongly won or lost": wrong,
    }
