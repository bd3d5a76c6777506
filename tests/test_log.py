"""Faults are logged, a room's own stays its own, and nothing that was said is written down."""

import logging
import threading
from contextlib import nullcontext
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from host.cli.room import Room
from host.hearing.steady import NoRecogniser, Relapse, Steady
from host.speech import Expectation, Urgency
from host.tables.reports import Events, Reports
from host.tables.typed import PipedTable
from host.talk.kinds import Wishes
from host.talk.table import Fittings
from host.voice.cast import Cast
from tests.test_command_line import GAME, run

SECRET = "the key is under the mat"


def blurt(*_):
    raise KeyError(SECRET)


def test_the_doctor_says_where_the_log_is_and_nothing_said_is_in_it(home, tmp_path):
    run(*GAME, typed=f"{SECRET}\n")
    (tmp_path / "sounddevice.py").write_text("raise OSError")
    told = run("doctor", env={"PYTHONPATH": str(tmp_path), "TABLEHOST_MODELS": str(tmp_path)})[1]
    assert f"logged in {home / 'tablehost.log'}\n" in told
    log = (home / "tablehost.log").read_text()
    assert (", play; Python 3." in log, "under the mat" in log, "Ana" in log) == (
        True,
        False,
        False,
    )


def test_a_crash_leaves_one_line_on_the_terminal_and_its_traceback_in_the_log(home, tmp_path):
    (tmp_path / "rapidfuzz.py").write_text("raise RuntimeError('out of order')")
    status, _, complaint = run(*GAME, env={"PYTHONPATH": str(tmp_path)})
    assert (status, complaint.count("\n"), "out of order" in complaint) == (1, 1, True)
    assert "rapidfuzz.py" in (home / "tablehost.log").read_text()


def test_a_log_that_cannot_be_written_disturbs_no_game(home):
    (home / "tablehost.log").mkdir(parents=True)
    status, prose, complaint = run(*GAME, typed="pass\n")
    assert (status, "Passed to Ben" in prose, complaint) == (0, True, "")


@pytest.mark.parametrize("urgency", Urgency)
def test_a_recognisers_failure_is_logged_but_not_in_words_from_an_idle_room(caplog, urgency):
    with pytest.raises(Relapse):
        Steady([lambda: SimpleNamespace(recognise=blurt)]).recognise(
            None, Expectation(urgency=urgency)
        )
    assert ("KeyError" in caplog.text, "in blurt" in caplog.text) == (True, True)
    assert (SECRET in caplog.text) == (urgency is not Urgency.IDLE)


@pytest.mark.parametrize(("urgency", "lines"), [(Urgency.ANSWER, 2), (Urgency.IDLE, 0)])
def test_timings_are_logged_of_a_game_and_not_of_an_idle_room(caplog, urgency, lines):
    caplog.set_level(logging.INFO)
    steady = Steady([lambda: SimpleNamespace(recognise=lambda *_: ())])
    for _ in range(100):
        steady.recognise(None, Expectation(urgency=urgency))
    assert caplog.text.count("50 recognitions: median") == lines


def test_a_voice_that_gives_way_to_the_systems_is_logged_and_told(caplog, capsys):
    voice = Cast(lambda name: SimpleNamespace(render=max if name == "system" else blurt)).voice(
        "john"
    )
    assert [voice.render(1, 2) for _ in range(2)] == [2, 2]
    assert caplog.text.count("the voice john failed") == 2
    assert capsys.readouterr().err == "The voice john failed, so the system's takes over.\n"


class Served:
    """A room whose tables each hear one list of lines, or raise what stands among them."""

    def __init__(self, *tables):
        self.events, self.stops, self._tables = [], [], list(tables)
        self._reports = Reports(Events(None), prose=False)
        self._reports.watchers.append(lambda event, fields: self.events.append((event, fields)))
        self._posts = SimpleQueue()
        room = Room("den", self._reports, self._table, self.stops.append)
        self._close = room.close
        arguments = (Wishes(players=("Ana", "Ben"), seed=119), lambda: Fittings(patience=600))
        (thread := threading.Thread(target=room.host, args=arguments)).start()
        thread.join()

    def _table(self):
        table = PipedTable(self._reports, self._lines(self._tables.pop(0)))
        table.running, table.post = nullcontext, self._posts.put
        return table

    def _lines(self, lines):
        for line in lines:
            if isinstance(line, Exception):
                raise line
            yield line
        self._close()
        raise self._posts.get()

    def of(self, kind, field):
        return [fields[field] for event, fields in self.events if event == kind]


def test_a_fault_in_a_room_restarts_that_room_and_its_game_goes_on(caplog):
    call = "hey host, let's play"
    room = Served([call, "pass", ZeroDivisionError("of ours")], [call, "yes"])
    assert (room.stops, room.of("ask", "player")) == ([], ["Ana", "Ben", None, "Ben"])
    assert any("something went wrong" in line for line in room.of("say", "text"))
    assert "ZeroDivisionError: of ours" in caplog.text


def test_a_fault_in_an_idle_room_wakes_no_one_and_quotes_nothing(caplog):
    room = Served([KeyError(SECRET)], [])
    assert ([event for event, _ in room.events], room.stops) == (["waiting"] * 2, [])
    assert ("KeyError" in caplog.text, SECRET in caplog.text) == (True, False)


def test_a_fault_in_what_all_rooms_share_stops_them_all():
    assert Served([fault := NoRecogniser("gone")]).stops == [fault]
