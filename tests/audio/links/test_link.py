"""What all links share: redialling, and keeping a Bluetooth speaker awake."""

from types import SimpleNamespace

import numpy as np

from host.audio.links.link import keep_running, with_keepalive_tone
from host.audio.links.satellite import Satellite
from host.audio.samples import RATE, silence
from host.base.errors import Trouble


def test_a_bluetooth_speaker_is_woken_before_the_first_word_and_never_left_silent():
    asked = []
    exchange = with_keepalive_tone(lambda heard: asked.append(1) or np.zeros_like(heard), RATE)
    played = [exchange(silence(0.1)) for _ in range(20)]
    assert len(asked) == 5
    assert all(0 < np.abs(block).max() < 0.003 for block in played)


def test_redialling_backs_off_up_to_the_links_longest_wait():
    waits = []

    def refuse(handler, closing):
        raise Trouble("refused")

    link = SimpleNamespace(run=refuse, max_retry_wait=Satellite.max_retry_wait)
    closing = SimpleNamespace(is_set=lambda: len(waits) == 7, wait=waits.append)
    keep_running(link, SimpleNamespace(on_delay_change=str), closing, str)
    assert waits == [0.5, 1, 2, 4, 8, 15, 15]
