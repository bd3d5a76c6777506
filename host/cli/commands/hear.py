"""`tablehost hear`: one JSON object for each recording or typed line."""

import json
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from host.base.errors import BadInput, Trouble
from host.cli.fetching import fetch
from host.cli.hear_questions import quiz
from host.cli.optional_models import SpeakerLoader
from host.hearing.expectation import Expectation
from host.hearing.speakers.prints import Speakers, VoicePrint
from host.hearing.utterance import Utterance
from host.language.en.vocabulary import masked
from host.language.wording import worded
from host.tables import aloud
from host.tables.lines import piped_lines

Heard = Iterator[tuple[str | None, Sequence[Utterance]]]


def hear(options: Namespace) -> None:
    question = quiz(options.question)
    if options.text == bool(options.files):
        raise BadInput("hear-one-source")
    if options.text and (options.voices or options.asking):
        raise BadInput("hear-voices-need-recordings")
    typed: Heard = ((None, [Utterance.of_text(line)]) for line in piped_lines())
    for file, utterances in (
        typed if options.text else _recorded(options, question.expectation, question.timed)
    ):
        result = question.result(utterances)
        transcript = masked(" ".join(map(question.transcript, utterances)))
        record = {"file": file, "transcript": transcript, **result._asdict()}
        print(json.dumps(record), flush=True)


def _recorded(options: Namespace, expected: Expectation, timed: bool) -> Heard:
    from host.cli import loading
    from host.hearing import recording

    voices, encoder = _voice_files(options.voices), SpeakerLoader()
    if options.asking is not None and options.asking not in voices:
        raise BadInput("hear-asking-unknown", name=options.asking)
    for path in (*map(Path, options.files), *(p for paths in voices.values() for p in paths)):
        recording.check(path)
    if voices:
        asked = frozenset(filter(None, [options.asking]))
        expected = replace(expected, speakers=Speakers(_prints(voices, encoder), asked))
    recogniser = loading.recogniser(options.recognizer, options.model)
    source = encoder if voices else lambda: None
    for file in options.files:
        samples = recording.load(Path(file))
        if timed:
            yield file, recording.attempt(samples, recogniser, expected, source).utterances
        else:
            yield file, recording.utterances(samples, recogniser, expected, source)


def _voice_files(given: Sequence[str]) -> dict[str, list[Path]]:
    files: dict[str, list[Path]] = {}
    for each in given:
        name, _, file = each.partition("=")
        if not (name.strip() and file):
            raise BadInput("hear-player-form", given=each)
        files.setdefault(name.strip(), []).append(Path(file).expanduser())
    return files


def _prints(voices: Mapping[str, Sequence[Path]], encoder: SpeakerLoader) -> dict[str, VoicePrint]:
    from host.hearing import recording

    folder, prints = fetch(encoder.name), dict[str, VoicePrint]()
    if not encoder.is_ready():
        raise Trouble("model-cannot-load", folder=folder)
    for name, paths in voices.items():
        for path in paths:
            if (voice := recording.voice_print(recording.load(path), encoder)) is None:
                raise BadInput("hear-player-silent", path=path, name=name)
            prints[name] = prints[name].plus(voice) if name in prints else voice
        if not prints[name].is_usable:
            aloud.tell(worded("hear-player-too-short", name=name), spoken="")
    return prints
