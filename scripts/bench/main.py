"""Run the benchmarks, and print their figures."""

import argparse
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from host.cli import loading
from scripts.bench import (
    browser,
    chatter,
    counting,
    decks,
    echo,
    esphome,
    first_start,
    freezes,
    known_table,
    lists,
    memory,
    party,
    rivals,
    satellites,
    speed,
    talk_share,
    trivia,
    understanding,
    usual,
)

Figures = dict[str, object]


def trials(tool: Path, recordings: Path, seed: int, model: str) -> Figures:
    return party.scored(tool, model, f"--recordings={recordings}", f"--seed={seed}")


def main() -> None:
    ear = cache(lambda: loading.recogniser("whisper", "small"))
    sections: dict[str, Callable[[], Figures]] = {
        "first-start": lambda: first_start.first_start(folder),
        "replies": lambda: speed.replies(folder),
        "known-near": lambda: known_table.replies(folder, is_far=False),
        "known-far": lambda: known_table.replies(folder, is_far=True),
        "attempts": lambda: speed.attempts(folder),
        "stopping": lambda: speed.stopping(folder),
        "freezes": lambda: freezes.replies(folder),
        "waiting": speed.waiting,
        "one-core": lambda: speed.one_core(folder),
        "usual": lambda: (
            usual.beside(folder, ear(), options.usual)
            if options.usual
            else {"skipped": "no --usual"}
        ),
        "memory": memory.ten_games,
        "memory-in-talk": lambda: memory.in_talk(folder),
        "echo": lambda: echo.self_answers(folder, ear()) | echo.ticks_as_claps(folder, ear()),
        "interruptions": lambda: echo.interruptions(folder, ear()),
        "two-clocks": lambda: echo.two_clocks(folder, ear(), options.seed),
        "poor-network": lambda: echo.poor_network(folder, options.seed),
        "chatter": lambda: chatter.wakes(folder, ear()),
        "calls": lambda: chatter.calls(folder, ear()),
        "counts": lambda: counting.counts(folder, ear()),
        "claps": lambda: counting.claps(folder, ear()),
        "phrases": lambda: counting.phrases(folder, ear()),
        "lists": lambda: lists.coverage(folder) | lists.outsiders(),
        "pictures": lambda: trivia.pictures(ear(), "We say {}."),
        "bare-pictures": lambda: trivia.pictures(ear(), "{}.", every=5),
        "arguments": lambda: trivia.arguments(ear()),
        "talk": lambda: understanding.typed(options.talk),
        "talk-spoken": lambda: understanding.spoken(options.talk, ear()),
        "rivals": rivals.levels,
        "turns": trivia.turns,
        "talk-share": talk_share.shares,
        "trivia-replies": lambda: speed.trivia_replies(folder),
        "screen": browser.moves,
        "decks": decks.loading,
        "satellite": lambda: satellites.replies(folder),
        "three-tables": lambda: satellites.three_tables(folder),
        "esphome": lambda: esphome.replies(folder),
        "esphome-stopping": lambda: esphome.stopping(folder),
        "six-tables": lambda: esphome.tables(folder, options.tables),
        "stalls": lambda: satellites.stalls(folder),
        "idle": lambda: satellites.idle(folder),
        "soak": lambda: satellites.soak(folder),
        "trials": lambda: trials(tool, folder, options.seed, "small"),
        "party": lambda: party.trials(party_tool, folder, options.seed),
        "party-echoing": lambda: party.trials(party_tool, folder, options.seed, "--echoing"),
        "trials-tiny": lambda: trials(tool, folder, options.seed, "tiny"),
    }
    parser = argparse.ArgumentParser(prog="scripts/benchmark")
    parser.add_argument("recordings", type=Path, help="the folder of human recordings")
    parser.add_argument("only", nargs="*", metavar="SECTION", help=", ".join(sections))
    parser.add_argument("--usual", type=Path, help="Whisper small.en, converted for faster-whisper")
    parser.add_argument("--trials", type=Path, help="the program that builds and scores the trials")
    parser.add_argument("--talk", type=Path, default=understanding.LINES, help="lines to score")
    parser.add_argument("--seed", type=int, default=2, help="for the trials")
    parser.add_argument("--tables", type=int, default=6, help="for six-tables")
    options = parser.parse_args()
    folder: Path = options.recordings.resolve()
    tool: Path = options.trials or folder.parent / "tools/trials.py"
    party_tool = tool.with_name("party.py")
    if not (folder / "clips.csv").is_file():
        parser.error(f"{folder} has no clips.csv")
    if unknown := set(options.only) - set(sections):
        parser.error(f"there is no section {unknown.pop()}")
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLEHOST_HOME"] = home
        for name in options.only or sections:
            print(name, flush=True)
            for label, figure in sections[name]().items():
                print(f"  {label}: {figure}", flush=True)


if __name__ == "__main__":
    main()
