"""Windows' device names, which MME cuts short."""

from types import SimpleNamespace

import pytest

from host.audio.links import portaudio
from tests.support.messages import refused
from tests.support.sound_devices import Sounddevice, probed, sound_card

ARRAY = "Microphone Array (Realtek High Definition Audio)"
HEADSET = "Headset Microphone (Jabra Evolve2 65)"
SPACED = "Microphone (USB Audio Device 2 Mini)"
"""MME cuts this one just after a space."""


class Windows(Sounddevice):
    """Each device is listed by MME, cut short and after the mapper, and again by WASAPI."""

    def __init__(self, monkeypatch, *microphones, wasapi=True):
        cut = [sound_card(name[:31], outs=0) for name in ("Mappeur de sons - Input", *microphones)]
        speakers = [sound_card(name, ins=0) for name in ("Mappeur de sons - Output", "Speakers")]
        whole = [sound_card(name, outs=0) | {"hostapi": 1} for name in microphones if wasapi]
        super().__init__(monkeypatch, *cut, *speakers, *reversed(whole))
        monkeypatch.setattr(portaudio, "sys", SimpleNamespace(platform="win32"))

    def query_devices(self, kind=None):
        able = [each for each in self._listed if not kind or each[f"max_{kind}_channels"]]
        return able[1] if kind else able

    def query_hostapis(self, index):
        return {"name": ("MME", "Windows WASAPI")[index]}


def test_windows_devices_have_whole_names_and_the_mapper_is_none_of_them(monkeypatch):
    Windows(monkeypatch, ARRAY, HEADSET)
    assert probed().microphones == [ARRAY, HEADSET]
    assert [each.name for each in portaudio.devices("output")] == ["Speakers"]
    assert portaudio.find("input", "evolve2 65").number == 2


@pytest.mark.parametrize("wasapi", [True, False])
@pytest.mark.parametrize(("name", "number"), [(HEADSET, 2), (HEADSET[:31], 2), (SPACED, 3)])
def test_a_microphone_is_found_by_its_whole_name_or_its_cut_one(monkeypatch, wasapi, name, number):
    Windows(monkeypatch, ARRAY, HEADSET, SPACED, wasapi=wasapi)
    assert portaudio.find("input", name).number == number


def test_a_name_that_only_begins_like_a_known_one_is_refused(monkeypatch):
    Windows(monkeypatch, ARRAY, HEADSET)
    with refused("No microphone"):
        portaudio.find("input", HEADSET.replace("65", "40"))


@pytest.mark.parametrize("remembered", [HEADSET, HEADSET[:31]])
def test_a_microphone_is_remembered_by_either_name(monkeypatch, remembered):
    Windows(monkeypatch, ARRAY, HEADSET)
    assert probed(remembered=remembered).microphones == [HEADSET, ARRAY]


def test_next_microphone_visits_each_once_though_two_are_cut_to_one_name(monkeypatch):
    library = Windows(monkeypatch, ARRAY, HEADSET, HEADSET.replace("65", "40"))
    device, visited = probed(), []
    for _ in range(4):
        device.prefer_microphone(device.microphones[1])
        device.probe()
        visited.append(library.accepted["device"][0])
    assert visited == [2, 3, 1, 2]


def test_only_real_microphones_count_as_several(monkeypatch):
    Windows(monkeypatch, ARRAY)
    assert not probed().has_several_microphones
    Windows(monkeypatch, ARRAY, HEADSET)
    assert probed().has_several_microphones
    monkeypatch.undo()
    Sounddevice(monkeypatch, sound_card("default"), sound_card("pulse"), sound_card("USB (hw:1,0)"))
    assert not probed().has_several_microphones
