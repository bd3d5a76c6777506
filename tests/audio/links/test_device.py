"""Finding and opening a sound device."""

import threading
from types import SimpleNamespace

import numpy as np
import pytest

from host.audio.links import device as device_module
from host.audio.links import portaudio
from host.audio.links.device import Device
from host.base.errors import Trouble
from tests.support.messages import refused
from tests.support.sound_devices import Flaky, Sounddevice, probed, sound_card


def test_a_microphone_is_opened_in_stereo_where_the_system_would_cancel_it(monkeypatch):
    monkeypatch.setattr(device_module, "sys", SimpleNamespace(platform="linux"))
    (library := Flaky(monkeypatch, 30)).run()
    assert np.array_equal(library.heard[-1], library.wave)
    library = Flaky(monkeypatch, name="USB (hw:1,0)")
    probed()
    assert library.accepted["channels"] == (1, 1)


def once(device):
    heard = []
    handler = SimpleNamespace(exchange=lambda samples: heard.append(samples) or samples)
    with refused("has stopped", Trouble):
        device.run(handler, threading.Event())
    return np.concatenate(heard)


def test_a_microphone_that_opens_only_in_stereo_at_44100_with_one_channel_dead(monkeypatch):
    Sounddevice(monkeypatch, sound_card("USB"), rate=44100, channels=(2,))
    (device := Device()).probe()
    heard = once(device)
    assert (device.rate, heard[0] < 1e-4, heard[-1]) == (44100, True, 0.25)


def test_a_stream_that_will_not_close_is_left_behind(monkeypatch):
    library = Sounddevice(monkeypatch, sound_card("USB"))
    (device := Device()).probe()
    library.close = threading.Event().wait
    assert len(once(device))


def test_a_device_that_is_plugged_in_late_is_found_whatever_its_rate(monkeypatch):
    library, device = Sounddevice(monkeypatch, rate=16000), Device("jabra")
    with pytest.raises(Trouble):
        device.run(None, threading.Event())
    library.plugged += [sound_card("Built-in"), sound_card("Jabra Speak 410")]
    assert len(once(device)) == pytest.approx(device.rate / 2, rel=0.15)
    assert library.opened == ["Jabra Speak 410"]


@pytest.mark.parametrize(("part", "cause"), [("usb", "More than one"), ("tv", "No microphone")])
def test_a_name_must_fit_one_device(monkeypatch, part, cause):
    Sounddevice(
        monkeypatch, sound_card("USB mic"), sound_card("USB camera"), sound_card("TV", ins=0)
    )
    with refused(f"{cause}.*USB mic; USB camera"):
        portaudio.find("input", part)


def test_a_remembered_microphone_is_used_while_it_is_there(monkeypatch):
    library, device = Sounddevice(monkeypatch, sound_card("Built-in"), sound_card("USB")), Device()
    device.prefer_microphone("USB")
    once(device)
    library.plugged.pop()
    once(device)
    assert library.opened == ["USB", "Built-in"]
