"""The host against its own voice: does it answer itself, and can it be interrupted?"""

import itertools
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import numpy as np

from host.audio import sounds
from host.audio.samples import RATE, Samples, silence
from host.audio.sounds import Sound
from host.dialogue.question import Question
from host.games import registry
from host.games.ten_seconds import deck
from host.games.ten_seconds.rules.cards import Challenge
from host.hearing.ear import Ear
from host.hearing.recognisers.recogniser import Recogniser
from host.hearing.utterance import Attempt, Utterance
from host.language.interpreter import AnswerSet, Interpreter
from host.language.script import Script
from scripts.bench.acoustics import Acoustics
from scripts.bench.voices import human, synthetic, trimmed

DELAYS = (0.02, 0.1, 0.2, 0.3)
_BLOCK = RATE // 50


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


def self_answers(recordings: Path, recogniser: Recogniser, count: int = 200) -> dict[str, object]:
    room, lines = Acoustics(recordings), own_lines(count)

    def answers(part: list[Samples], echo: Callable[[Samples], Samples]) -> int:
        played = np.concatenate([each for line in part for each in (line, silence(1.2))])
        return len(list(taken(recogniser, echo(played) + room.hiss(len(played)), played)))

    usual = sum(answers(lines[n::4], lambda p, d=d: room.echo(p, d)) for n, d in enumerate(DELAYS))  # type: ignore[misc]
    few = lines[: count // 4]
    return {
        f"own lines taken, of {len(lines)}, echo 20-300 ms": usual,
        f"of {len(few)}, delay jumping": answers(few, lambda played: _jumping(room, played)),
        f"of {len(few)}, delay slipping": answers(few, lambda played: _slipping(room, played)),
        f"of {len(few)}, speaker distorting": answers(
            few, lambda p: room.echo(np.tanh(8 * p), 0.1)
        ),
        f"of {len(few)}, echo 900 ms (cancelling fails)": answers(few, lambda p: room.echo(p, 0.9)),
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


def interruptions(recordings: Path, recogniser: Recogniser) -> dict[str, object]:
    room, clips = Acoustics(recordings), human(recordings, "word", "yes", "no")
    room.chance.shuffle(clips)
    lines, right, wrong, waits = itertools.cycle(own_lines()), 0, 0, []
    for number, delay in enumerate(DELAYS):
        played = np.concatenate([np.append(next(lines), silence(0.2)) for _ in range(70)])[
            : 108 * RATE
        ]
        heard, said = room.echo(played, delay) + room.hiss(len(played)), []
        for at, (word, clip) in zip(
            range(6 * RATE, len(played) - 2 * RATE, 4 * RATE), clips[number::4], strict=False
        ):
            answer = room.from_seat(clip := trimmed(clip))
            heard[at : at + len(answer)] += answer
            said.append(
                (at / RATE, (at + len(clip)) / RATE - 0.06, "accept" if word == "yes" else "pass")
            )
        acts = list(taken(recogniser, heard, played))
        for start, end, meaning in said:
            first = next(((at, act) for at, act in acts if start < at < start + 3), None)
            right += bool(first and first[1] == meaning)
            wrong += bool(first and first[1] != meaning)
            waits.append(first[0] - end if first else np.inf)
    return {
        f"answers over the host understood, of {len(waits)} (human)": right,
        "misunderstood": wrong,
    }
