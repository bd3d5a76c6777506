"""The real program in the virtual room, timed at the speaker."""

import itertools
import os
import random
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from host.audio.samples import RATE, Samples
from host.audio.sounds import Sound, made
from host.language.en.numbers import UNITS
from scripts.bench import timing
from scripts.bench.players import Event, Sitting, sitting
from scripts.bench.room import Place, room
from scripts.bench.voices import human, mixed, synthetic, trimmed

ANSWERS = 40
PLAYERS = ("--players", "Ana,Ben,Cleo,Dmitri,Eve,Farouk", "--track", "60")


def answer_clips(recordings: Path) -> dict[str, list[Samples]]:
    found = {w: [trimmed(clip) for _, clip in human(recordings, "word", w)] for w in ("yes", "no")}
    return {word: random.Random(1).sample(clips, len(clips)) for word, clips in found.items()}


def spread(seconds: list[float]) -> str:
    median, high = np.percentile(seconds, [50, 95]) * 1000
    return f"median {median:.0f} ms, 95th percentile {high:.0f} ms, of {len(seconds)}"


def reply_figures(waits: list[float], missed: int) -> dict[str, object]:
    return {"end of answer to first sound (human)": spread(waits), "answers not taken": missed}


def hourglass_figure(lengths: list[float], seconds: float) -> dict[str, object]:
    worst = max(abs(each - seconds) for each in lengths)
    return {f"worst error of {len(lengths)} hourglasses, ms": round(1000 * worst)}


def megabytes(pid: int, kind: str = "VmHWM") -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return round(int(status.partition(f"{kind}:")[2].split()[0]) * 1024 / 1e6)


def logged(place: Place) -> str:
    """The host's log so far."""
    log = Path(place.env["TABLEHOST_HOME"], "tablehost.log")
    return log.read_text() if log.exists() else ""


def dropouts(place: Place) -> int:
    """How often the sound device reported any."""
    return logged(place).count("Sound dropout")


def cpu_seconds(game: Sitting) -> float:
    fields = Path(f"/proc/{game.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def quiet_room() -> Samples:
    return np.random.default_rng(1).normal(0, 0.002, 20 * RATE).astype(np.float32)


def busy(place: Place, game: Sitting, sound: Samples) -> float:
    """The percentage of a core that the host takes while this plays."""
    cpu, began = cpu_seconds(game), time.monotonic()
    place.play(sound)
    return round(100 * (cpu_seconds(game) - cpu) / (time.monotonic() - began), 1)


def _spoken(place: Place, clip: Samples) -> float:
    """Play it, and return when its speech ended."""
    before = time.monotonic()
    place.play(clip)
    time.sleep(0.1)
    return timing.found(place.microphone, clip, before) + timing.speech_ends(clip)


def timed_reply(place: Place, clip: Samples) -> float | None:
    """From the end of this answer to the next sound. None if there is none."""
    time.sleep(0.3)
    began, ended = time.monotonic(), _spoken(place, clip)
    while not (reply := timing.first_sound(place.speaker, began)) and time.monotonic() < ended + 6:
        time.sleep(0.2)
    return reply and reply - ended


def answered(
    place: Place, game: Sitting, recordings: Path, answers: int, attempt: Samples | None = None
) -> tuple[list[float], int]:
    """Play Ten Seconds. Returns the wait for each reply, and how many answers were not taken."""
    clips = {word: itertools.cycle(each) for word, each in answer_clips(recordings).items()}
    waits: list[float] = []
    missed = 0
    for event in game:
        if event["type"] == "go" and attempt is not None:
            place.play(attempt)
        if event["type"] != "ask":
            continue
        if event["question"] not in ("offer", "referee", "bonus"):
            time.sleep(0.3)
            place.play(synthetic(f"{event['options'][0]}, please."))
            continue
        word = "no" if event["question"] == "offer" and len(waits) % 6 else "yes"
        while (wait := timed_reply(place, next(clips[word]))) is None:
            missed += 1
        waits.append(wait)
        if len(waits) == answers:
            break
    return waits, missed + sum(line["text"].startswith("Sorry") for line in game.of("say"))


def replies(
    recordings: Path, launcher: tuple[str, ...] = (), answers: int = ANSWERS
) -> dict[str, object]:
    arguments = ("play", *PLAYERS, "--seconds", "2", "--seed", "1")
    with room() as place, sitting(place, *arguments, launcher=launcher) as game:
        waits, missed = answered(place, game, recordings, answers)
        greeting = timing.first_sound(place.speaker, game.started) or np.inf
        lengths = timing.hourglass_lengths(place, game)
        return {
            "warm start to the greeting, s": round(greeting - game.started, 2),
            **reply_figures(waits, missed),
            **hourglass_figure(lengths, 2),
            "dropouts": dropouts(place),
            "peak memory, MB": megabytes(game.process.pid),
        }


@cache
def _digits(recordings: Path, digit: str) -> Iterator[Samples]:
    return itertools.cycle(clip for _, clip in human(recordings, "word", UNITS[int(digit)]))


def trivia_answered(place: Place, ask: Event, recordings: Path) -> tuple[float, int]:
    """The wait for the reply, and the tries. Numbers are human, and other answers synthetic."""
    wait, tries = None, 0
    while wait is None:
        if ask["question"] in ("group", "ready"):
            lead = "We say " if ask["question"] == "group" else "We're "
            clip = synthetic(f"{lead}{ask['options'][0]}.", pace=random.uniform(0.9, 1.1))
        else:
            clip = next(
                _digits(recordings, ask["options"][0] if ask["question"] == "wager" else "2")
            )
        wait, tries = timed_reply(place, trimmed(clip)), tries + 1
    return wait, tries


def trivia_replies(recordings: Path) -> dict[str, object]:
    with room() as place, sitting(place, "play", "four-pictures", *PLAYERS, "--seed", "1") as game:
        asks = (game.until("ask") for _ in range(ANSWERS // 2))
        waits, tries = zip(*(trivia_answered(place, ask, recordings) for ask in asks), strict=True)
        return {
            "end of answer to first sound": spread(list(waits)),
            "answers not taken": sum(tries) - len(tries),
            "peak memory, MB": megabytes(game.process.pid),
        }


def one_core(recordings: Path) -> dict[str, object]:
    return replies(recordings, ("taskset", "-c", str(min(os.sched_getaffinity(0)))), ANSWERS // 2)


def attempts(recordings: Path) -> dict[str, object]:
    """Seven terms, the last of them at times across the horn, and then the same card again."""
    terms = [trimmed(clip) for clip in dict(human(recordings, "countries")).values()]
    ticks: list[float] = []
    verdicts = []
    with room() as place, sitting(place, "play", "--players", "Ana,Ben", "--seed", "119") as game:
        game.until("ask")
        place.play(synthetic("I'll take it."))
        for run in range(4):
            words = random.Random(run).sample(terms, 7)
            starts = [0.3 + 1.3 * n for n in range(6)] + [9.6 if run % 2 else 8.2]
            sound = mixed(list(zip(starts, words, strict=True)))
            go = game.until("go")["at"]
            began = _spoken(place, sound) - timing.speech_ends(sound)
            ends = [began + at + timing.speech_ends(w) for at, w in zip(starts, words, strict=True)]
            said = game.until("say")["at"]
            question = game.until("ask")["question"]
            heard = timing.ticks(place.speaker, go, said)
            ticks += [
                min((t for t in heard if t > end - 0.2), default=np.inf) - end for end in ends[:6]
            ]
            horn = timing.found(place.speaker, made(Sound.HORN, RATE), go + 9)
            verdicts.append(
                (timing.first_sound(place.speaker, said) or np.inf) - max(horn, ends[-1])
            )
            if question != "referee":
                place.play(synthetic("Undo that."))
                game.until("ask")
            place.play(synthetic("Try again."))
        peak, dropped = megabytes(game.process.pid), dropouts(place)
    return {
        "end of term to its tick (human)": spread(ticks),
        "those over a second, ms": [round(wait * 1000) for wait in ticks if 1 < wait < np.inf],
        "no tick at all": ticks.count(np.inf),
        "horn, or a word past it, to the verdict, ms": [round(wait * 1000) for wait in verdicts],
        "dropouts": dropped,
        "peak memory, MB": peak,
    }


def waiting() -> dict[str, object]:
    with room() as place, sitting(place, "play", *PLAYERS, "--seed", "119") as game:
        game.until("ask")
        place.play(synthetic("Pause."))
        game.until("ask")
        time.sleep(2)
        return {"waiting in a quiet room, % of a core": busy(place, game, quiet_room())}


def stopping(recordings: Path) -> dict[str, object]:
    with room() as place, sitting(place, "play", *PLAYERS, "--seed", "119") as game:
        return interrupted(place, game, recordings)


def interrupted(place: Place, game: Sitting, recordings: Path) -> dict[str, object]:
    waits: list[float] = []
    game.until("ask")
    for clip in answer_clips(recordings)["no"][:20]:
        place.play(synthetic("Explain the rules."))
        game.until("say")
        time.sleep(2)
        ended = _spoken(place, clip)
        said = game.until("say")
        if stopped := "Ben" in said["text"]:
            waits.append(timing.last_sound(place.speaker, said["at"]) - ended)
        game.until("ask")
        if stopped:
            place.play(synthetic("Undo that."))
            game.until("ask")
    return {
        "answers over the host understood, of 20 (human)": len(waits),
        "end of the answer to the host's stopping": spread(waits),
        "those over 400 ms": [round(wait * 1000) for wait in waits if wait > 0.4],
    }
