"""A page that has just closed may be reloading."""

import time

from host.screen.presence import Presence


def test_a_page_counts_for_a_while_after_it_closes(monkeypatch):
    def at(now):
        monkeypatch.setattr(time, "monotonic", lambda: now)
        return presence.pads(), presence.is_watched()

    presence = Presence()
    assert at(0) == (set(), False)
    presence.update(["red"], ["red", "green"], has_pages=True)
    assert at(1000) == ({"red"}, True)
    presence.update([], ["red", "green"], has_pages=False)
    assert at(1019) == ({"red"}, True)
    presence.update([], ["red", "green"], has_pages=False)
    assert at(1021) == (set(), False)


def test_a_seat_that_is_given_up_has_no_pad_at_once():
    presence = Presence()
    presence.update(["red"], ["red"], has_pages=True)
    presence.update([], [], has_pages=True)
    assert presence.pads() == set()
