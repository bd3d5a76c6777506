"""Cutting a line into pieces to render."""

import threading
from unittest.mock import Mock

import numpy as np

from host.audio.playlist import Clip, Playlist
from host.audio.samples import RATE
from host.base.threads import PriorityLock
from host.voice.renderer import Renderer
from tests.support.waiting import eventually


def test_a_line_is_cut_into_sentences_after_it_is_read_and_keeps_its_caption():
    playlist, line = Playlist(16000), "Is St. Kitts 3.5 km? Ask Mr. J. R. Fox."
    Renderer(playlist).say(line, str)
    clips = playlist.clear()
    assert [clip.sentence for clip in clips] == [
        "Is Saint Kitts three point five kilometres?",
        "Ask Mister J.R Fox.",
    ]
    assert {clip.line for clip in clips} == {line}


def test_a_long_line_that_players_wait_for_begins_with_a_short_piece():
    playlist, line = Playlist(RATE), "Ben, Cleo, Dmitri and Eve chose the safety pin."
    for _ in range(2):
        Renderer(playlist).say(line, str)
    assert [clip.sentence for clip in playlist.clear()] == ["Ben,", line[5:], line]


def test_a_reply_at_one_table_goes_before_what_other_tables_will_need_only_later():
    order, release = [], threading.Event()

    def render(sentence, _):
        order.append(sentence)
        release.wait()
        return np.ones(100, np.float32)

    def table(ready, say):
        (playlist := Playlist(RATE)).add(Clip(np.ones(ready * RATE, np.float32)))
        (renderer := Renderer(playlist, turns)).set_voice(voice)
        say(renderer)
        waiting = turns.pending
        threading.Thread(target=renderer.work, daemon=True).start()
        eventually(lambda: turns.pending > waiting)
        return renderer

    voice, turns = Mock(render=render), PriorityLock()
    tables = [
        table(0, lambda renderer: renderer.say("First.", str)),
        table(600, lambda renderer: renderer.say("Later.", str)),
        table(300, lambda renderer: renderer.prerender(["Perhaps."])),
        table(0, lambda renderer: renderer.say("Now.", str)),
    ]
    release.set()
    eventually(lambda: len(order) == len(tables))
    for renderer in tables:
        renderer.close()
    assert order == ["First.", "Now.", "Perhaps.", "Later."]
