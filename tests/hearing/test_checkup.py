"""What the doctor makes of a microphone."""

import numpy as np
import pytest

from host.audio.samples import RATE, silence
from host.hearing import checkup
from host.language.wording import render
from tests.support.sounds import hiss, hum, phrase


@pytest.mark.parametrize(
    ("gain", "noise", "advice"),
    [(0, 0, "pure silence"), (0.02, 0, "too quiet"), (30, 0, "overloads"), (1, 0.05, "stood out")],
)
def test_the_doctor_names_what_ails_a_microphone(gain, noise, advice):
    def finding(gain, noise):
        hiss = np.random.default_rng(0).normal(0, noise, 4 * RATE)
        return checkup.level(np.clip(np.append(silence(2), hum(2)) * gain + hiss, -1, 1))

    assert finding(1, 0.001).good
    assert (finding(gain, noise).good, advice in render(finding(gain, noise).message)) == (
        False,
        True,
    )


def test_the_doctor_judges_a_microphone_and_an_echo_without_their_offset():
    assert checkup.level(phrase() + 0.08) == checkup.level(phrase())
    assert checkup.level(phrase() + 0.08).good
    assert "too quiet" in render(checkup.level(silence(3) + 0.08).message)
    played = hiss(8, 1, 0.1) * (np.arange(8 * RATE) % 11_000 < 7000)
    heard = 0.3 * np.roll(played, 1024) + hiss(8)
    assert checkup.echo(heard + 0.08, played) == checkup.echo(heard, played)
    assert [each.good for each in checkup.echo(heard, played)] == [True, True]
