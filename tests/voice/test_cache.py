"""A voice that crashes or hangs."""

from types import SimpleNamespace

import pytest

from host.base import notices
from host.language.wording import render
from host.voice.cache import VoiceCache
from tests.support.faults import blurt, crash, hang, only_hangs_time_out


@pytest.mark.parametrize("fault", [crash, hang])
@only_hangs_time_out
def test_a_voice_is_restarted_and_then_replaced(fault):
    loads = []

    def load(name):
        loads.append(name)
        return SimpleNamespace(render=(lambda *_: "spoken") if name == "system" else fault)

    voice = VoiceCache(load, 0.2).voice("john")
    assert [voice.render("Hello", 1) for _ in range(2)] == ["spoken"] * 2
    assert loads == ["john", "john", "system"]


def test_a_voice_that_gives_way_to_the_systems_is_logged_and_told(caplog):
    voice = VoiceCache(
        lambda name: SimpleNamespace(render=max if name == "system" else blurt)
    ).voice("john")
    assert [voice.render(1, 2) for _ in range(2)] == [2, 2]
    assert caplog.text.count("the voice john failed") == 2
    told = [render(each.msg) for each in caplog.records if each.name == notices.LOGGER.name]
    assert told == ["The voice john failed, so the system's takes over."]
