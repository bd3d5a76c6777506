"""A satellite's address, as it is typed."""

import pytest

from host.audio.links.address import Address
from host.language.wording import render
from tests.support.esphome import KEY
from tests.support.messages import refused


@pytest.mark.parametrize(
    ("typed", "whole"),
    [
        ("esphome://Kitchen.local", "esphome://kitchen.local:6053"),
        ("ESPHome://192.0.2.7:7000/", "esphome://192.0.2.7:7000"),
        ("esphome://[fd00::7]", "esphome://[fd00::7]:6053"),
        ("tcp://den:10700", "tcp://den:10700"),
    ],
)
def test_an_address_is_completed(typed, whole):
    assert str(Address.of(typed)) == whole


@pytest.mark.parametrize(
    "typed",
    ["esphome://", "esphome://den:0", "esphome://den:99999", "esphome://a/b", "tcp://den", "den"],
)
def test_a_bad_one_is_refused(typed):
    with refused("esphome://HOST.*tcp://HOST:PORT"):
        Address.of(typed)


@pytest.mark.parametrize("form", ["{}@den", "den?key={}", "den#{}", "den/{}", "den:6053:{}"])
def test_a_key_in_it_is_refused_and_not_quoted(form):
    with refused("--ask-key") as error:
        Address.of("esphome://" + form.format(KEY))
    assert KEY[:8] not in render(error.value)
