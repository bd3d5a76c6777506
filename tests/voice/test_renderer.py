"""Cutting a line into pieces to render."""

from host.audio.playlist import Playlist
from host.audio.samples import RATE
from host.voice.renderer import Renderer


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
