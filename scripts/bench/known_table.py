"""Reply times from across a table, with others talking and every player's voice known."""

import itertools
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from host.audio.samples import RATE, Samples, silence
from host.base.spelling import key
from host.cli.fetching import fetch
from host.cli.optional_models import SpeakerLoader
from host.hearing import recording
from host.store.players import voices
from scripts.bench import timing
from scripts.bench.acoustics import Acoustics
from scripts.bench.party import held_out_clips
from scripts.bench.players import sitting
from scripts.bench.room import Room, room
from scripts.bench.speed import ANSWERS, PLAYERS, megabytes, spread
from scripts.bench.voices import levelled, synthetic, trimmed

_NAMES = PLAYERS[1].split(",")
_GAMES = 2  # Each with other speakers.
_TALK_BEFORE = 1.0  # Seconds of talk before an answer,
_TALK_AFTER = 1.5  # and after it.
_PATIENCE = 6.0  # Seconds after which an answer is given again.


class _Player:
    def __init__(self, clips: list[dict[str, str]], seat: int, acoustics: Acoustics | None) -> None:
        def heard(*rows: dict[str, str]) -> Samples:
            words = (levelled(trimmed(recording.load(Path(row["file"])))) for row in rows)
            sound = np.concatenate([part for word in words for part in (word, silence(0.15))])
            return acoustics.from_seat(sound, seat=seat) if acoustics else sound

        self.hello = heard(*(row for row in clips if row["group"] == "hello"))
        self.answers = {
            word: itertools.cycle([heard(row) for row in clips if row["text"] == word])
            for word in ("yes", "no")
        }


def _speakers(recordings: Path) -> Iterator[list[dict[str, str]]]:
    clips = defaultdict(list)
    for row in held_out_clips(recordings / "party"):
        if row["group"] in ("hello", "answer"):
            clips[row["speaker"]].append(row)
    return (rows for rows in clips.values() if {"yes", "no"} <= {row["text"] for row in rows})


def _keep_voices(place: Room, players: dict[str, _Player]) -> None:
    fetch((encoder := SpeakerLoader()).name)
    prints = {name: recording.voice_print(each.hello, encoder) for name, each in players.items()}
    stored = {
        key(name): voices.StoredVoice(wish="keep", print=voices.StoredPrint.of(voice))
        for name, voice in prints.items()
        if voice
    }
    file = voices.file(Path(place.env["TABLEHOST_HOME"]))
    file.change(lambda _: voices.StoredVoices(players=stored))


def _timed_reply(place: Room, answer: Samples, acoustics: Acoustics | None) -> float | None:
    sound = np.concatenate([silence(_TALK_BEFORE), answer, silence(_TALK_AFTER)])
    sound += acoustics.babble(len(sound)) if acoustics else 0
    before = time.monotonic()
    place.play(sound)
    began = timing.found(
        place.microphone, sound[: round(_TALK_BEFORE * RATE) + len(answer)], before
    )
    began += _TALK_BEFORE
    ended = began + timing.speech_ends(answer)
    while not (reply := timing.first_sound(place.speaker, began)):
        if time.monotonic() > ended + _PATIENCE:
            return None
        time.sleep(0.2)
    return reply - ended


def replies(recordings: Path, *, is_far: bool) -> dict[str, object]:
    acoustics = Acoustics(recordings) if is_far else None
    speakers, waits, missed, peak = _speakers(recordings), list[float](), 0, 0
    for number in range(1, _GAMES + 1):
        players = {name: _Player(next(speakers), at, acoustics) for at, name in enumerate(_NAMES)}
        with room() as place:
            _keep_voices(place, players)
            with sitting(place, "play", *PLAYERS, "--seconds", "2", f"--seed={number}") as game:
                while len(waits) < ANSWERS * number // _GAMES:
                    ask = game.until("ask")
                    if ask["question"] not in ("offer", "referee", "bonus", "check"):
                        place.play(
                            np.append(silence(0.3), synthetic(f"{ask['options'][0]}, please."))
                        )
                        continue
                    word = "no" if ask["question"] == "offer" and len(waits) % 6 else "yes"
                    clips = players[ask["player"] or _NAMES[0]].answers[word]
                    while (wait := _timed_reply(place, next(clips), acoustics)) is None:
                        missed += 1
                    waits.append(wait)
                peak = max(peak, megabytes(game.process.pid))
        missed += sum(ask["question"] == "check" for ask in game.of("ask"))
        missed += sum("catch" in line["text"] for line in game.of("say"))
    return {
        "end of answer to first sound (human)": spread(waits),
        "answers given again or checked": missed,
        "peak memory, MB": peak,
    }
