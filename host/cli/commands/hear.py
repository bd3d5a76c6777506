"""`tablehost hear`: one JSON object for each recording or typed line."""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from host.base.errors import BadInput
from host.cli.hear_questions import quiz
from host.hearing.expectation import Expectation
from host.hearing.utterance import Utterance
from host.language.en.vocabulary import masked
from host.tables.lines import piped_lines

Heard = Iterator[tuple[str | None, Sequence[Utterance]]]


def hear(options: Namespace) -> None:
    question = quiz(options.question)
    if options.text == bool(options.files):
        raise BadInput("hear-one-source")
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

    for file in options.files:
        recording.check(Path(file))
    recogniser = loading.recogniser(options.recognizer, options.model)
    for file in options.files:
        samples = recording.load(Path(file))
        if timed:
            yield file, recording.attempt(samples, recogniser, expected).utterances
        else:
            yield file, recording.utterances(samples, recogniser, expected)
