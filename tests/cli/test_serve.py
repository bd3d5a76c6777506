"""A fault in one room stays in that room."""

import threading
from contextlib import nullcontext
from queue import SimpleQueue

import pytest

from host.cli.arguments import parse
from host.cli.commands.serve import serve
from host.cli.rooms.room import Room
from host.dialogue.events import PublicEvent
from host.dialogue.table import TableConfig
from host.games import registry
from host.hearing.recognisers.shared import NoRecogniser
from host.session.definition import GameOptions
from host.tables.reports import EventFile, Reports
from host.tables.typed import PipedTable
from tests.support.faults import SECRET
from tests.support.messages import refused


class Served:
    """A room whose tables each hear one list of lines, or raise what stands among them."""

    def __init__(self, *tables):
        self.events, self.stops, self._tables = [], [], list(tables)
        self._reports = Reports(EventFile(None), prose=False)
        self._reports.add_watcher(self._note)
        self._posts = SimpleQueue()
        room = Room("den", self._reports, self._table, self.stops.append)
        self._close = room.close
        arguments = (
            registry.games(),
            GameOptions(players=("Ana", "Ben"), seed=119),
            lambda: TableConfig(idle_timeout=600),
        )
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
        yield self._posts.get()

    def _note(self, event):
        if isinstance(event, PublicEvent):
            self.events.append((event.TYPE, vars(event)))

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


@pytest.mark.parametrize("flags", [["--lan"], ["--address", "127.0.0.1"]])
def test_the_flags_of_a_screen_need_one(flags):
    with refused("Give --screen"):
        serve(parse(["serve", *flags]))
