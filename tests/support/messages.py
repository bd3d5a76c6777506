"""Checks an error by the wording that the user would see."""

import re
from contextlib import contextmanager

import pytest

from host.base.errors import BadInput
from host.language.wording import render


@contextmanager
def refused(wording: str, kind=BadInput):
    """Expects a `kind` of Trouble whose rendered message matches the pattern `wording`."""
    with pytest.raises(kind) as caught:
        yield caught
    told = render(caught.value)
    assert re.search(wording, told), f"{wording!r} is not in {told!r}"
