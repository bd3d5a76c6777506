"""Counts, claps and repeated phrases, from across the table."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from host.audio.samples import RATE, Samples, silence
from host.games.ten_seconds import deck
from host.games.ten_seconds.rules.cards import Challenge
from host.hearing import recording
from host.hearing.recognisers.recogniser import Recogniser
from host.language.en.numbers import spelt
from host.referee.repeats import Repeats
from host.referee.sequences import Counting
from scripts.bench.acoustics import Acoustics
from scripts.bench.voices import mixed, speakers_takes, synthetic, trimmed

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


def _repeated(
    room: Acoustics, recogniser: Recogniser, trials: Iterable[tuple[str, list[Samples]]]
) -> str:
    right, asked, wrong, count = 0, 0, 0, 0
    for phrase, tries in trials:
        parts = [part for each in tries for part in (each, silence(room.chance.uniform(0, 0.15)))]
        sound = room.from_seat(np.concatenate([silence(0.4), *parts]), 0.05)
        judge, times, count = Repeats(phrase, 12), len(tries), count + 1
        attempt = recording.attempt(sound + room.hiss(len(sound)), recogniser, judge.expectation)
        right += judge.tally(attempt).count == times
        enough, too_few = (Repeats(phrase, n).tally(attempt) for n in (times, times + 1))
        asked += not enough.won and enough.unsure
        wrong += too_few.won or not (enough.won or enough.unsure)
    return f"{right} of {count} exactly, {asked} left to the referee, {wrong} wrongly won or lost"


def phrases(recordings: Path, recogniser: Recogniser) -> dict[str, object]:
    room = Acoustics(recordings)
    cards = [c for c in deck.bundled().cards if isinstance(c, Challenge) and c.phrase]

    def twisters() -> Iterator[tuple[str, list[Samples]]]:
        """Each try is rendered at a pace of its own."""
        for trial in range(TRIALS):
            phrase = cards[trial % len(cards)].phrase.format(first="red", second="green")
            paces = [room.chance.uniform(1.0, 1.35) for _ in range(room.chance.randint(2, 6))]
            yield phrase, [trimmed(synthetic(f"{phrase},", _VOICES[trial % 2], p)) for p in paces]

    def digits() -> Iterator[tuple[str, list[Samples]]]:
        """Three digits by one speaker, who has said each several times."""
        takes = speakers_takes(recordings, "digits")
        for _ in range(TRIALS // 2):
            speaker = takes[room.chance.choice(sorted(takes))]
            words, times = room.chance.sample(sorted(speaker), 3), room.chance.randint(2, 4)
            tries = [
                [trimmed(speaker[w][n % len(speaker[w])]) for w in words] for n in range(times)
            ]
            yield " ".join(words), [np.concatenate(each) for each in tries]

    return {
        "a twister said 2-6 times (synthetic)": _repeated(room, recogniser, twisters()),
        "three digits said 2-4 times (human)": _repeated(room, recogniser, digits()),
    }
