"""The link against a stand-in device. end_to_end/test_serve.py plays whole games through one."""

import re
import socket
import threading
from contextlib import ExitStack, contextmanager, suppress

import numpy as np
import pytest
from aioesphomeapi import api_pb2

from host.audio.playlist import Clip
from host.audio.samples import RATE
from scripts.bench.simulated_room import simulated_room
from scripts.bench.stand_in.device import stand_in
from tests.support.esphome import KEY, OTHER_KEY, Keys, device, linked
from tests.support.sounds import hum
from tests.support.waiting import eventually


def loudest(tape):
    return max((float(block.max()) for block in list(tape.blocks)), default=0)


@pytest.mark.parametrize(
    "build", [{}, {"key": KEY}, {"container": "wav"}], ids=["plain", "key", "wav"]
)
def test_sound_goes_both_ways_and_the_device_is_let_go(build):
    with device(**build) as speaker:
        with linked(speaker.uri, Keys(build.get("key"))) as link:
            link.playlist.add(Clip(hum(0.3)))
            eventually(lambda: any(chunk.max() > 0.05 for chunk in list(link.heard)))
            assert loudest(speaker.place.speaker) == pytest.approx(hum(0.3).max(), abs=0.002)
        eventually(lambda: speaker.subscriber is None)
    assert (link.causes, speaker.is_streaming) == ([], False)


def test_a_tick_is_as_loud_as_it_should_be_though_the_device_turns_media_down():
    with device() as speaker, linked(speaker.uri) as link:
        link.playlist.overlay(hum(0.3))
        eventually(lambda: loudest(speaker.place.speaker) > 0.8 * hum(0.3).max())
    assert len(speaker.media.urls) == 1


def test_on_a_device_with_one_pipeline_a_tick_does_not_end_what_is_playing():
    with device(has_media_pipeline=False) as speaker, linked(speaker.uri) as link:
        link.playlist.add(Clip(hum(25)))
        eventually(lambda: loudest(speaker.place.speaker))
        link.playlist.overlay(3 * hum(0.05))
        eventually(lambda: loudest(speaker.place.speaker) > 1.5 * hum(1).max())
        count = len(speaker.place.speaker.blocks) + 100
        eventually(lambda: any(block.any() for block in speaker.place.speaker.blocks[count:]))


def test_a_file_that_an_earlier_link_left_playing_is_stopped():
    with device() as speaker, linked(speaker.uri) as link:
        link.playlist.add(Clip(hum(55)))
        eventually(lambda: loudest(speaker.place.speaker))
        speaker.subscriber.close()
        link.until_told("has stopped coming")
        link.playlist.clear()
        runs = speaker.runs
        eventually(lambda: speaker.runs >= runs + 2 and not speaker.announcements.is_playing)
        link.until_heard()
        assert not any("firewall" in cause for cause in link.causes)


@pytest.mark.parametrize("silently", [False, True])
def test_a_stream_that_the_device_ends_is_opened_again_on_the_same_connection(silently):
    with device() as speaker, linked(speaker.uri) as link:
        link.until_heard()
        first, runs = speaker.subscriber, speaker.runs
        speaker.end_run(silently=silently)
        eventually(lambda: speaker.runs > runs)
        link.until_heard()
        assert (speaker.subscriber, link.causes, bool(link.gaps)) == (first, [], True)


def test_sound_that_the_device_drops_in_a_stall_is_a_gap():
    with device() as speaker, linked(speaker.uri) as link:
        link.until_heard()
        speaker.subscriber.stall(1.5)
        eventually(lambda: link.gaps)
        link.until_heard()
        assert link.causes == []


def test_a_device_that_restarts_is_redialled():
    with simulated_room() as place:
        with stand_in(place) as first:
            uri, port = first.uri, first.port
        with linked(uri) as link:
            link.until_told("cannot be reached")
            with stand_in(place, port=port):
                link.until_heard()
            link.until_told("has stopped coming")
            with stand_in(place, port=port):
                link.until_heard()


def test_a_link_that_dies_without_a_word_is_given_up():
    with device() as speaker, linked(speaker.uri, timeout=1) as link:
        link.until_heard()
        eventually(lambda: speaker.subscriber).stall(1000)
        link.until_told("has stopped coming")


@pytest.mark.parametrize(
    ("own", "keys", "cause"),
    [
        (KEY, Keys(), "needs its encryption key.*--ask-key esphome://127.0.0.1:"),
        (KEY, Keys(OTHER_KEY), "key is wrong"),
        (KEY, Keys(None, [OTHER_KEY]), "key is wrong"),
        (None, Keys(KEY), "will not use the key.*--forget-key"),
    ],
)
def test_each_fault_of_a_key_has_its_own_message_and_none_quotes_it(own, keys, cause, caplog):
    caplog.set_level("DEBUG")
    with device(key=own) as speaker, linked(speaker.uri, keys) as link:
        eventually(lambda: link.causes)
    assert re.search(cause, link.causes[0])
    assert not [key for key in (KEY, OTHER_KEY) if key in caplog.text + link.causes[0]]


@pytest.mark.parametrize(("own", "kept"), [(KEY, None), (KEY, OTHER_KEY), (None, None)])
def test_of_the_keys_that_are_offered_the_one_that_fits_is_kept(own, kept):
    keys = Keys(kept, [OTHER_KEY, KEY])
    with device(key=own) as speaker, linked(speaker.uri, keys) as link:
        link.until_heard()
    assert keys.key == own


def test_a_device_that_another_client_holds_is_said_to_be_and_is_taken_once_it_is_free():
    with device() as speaker, ExitStack() as holding:
        holding.enter_context(linked(speaker.uri)).until_heard()
        with linked(speaker.uri, timeout=1) as link:
            link.until_told("Home Assistant still holds it")
            assert len({url.split("/")[2] for url in speaker.announcements.urls}) == 1
            holding.close()
            link.until_heard()


@pytest.mark.parametrize(
    ("fault", "cause"), [("is_muted", "microphone is muted"), ("cannot_fetch", "A firewall")]
)
def test_a_muted_device_and_a_firewall_are_named(fault, cause):
    with device() as speaker:
        setattr(speaker.faults, fault, True)
        with linked(speaker.uri, timeout=2.5) as link:
            link.until_told(cause)


def test_a_device_that_stops_fetching_in_the_middle_of_a_game_is_given_up():
    with device() as speaker, linked(speaker.uri, timeout=1) as link:
        link.until_heard()
        speaker.faults.cannot_fetch = True
        link.playlist.add(Clip(hum(0.1)))
        link.until_told("A firewall")


def test_a_device_with_no_voice_is_left_alone():
    with device(features=0) as plug, linked(plug.uri) as link:
        link.until_told("no voice device")
    assert plug.announcements.urls == []


def test_the_sound_is_served_from_the_port_that_is_asked_for():
    with device() as speaker, socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with linked(speaker.uri, sound_port=port) as link:
            link.until_told(f"cannot be served from port {port}")
            taken.close()
            link.until_heard()
    assert speaker.announcements.urls[0].startswith(f"http://127.0.0.1:{port}/")


@pytest.mark.long
def test_a_device_that_floods_the_link_with_other_messages_is_hung_up_on():
    pongs = b"\0\0\x08" * 5000
    with device() as speaker, linked(speaker.uri) as link:
        link.until_heard()
        line, speaker.is_streaming = speaker.subscriber.line, False
        with suppress(OSError):
            while not link.causes:
                line.sendall(pongs)
        link.until_told("sends far more")


def test_no_more_sound_is_taken_than_there_has_been_time_for():
    with device() as speaker, linked(speaker.uri) as link:
        link.until_heard()
        client = speaker.subscriber
        for _ in range(600):
            client.send(api_pb2.VoiceAssistantAudio(data=bytes(2 * RATE)))
        link.until_told("sends far more")
        assert sum(len(chunk) for chunk in link.heard if not chunk.any()) < 100 * RATE


def test_an_odd_byte_does_not_garble_the_sound_after_it():
    with device() as speaker, linked(speaker.uri) as link:
        link.until_heard()
        speaker.subscriber.send(api_pb2.VoiceAssistantAudio(data=b"\0\0\x7f"))
        link.until_heard()
        link.until_heard()
    assert np.abs(np.concatenate(link.heard)).max() < 0.01


@contextmanager
def other_server(sends):
    def answer():
        with suppress(OSError):
            while True:
                with listener.accept()[0] as line:
                    line.sendall(sends)
                    while line.recv(4096):
                        pass

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer, daemon=True).start()
        yield f"esphome://127.0.0.1:{listener.getsockname()[1]}"


@pytest.mark.parametrize(
    ("sends", "cause"),
    [
        (b"", "does not answer"),
        (b"HTTP/1.1 400 Bad Request\r\n", "not ESPHome's protocol"),
        (b"\0\xff\xff\xff\x7f\2", "not ESPHome's protocol"),
        (b"\0\3\2\xff\xff\xff", "not ESPHome's protocol"),
    ],
    ids=["silent", "web", "huge", "garbled"],
)
def test_a_silent_or_garbled_peer_is_hung_up_on(sends, cause):
    with other_server(sends) as uri, linked(uri, timeout=0.5) as link:
        link.until_told(cause)
