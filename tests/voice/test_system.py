"""The system's voice. Windows and macOS are stubbed, under the version of pyttsx3 that they get."""

import re
import subprocess
import sys

import pytest

from host.audio.samples import RATE, VOICE_RATE, resampled
from host.base.errors import Trouble
from host.cli import loading
from host.hearing.expectation import Expectation
from host.voice.system import SystemVoice
from tests.support.messages import refused
from tests.support.paths import ROOT

PINNED = "pyttsx3==2.98"
SHA256 = "b3fb4ca4d5ae4f8e6836d6b37bf5fee0fd51d157ffa27fb9064be6e7be3da37a"


def test_a_system_voice_that_hangs_is_given_up_on():
    with refused("system's voice", Trouble):
        SystemVoice((sys.executable, "-c", "import time; time.sleep(60)"), timeout=0.1)


@pytest.fixture(scope="module")
def worker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pyttsx3")
    (wanted := folder / "wanted.txt").write_text(f"{PINNED} --hash=sha256:{SHA256}\n")
    options = ["--quiet", "--no-deps", "--require-hashes", "--target", folder, "-r", wanted]
    subprocess.run([sys.executable, "-m", "pip", "install", *options], check=True)
    return (sys.executable, "-m", "tests.support.stubs.speech_systems", str(folder))


def test_these_tests_use_the_version_that_windows_gets():
    project = (ROOT / "pyproject.toml").read_text("utf-8")
    assert re.search(f"{PINNED};.*(== 'win32'|!= 'linux')", project)


@pytest.mark.long
@pytest.mark.parametrize(
    "system",
    [
        ("win32", "events later"),
        ("win32", "events at once"),
        ("win32", "no events"),
        ("darwin", ""),
    ],
    ids=" ".join,
)
def test_one_worker_renders_line_after_line(worker, system):
    voice = SystemVoice((*worker, *system), timeout=60)
    first = voice.worker_pid
    lines = ("Your turn.", "Name five rivers.", "Go!")
    assert [len(voice.render(line, 1.0)) for line in lines] == [1000, 1700, 300]
    assert 450 <= len(voice.render("Your turn.", 2.0)) <= 550
    assert first is not None
    assert voice.worker_pid == first
    voice.close()


@pytest.mark.long
def test_a_drivers_error_is_logged_and_not_waited_out(worker, caplog):
    with refused("system's voice", Trouble):
        SystemVoice((*worker, "win32", "broken"), timeout=60)
    assert caplog.messages == ["The system's voice failed: OSError('no voice is installed')"] * 2


def test_a_worker_that_writes_no_file_is_a_voice_that_does_not_work():
    idle = "import sys\nfor _ in sys.stdin: print('rendered', flush=True)"
    with refused("system's voice", Trouble):
        SystemVoice((sys.executable, "-c", idle), timeout=60)


@pytest.mark.long
def test_the_system_voice_renders_line_after_line(whisper, capfd):
    voice = loading.voice("system")
    for text in ("Good morning everyone.", "What a lovely day."):
        speech = resampled(voice.render(text, 1.0), VOICE_RATE, RATE)
        assert text.split()[-1][:-1] in whisper.recognise(speech, Expectation())[0].text.lower()
    assert len(voice.render(text, 2.0)) < 0.7 * len(voice.render(text, 1.0))
    assert capfd.readouterr().out == ""
