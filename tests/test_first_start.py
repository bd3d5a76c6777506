"""A game begins with the small recogniser, and the larger one comes behind it."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from host import runtime
from host.cli import parts, upgrade
from host.hearing.steady import Steady
from host.speech import Attempt, Expectation, Guess, Utterance, Word
from host.store import learnt, models
from host.talk.table import Acuity, Fittings
from tests.rigging import ANIMALS, SEVEN_ANIMALS, Typed, game_of, greeted, hosting, rigged

SOON = "I'll hear better in a few minutes"


def ear(name):
    return SimpleNamespace(recognise=lambda *_: name)


@pytest.mark.parametrize(
    ("on_disk", "model", "first", "behind"),
    [
        ([], None, "whisper-tiny", "whisper-small"),
        (["tiny"], "base", "whisper-tiny", "whisper-base"),
        ([], "tiny", "whisper-tiny", None),
        (["base"], None, "whisper-base", None),
        (["small", "tiny"], None, "whisper-small", None),
    ],
)
def test_only_the_small_recogniser_is_waited_for(
    tmp_path, monkeypatch, on_disk, model, first, behind
):
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path))
    for size in on_disk:
        models.folder_of(f"whisper-{size}").mkdir()
    fetched = []
    monkeypatch.setattr(parts, "cores", lambda: 2)
    monkeypatch.setattr(parts, "_whisper", ear)
    monkeypatch.setattr(upgrade, "fetch_behind", fetched.append)
    monkeypatch.setattr(upgrade.Upgrade, "start", upgrade.Upgrade.work)
    hearing = parts.hearing("whisper", model)
    assert hearing.between_turns(str) is (Acuity.IMPROVING if behind else Acuity.FULL)
    hearing.start_upgrade()
    assert hearing.recogniser.recognise(None, Expectation()) == first
    assert (hearing.between_turns(str), fetched) == (Acuity.FULL, [behind] if behind else [])
    assert hearing.recogniser.recognise(None, Expectation()) == (behind or first)


def test_what_is_waited_for_is_at_most_300_megabytes():
    assert sum(models.catalogue()[n].megabytes for n in ("whisper-tiny", "piper-ljspeech")) <= 300


def test_a_fetch_that_fails_is_told_once_and_tried_until_it_comes(monkeypatch, capsys):
    seen, failures = [], [models.NotFetched("It cannot be downloaded.")] * 2

    def fetch():
        if failures:
            raise failures.pop()

    better = upgrade.Upgrade(Steady([lambda: ear("small")]), fetch, lambda: ear("large"))
    monkeypatch.setattr(time, "sleep", lambda _: seen.append(better.between_turns(str)))
    better.work()
    assert (seen, better.between_turns(str)) == ([Acuity.REDUCED] * 2, Acuity.FULL)
    assert capsys.readouterr().err.count("cannot be downloaded") == 1


def test_where_loading_would_stop_the_sound_it_waits_for_the_host_to_fall_silent(monkeypatch):
    monkeypatch.setattr(runtime, "LOADING_STOPS_SOUND", True)
    said_by_then = []

    def load():
        said_by_then.append(table.all("say")[-1]["text"])
        return ear("large")

    better = upgrade.Upgrade(steady := Steady([lambda: ear("small")]), str, load)
    fittings = Fittings(acuity=better.between_turns)
    table = Typed(hosting(game_of(), rigged([], [2, 3]), fittings=fittings))
    better.work()
    table.say("accept", "")
    assert said_by_then == ["One moment, while I change to my better hearing."]
    assert steady.recognise(None, Expectation()) == "large"


def table_with(acuity, cards=()):
    fittings = Fittings(acuity=lambda _: acuity[0])
    return Typed(hosting(game_of(), rigged(cards, [2, 3, 2], ANIMALS), fittings=fittings))


def heard(text):
    guess = Guess(tuple(map(Word, text.split())))
    return Attempt((Utterance((guess,)),) if text else (), knocks=0, over=True)


def test_it_says_once_that_it_will_hear_better_and_once_that_it_will_not():
    acuity = [Acuity.IMPROVING]
    table = greeted(Fittings(acuity=lambda _: acuity[0]), players=("Ana", "Ben"), track=200)
    assert SOON in table.reply
    for answers in range(40):
        acuity[0] = Acuity.IMPROVING if answers < 20 else Acuity.REDUCED
        table.say(*table.options[:1] or [""])
    told = " ".join(line["text"] for line in table.all("say"))
    assert (told.count(SOON), told.count("couldn't download my better hearing")) == (1, 1)


def test_the_small_recogniser_fails_no_one_who_spoke_until_the_turn_after_it_is_replaced():
    table = table_with(acuity := [Acuity.IMPROVING]).say("accept")
    acuity[0] = Acuity.FULL
    assert table.say(heard("June, August")).asked == ("Cleo", "referee")
    assert table.say("no", "accept", heard("June, August")).verdicts[1] == ("Ben", False)


def test_with_the_small_recogniser_a_win_and_a_silence_need_no_referee():
    table = table_with([Acuity.IMPROVING]).say("accept", heard("June, May, April, March"))
    assert table.say("accept", heard("")).verdicts == [("Ana", True), ("Ben", False)]


def test_the_small_recognisers_spellings_are_not_learnt():
    table = table_with([Acuity.IMPROVING], ["themes-1"])
    table.say("accept", heard(f"{SEVEN_ANIMALS}, zorblat"), "yes")
    assert (table.verdicts, learnt.terms()) == ([("Ana", True)], {})


class Endless(BaseHTTPRequestHandler):
    """Sends a megabyte of what is asked for, and then holds the line."""

    def do_GET(self):
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.starts.append(start)
        self.send_response(206 if start else 200)
        self.end_headers()
        self.wfile.write(bytes(1 << 20))
        with suppress(ConnectionError):
            self.rfile.read(1)
        self.server.hung_up.release()

    def log_message(self, *_):
        pass


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_fetch_gives_way_ends_with_a_killed_host_and_goes_on_at_the_next_start(
    tmp_path, monkeypatch
):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Endless)
    server.starts, server.hung_up = [], threading.Semaphore(0)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path))
    (downloads := models.folder_of("whisper-small").with_suffix(".download")).mkdir()
    for name in ("generation_config.json", "tokenizer.json", "model.safetensors.part"):
        (downloads / name).touch()
    program = "from host.cli import upgrade; upgrade.fetch_behind('whisper-small')"
    for megabytes in (1, 2):
        with subprocess.Popen([sys.executable, "-c", program]) as host:
            while (downloads / "model.safetensors.part").stat().st_size < megabytes << 20:
                assert host.poll() is None
                time.sleep(0.05)
            worker = int(Path(f"/proc/{host.pid}/task/{host.pid}/children").read_text())
            priority = os.getpriority(os.PRIO_PROCESS, worker), os.sched_getscheduler(worker)
            host.kill()
        assert (priority, server.hung_up.acquire(timeout=300)) == ((19, os.SCHED_IDLE), True)
    server.shutdown()
    assert server.starts == [0, 1 << 20]
