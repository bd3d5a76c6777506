"""`tablehost serve` in real time, with tables of several kinds at once."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from host.audio.samples import RATE
from scripts.bench import satellites, speed, timing
from scripts.bench.players import sitting
from scripts.bench.serving import wake
from scripts.bench.simulated_room import simulated_room
from scripts.bench.stand_in.device import Build, stand_in
from scripts.bench.voices import synthetic
from tests.support.esphome import KEY
from tests.support.spoken_games import plain_answers, play, right_answers

pytestmark = pytest.mark.long

GAME = ("--players", "Ana,Ben,Cleo", "--seed=109", "--track=5")
WITH_KEY = {"TABLEHOST_ESPHOME_KEY": KEY}


class Speaker:
    """A stand-in ESPHome device in a room of its own."""

    def __init__(self, stack, build, echo=1.0):
        self.place, self._build = stack.enter_context(simulated_room(echo)), build
        self._power = stack.enter_context(ExitStack())
        self.device = self._power.enter_context(stand_in(self.place, build))
        self.uri = self.device.uri

    def restart(self, table):
        self._power.close()
        table.until("sound")
        self.device = self._power.enter_context(stand_in(self.place, self._build, self.device.port))


def sound_of(table):
    return [event["working"] for event in table.of("sound")]


def verdicts(table):
    return [(each["player"], each["success"]) for each in table.of("verdict")]


def test_two_esphome_devices_that_restart_and_the_local_one_each_play_a_whole_game(kitchen):
    def ten_seconds(table):
        wake(plain.place, table)
        play(plain.place, table, plain_answers, lambda: plain.restart(table))

    def four_pictures(table):
        place, answer, to_end = encrypted.place, right_answers(table), [encrypted.device]

        def end_run(line):
            if to_end and "pictures are" in line:
                time.sleep(0.5)
                to_end.pop().end_run()

        def after_a_restart(ask):
            if not table.of("sound"):
                assert (encrypted.device.runs, to_end) == (2, [])
                encrypted.restart(table)
                ask = table.until("ask")
            return answer(ask)

        wake(place, table, "Hey host, let's play Four Pictures.")
        play(place, table, after_a_restart, on_line=end_run)

    def local(table):
        time.sleep(6)
        wake(kitchen, table)
        play(kitchen, table, plain_answers)

    with ExitStack() as stack, ThreadPoolExecutor(3) as pool:
        # The second cancels its own echo, as a Voice PE does.
        plain, encrypted = Speaker(stack, Build()), Speaker(stack, Build(KEY), echo=0.0)
        kitchen.env |= WITH_KEY
        links = (f"--satellite={plain.uri}", f"--satellite={encrypted.uri}", "--local")
        served = stack.enter_context(sitting(kitchen, "serve", *links, *GAME))
        tables = [served.at(name) for name in (plain.uri, encrypted.uri, "local")]
        for game in list(map(pool.submit, (ten_seconds, four_pictures, local), tables)):
            game.result()
        served.catch_up()
    assert list(map(sound_of, tables)) == [[False, True], [False, True], []]
    assert [table.of("end")[0]["winners"] for table in tables] == [
        ["Ana"],
        ["Ben", "Cleo"],
        ["Ana"],
    ]
    assert verdicts(tables[0]) == verdicts(tables[2]) == [("Ana", True)]
    assert timing.ticks(plain.place.speaker, tables[0].of("go")[-1]["at"], time.monotonic())
    assert KEY not in served.transcript() + speed.logged(kitchen)


def test_sigterm_in_an_attempt_loses_nothing_and_a_table_that_is_lost_stops_no_other(kitchen):
    uri, wyoming = satellites.free_uri(), ExitStack()
    with ExitStack() as stack:
        speaker = Speaker(stack, Build(KEY))
        place = speaker.place
        stack.enter_context(wyoming).enter_context(satellites.satellite(kitchen, uri))
        arguments = ("serve", f"--satellite={speaker.uri}", *GAME, "--seconds=4", "--talk=brief")
        place.env |= WITH_KEY
        with sitting(place, *arguments, f"--satellite={uri}") as served:
            table = served.at(speaker.uri)
            wake(kitchen, served.at(uri))
            wake(place, table)
            wyoming.close()
            assert not served.at(uri).until("sound")["working"]
            place.play(plain_answers(table.until("ask")))
            table.until("go")
            time.sleep(1)
            served.process.terminate()
            assert served.process.wait(10) == 0
            table.catch_up()
        assert (sound_of(table), verdicts(table), speaker.device.subscriber) == ([], [], None)
        assert timing.first_sound(place.speaker, time.monotonic() - 0.1) is None

        del place.env["TABLEHOST_ESPHOME_KEY"]
        with sitting(place, *arguments) as again:
            wake(place, again)
            assert again.until("ask")["question"] == "continue"
            place.play(synthetic("Yes, please."))
            while (event := next(iter(again)))["type"] != "verdict":
                if event["type"] == "ask":
                    place.play(plain_answers(event))
    (first,), (second,) = table.of("go"), again.of("go")
    assert [first[name] for name in ("player", "theme")] == [
        second[name] for name in ("player", "theme")
    ]
    assert len(again.of("heard")) == len(again.of("ask")), again.transcript()
    assert timing.hourglass_lengths(place, again, rate=RATE) == [pytest.approx(4, abs=0.15)]
