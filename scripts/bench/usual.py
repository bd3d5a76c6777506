"""The usual pipeline, to compare with: half a second of silence, faster-whisper, then Piper."""

import time
from pathlib import Path

import numpy as np

from host.audio.samples import silence
from host.cli import loading
from host.cli.hear_questions import quiz
from host.hearing import recording
from host.hearing.recognisers.recogniser import Recogniser
from host.hearing.utterance import Utterance
from scripts.bench.acoustics import Acoustics
from scripts.bench.speed import answer_clips, replies, spread

_ENDPOINT = 0.5


def beside(recordings: Path, recogniser: Recogniser, model: Path) -> dict[str, object]:
    """Ours is timed at the speaker. Theirs is spared the sound device."""
    from faster_whisper import WhisperModel

    stock, voice = (
        WhisperModel(str(model), compute_type="int8", cpu_threads=2),
        loading.voice("ljspeech"),
    )
    room, question = Acoustics(recordings), quiz("yes-no")
    waits, right = [], {"ours": 0, "usual": 0}
    for word, clips in answer_clips(recordings).items():
        for number, clip in enumerate(clips[:20]):
            sound = np.concatenate(
                [silence(0.4), room.from_seat(clip) if number % 2 else clip, silence(_ENDPOINT)]
            )
            sound += room.babble(len(sound)) if number % 2 else room.hiss(len(sound))
            began = time.monotonic()
            text = " ".join(segment.text for segment in stock.transcribe(sound)[0])
            voice.render("Passed to Ben.", 1.0)
            waits.append(_ENDPOINT + time.monotonic() - began)
            right["usual"] += list(question.result([Utterance.of_text(text)]).answers) == [word]
            heard = recording.utterances(sound, recogniser, question.expectation)
            right["ours"] += list(question.result(heard).answers) == [word]
    return {
        f"right, of {len(waits)}, half of them across the table (human)": right,
        "usual: end of answer to first sound": spread(waits),
    } | replies(recordings)
