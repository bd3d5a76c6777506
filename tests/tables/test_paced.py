"""With a screen and no voice, lines come at reading speed."""

import pytest

from host.dialogue.events import Said
from host.dialogue.inputs import Tap
from host.tables.paced import PacedTable
from host.tables.reports import EventFile, Reports

LONG = "A line of forty letters, to be read out."


@pytest.fixture
def table(monkeypatch):
    reports = Reports(EventFile(None), prose=False)
    made = PacedTable(reports)
    made.clock, made.lines = 0.0, []
    monkeypatch.setattr(made, "now", lambda: made.clock)
    reports.add_watcher(lambda event: isinstance(event, Said) and made.lines.append(event.text))
    for line in (LONG, "Next."):
        made.say(line)
    return made


def shown_at(table, now):
    table.clock = now
    table.wait(now)
    return table.lines


def test_a_line_stays_for_as_long_as_it_takes_to_read(table):
    table.linger(5)
    table.say("Last.")
    assert shown_at(table, 2.2) == [LONG]
    assert shown_at(table, 2.4) == shown_at(table, 3) == shown_at(table, 7.9) == [LONG, "Next."]
    assert shown_at(table, 8.1)[-1] == "Last."


def test_a_tap_is_heard_meanwhile_and_skips_nothing(table):
    table.post(tap := Tap("red", 1, 0))
    assert (table.wait(1), table.lines) == (tap, [LONG])


def test_a_typed_line_hurries_the_rest(table):
    table.post("pass")
    assert (table.wait(1).text, table.lines) == ("pass", [LONG, "Next."])


def test_a_hush_drops_the_lines_and_keeps_the_cues(table):
    table.cue(lambda: table.lines.append("a cue"))
    assert (table.hush(), table.lines) == (["Next."], [LONG, "a cue"])
