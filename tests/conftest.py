import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from host.cli import loading
from scripts.bench import room

# Started in the background, we would pass a deafness to Ctrl-C on to the programs that we test.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "kitchen" in item.fixturenames:
            item.add_marker("room")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEHOST_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TABLEHOST_QUIET", "1")
    monkeypatch.delenv("TABLEHOST_DEBUG", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def recordings():
    beside = Path(__file__).parents[2] / "shared/recordings"
    folder = Path(os.environ.get("TABLEHOST_RECORDINGS", beside))
    if not (folder / "clips.csv").exists():
        pytest.skip("no human recordings here; TABLEHOST_RECORDINGS names their folder")
    return folder


@pytest.fixture(scope="session")
def whisper():
    return loading.recogniser("whisper", None)


@pytest.fixture
def kitchen(whisper):
    """A virtual room in which the host hears itself as loudly as it hears the players."""
    if not room.is_available() and not os.environ.get("CI"):
        pytest.skip("the virtual room needs PulseAudio")
    loading.voice("ljspeech")
    with room.room() as made:
        yield made
