"""The system's voice on Windows and macOS, with the version of pyttsx3 that they get."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from host.errors import Trouble
from host.voice.system import SystemVoice

PINNED = "pyttsx3==2.98"
SHA256 = "b3fb4ca4d5ae4f8e6836d6b37bf5fee0fd51d157ffa27fb9064be6e7be3da37a"


@pytest.fixture(scope="module")
def worker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pyttsx3")
    (wanted := folder / "wanted.txt").write_text(f"{PINNED} --hash=sha256:{SHA256}\n")
    options = ["--quiet", "--no-deps", "--require-hashes", "--target", folder, "-r", wanted]
    subprocess.run([sys.executable, "-m", "pip", "install", *options], check=True)
    return (sys.executable, "-m", "tests.stubs.speech_systems", str(folder))


def test_these_tests_use_the_version_that_windows_gets():
    project = (Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8")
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
    voice = SystemVoice((*worker, *system), patience=60)
    first = voice._worker
    lines = ("Your turn.", "Name five rivers.", "Go!")
    assert [len(voice.render(line, 1.0)) for line in lines] == [1000, 1700, 300]
    assert 450 <= len(voice.render("Your turn.", 2.0)) <= 550
    assert voice._worker is first
    first.communicate()


@pytest.mark.long
def test_a_drivers_error_is_logged_and_not_waited_out(worker, caplog):
    with pytest.raises(Trouble, match="system's voice"):
        SystemVoice((*worker, "win32", "broken"), patience=60)
    assert caplog.messages == ["The system's voice failed: OSError('no voice is installed')"] * 2


def test_a_worker_that_writes_no_file_is_a_voice_that_does_not_work():
    idle = "import sys\nfor _ in sys.stdin: print('rendered', flush=True)"
    with pytest.raises(Trouble, match="system's voice"):
        SystemVoice((sys.executable, "-c", idle), patience=60)
