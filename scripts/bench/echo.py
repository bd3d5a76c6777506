"""The host against its own voice: does it answer itself, and can it be interrupted?"""

import itertools
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np

from host.audio import sounds
from host.audio.playlist import Clip, Playlist
from host.audio.samples import RATE, Samples, resampled, silence
from host.audio.sounds import Sound
from host.dialogue.question import Question
from host.games import registry
from host.games.ten_seconds import deck
from host.games.ten_seconds.rules.cards import Challenge
from host.hearing.ear import Ear
from host.hearing.expectation import Expectation
from host.hearing.recognisers.recogniser import Recogniser
from host.hearing.utterance import Attempt, Hypothesis, Utterance, Word
from host.language.interpreter import AnswerSet, Interpreter
from host.language.script import Script
from scripts.bench.acoustics import Acoustics
from scripts.bench.simulated_link import Conditions, SimulatedLink, Stall
from scripts.bench.voices import human, synthetic, trimmed

DELAYS = (0.02, 0.1, 0.2, 0.3)
_BLOCK = RATE // 50
_SKEWS = (50, -50, 100, -100, 200, -200)
"""Parts per million by which the speaker's clock is the slower."""
_HELD_OUT_ROOMS = ("rooms/room3-*", "party/room/*")
"""The drift tracker and the searches were tuned in the other two rooms."""
_STALLS = {
    "no stall": None,
    "stalls of 0.1 to 0.4 s": (0.1, 0.4, True),
    "stalls of 0.4 to 2.9 s": (0.4, 2.9, True),
    "stalls of 0.1 to 1.2 s towards the speaker only": (0.1, 1.2, False),
}
"""The shortest and the longest, in seconds, and whether they hold up both ways."""


class _Slots(dict[str, str]):
    def __missing__(self, slot: str) -> str:
        return {"player": "Ben", "colour": "green", "choices": "yes or no"}.get(slot, "four")


@cache
def own_lines(count: int = 200) -> list[Samples]:
    """The host's lines and cards, with the ones that hold an answer many times over."""
    script = Script(registry.games()["ten-seconds"].prompts)
    lines = [script.wording(name).format_map(_Slots()) for name in script.names]
    cards = [card.text for card in deck.bundled().cards if isinstance(card, Challenge)]
    risky = ["Accept or pass?", "Ben, does that count?", "Say yes or no.", "Say undo."] * 8
    texts = [line for line in (*risky, *lines, *cards) if 0 < len(line) < 100][:count]
    order = np.random.default_rng(0).permutation(len(texts))
    return [trimmed(synthetic(texts[at], "ljspeech")) for at in order]


def interpreter() -> Interpreter:
    question = Question("offer", answers=AnswerSet(("offer",)))
    book = registry.games().phrasebook
    return question.interpreter(book, {"red": "Ana", "green": "Ben"}, book.commands())


def taken(recogniser: Recogniser, heard: Samples, played: Samples) -> Iterator[tuple[float, str]]:
    """When the host would act, and on what."""
    ear, offer = Ear(recogniser), interpreter()
    ear.expect(offer.expectation)
    for at in range(0, len(heard), _BLOCK):
        for utterance in ear.hear(heard[at : at + _BLOCK], played[at : at + _BLOCK]):
            if not (isinstance(utterance, Utterance) and offer.is_ready(utterance)):
                continue
            if meaning := offer.read(utterance).meaning:
                yield at / RATE, meaning.name


def _jumping(room: Acoustics, played: Samples) -> Samples:
    """The delay changes every 15 s, as it does when a sound card drops a buffer."""
    echo, step = room.echo(played, 0.02), 15 * RATE
    parts = (
        np.roll(echo, room.chance.randrange(RATE // 4))[at : at + step]
        for at in range(0, len(echo), step)
    )
    return np.concatenate(list(parts))


def _slipping(room: Acoustics, played: Samples) -> Samples:
    """The delay moves by two samples every 3 s, as it does between two clocks."""
    echo = room.echo(played, 0.1)
    kept = echo[np.arange(len(echo)) % (3 * RATE) >= 2]
    return np.pad(kept, (0, len(echo) - len(kept)))


def _own_answers(
    room: Acoustics,
    recogniser: Recogniser,
    lines: list[Samples],
    echo: Callable[[Samples], Samples],
) -> int:
    played = np.concatenate([each for line in lines for each in (line, silence(1.2))])
    return len(list(taken(recogniser, echo(played) + room.hiss(len(played)), played)))


def self_answers(recordings: Path, recogniser: Recogniser, count: int = 200) -> dict[str, object]:
    room, lines = Acoustics(recordings), own_lines(count)
    answers = partial(_own_answers, room, recogniser)
    usual = sum(answers(lines[n::4], partial(room.echo, delay=d)) for n, d in enumerate(DELAYS))
    few = lines[: count // 4]
    return {
        f"own lines taken, of {len(lines)}, echo 20-300 ms": usual,
        f"of {len(few)}, delay jumping": answers(few, lambda played: _jumping(room, played)),
        f"of {len(few)}, delay slipping": answers(few, lambda played: _slipping(room, played)),
        f"of {len(few)}, speaker distorting": answers(
            few, lambda p: room.echo(np.tanh(8 * p), 0.1)
        ),
        f"of {len(few)}, echo 900 ms": answers(few, lambda p: room.echo(p, 0.9)),
    }


def ticks_as_claps(recordings: Path, recogniser: Recogniser) -> dict[str, object]:
    room, tick, claps = Acoustics(recordings), sounds.made(Sound.TICK, RATE), 0
    for delay in DELAYS * 2:
        talk, glass = (
            np.concatenate(own_lines()[:2]),
            np.append(sounds.hourglass(10, RATE), silence(1)),
        )
        for at in range(RATE // 2, 10 * RATE, RATE // 2):
            glass[at : at + len(tick)] += tick
        played = np.append(talk, glass)
        heard, ear = room.echo(played, delay) + room.hiss(len(played)), Ear(recogniser)
        list(ear.hear(heard[: len(talk)], talk))
        ear.begin_attempt(None, 10)
        attempts = [a for a in ear.hear(heard[len(talk) :], glass) if isinstance(a, Attempt)]
        claps += attempts[-1].knocks or 0
    return {"ticks taken for claps, of 152": claps}


def _drifting(room: Acoustics, played: Samples, delay: float, ppm: float) -> Samples:
    stretched = resampled(played, RATE, RATE * (1 + ppm / 1e6))
    return room.echo(np.append(stretched, silence(1))[: len(played)], delay)


def _interrupt(
    recordings: Path, recogniser: Recogniser, room: Acoustics, ppm: float
) -> tuple[int, int, int]:
    """The answers that were given over the host, understood and misunderstood."""
    clips = human(recordings, "word", "yes", "no")
    room.chance.shuffle(clips)
    lines, given, right, wrong = itertools.cycle(own_lines()), 0, 0, 0
    for number, delay in enumerate(DELAYS):
        played = np.concatenate([np.append(next(lines), silence(0.2)) for _ in range(70)])[
            : 108 * RATE
        ]
        heard, said = _drifting(room, played, delay, ppm) + room.hiss(len(played)), []
        for at, (word, clip) in zip(
            range(6 * RATE, len(played) - 2 * RATE, 4 * RATE), clips[number::4], strict=False
        ):
            answer = room.from_seat(trimmed(clip))
            heard[at : at + len(answer)] += answer
            said.append((at / RATE, "accept" if word == "yes" else "pass"))
        acts = list(taken(recogniser, heard, played))
        for start, meaning in said:
            first = next(((at, act) for at, act in acts if start < at < start + 3), None)
            right += bool(first and first[1] == meaning)
            wrong += bool(first and first[1] != meaning)
        given += len(said)
    return given, right, wrong


def interruptions(recordings: Path, recogniser: Recogniser) -> dict[str, object]:
    given, right, wrong = _interrupt(recordings, recogniser, Acoustics(recordings), 0)
    return {f"answers over the host understood, of {given} (human)": right, "misunderstood": wrong}


def two_clocks(recordings: Path, recogniser: Recogniser, seed: int) -> dict[str, object]:
    """Each skew has its own draw of answers and seats, and each run begins with nothing known."""
    figures: dict[str, object] = {}
    room, lines = Acoustics(recordings, seed, _HELD_OUT_ROOMS), own_lines()[:48]
    for ppm in _SKEWS:
        given, right, wrong = _interrupt(recordings, recogniser, room, ppm)
        own = sum(
            _own_answers(room, recogniser, lines[n::4], partial(_drifting, room, delay=d, ppm=ppm))
            for n, d in enumerate(DELAYS)
        )
        figures[f"{ppm:+} ppm: understood, misunderstood, of {given} (human)"] = (right, wrong)
        figures[f"{ppm:+} ppm: own lines taken, of {len(lines)}"] = own
    return figures


class _AnySpeech:
    """Makes a word of whatever it is given, so that no scrap of sound goes uncounted."""

    def recognise(self, samples: Samples, expected: Expectation) -> tuple[Hypothesis, ...]:
        return (Hypothesis((Word("word"),), 1.0, 0.0),)


def _scraps(room: Acoustics, conditions: Conditions, seconds: int) -> int:
    """Utterances heard through a satellite, in a room in which only the host speaks."""
    playlist, ear, starts = Playlist(RATE), Ear(_AnySpeech()), set[float]()
    playlist.add(Clip(silence(3)))
    for line in room.chance.choices(own_lines(), k=seconds):
        playlist.add(Clip(line, gap=room.chance.choice((0.2, 0.3, 1.2, 2.5)), sentence="line"))
    response, line = room.response(), own_lines()[0]
    response = response * line.std() / np.convolve(line, response)[: len(line)].std()

    def hear(heard: Samples, played: Samples) -> None:
        starts.update(each.start for each in ear.hear(heard, played) if isinstance(each, Utterance))

    link = SimulatedLink(conditions, response, room.hiss(seconds * RATE))
    link.run(playlist, hear, ear.forget_echo)
    return len(starts)


def poor_network(recordings: Path, seed: int, runs: int = 8) -> dict[str, object]:
    """Runs of 50 s, with a stall in every ten, and a speaker that is up to 200 ppm off."""
    room, figures = Acoustics(recordings, seed, _HELD_OUT_ROOMS), dict[str, object]()
    chance = room.chance
    for name, kind in _STALLS.items():
        scraps = 0
        for _ in range(runs):
            stalls = [
                Stall(start + chance.uniform(0, 5), chance.uniform(*kind[:2]), kind[2])
                for start in range(7, 40, 10)
                if kind
            ]
            conditions = Conditions(stalls, chance.choice((0, *_SKEWS)), chance.randrange(1000))
            scraps += _scraps(room, conditions, 50)
        figures[f"own sound taken for speech in {runs} runs, {name}"] = scraps
    return figures
