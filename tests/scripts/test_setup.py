"""The set-up works where there are wheels, and names the true cause anywhere else."""

import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from host.base import platforms
from host.base.errors import Trouble
from host.base.platforms import Platform
from host.language.wording import render
from scripts import environment, installer
from tests.support.messages import refused
from tests.support.paths import ROOT

GLIBC = (2, 36)


@pytest.mark.parametrize(
    ("target", "cause", "way_out"),
    [
        (Platform("linux", "x86_64", (3, 15), GLIBC), "Python 3.15", "python3.14 scripts/play"),
        (Platform("win32", "x86_64", (3, 15)), "Python 3.15", "py -3.14 scripts\\play"),
        (Platform("linux", "aarch64", (3, 11), GLIBC, bits=32), "32-bit", "64-bit Raspberry"),
        (Platform("win32", "win32", (3, 12), bits=32), "32-bit", "64-bit Python"),
        (Platform("win32", "aarch64", (3, 13)), "Windows on Arm", "x64 Python"),
        (Platform("linux", "x86_64", (3, 12)), "musl", "Debian 12"),
        (Platform("linux", "x86_64", (3, 12), (2, 27)), "glibc 2.27", "2.28"),
        (Platform("linux", "riscv64", (3, 12), GLIBC), "riscv64", "x86-64"),
        (Platform("freebsd14", "x86_64", (3, 12)), "freebsd", "Linux"),
        (Platform("darwin", "aarch64", (3, 12), (12, 7)), "macOS 12.7", "macOS 13"),
        (Platform("darwin", "x86_64", (3, 14), (15, 1)), "Intel Mac", "python3.13"),
        (Platform("darwin", "aarch64", (3, 14), (13, 6)), "macOS 13", "python3.13"),
        (Platform("win32", "x86_64", (3, 14), free_threaded=True), "free-threaded", "ordinary"),
        (Platform("linux", "x86_64", (3, 11), GLIBC, implementation="PyPy"), "PyPy", "ordinary"),
    ],
)
def test_it_is_refused_with_the_cause_before_anything_is_run(
    target, cause, way_out, monkeypatch, capsys, tmp_path
):
    monkeypatch.setattr(platforms, "current", lambda: target)
    monkeypatch.setattr(environment, "VENV", tmp_path / "venv")
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **_: pytest.fail(f"ran {a}"))
    with pytest.raises(SystemExit, match="1"):
        environment.prepare(sound=True)
    said = capsys.readouterr().err
    assert (cause in said, way_out in said, "connection" in said) == (True, True, False)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (("--index-url", "http://127.0.0.1:1/simple", "dice==1"), "Check the connection"),
        (("--no-index", "--find-links", ".", "dice==2"), "no wheel of dice==2"),
        (("--no-index", "--find-links", ".", "-r", "lock.txt"), "damaged"),
    ],
)
def test_a_failure_of_the_real_pip_is_told_by_its_cause(
    source, cause, tmp_path, monkeypatch, capfd
):
    for name in [n for n in os.environ if n.startswith("PIP_") or n.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile("dice-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("dice-1.dist-info/METADATA", "Name: dice\nVersion: 1\n")
    Path("lock.txt").write_text(f"dice==1 --hash=sha256:{'0' * 64}")
    with refused(cause, Trouble):
        installer.install(Path(sys.executable), "--dry-run", "--retries", "1", *source)
    assert "ERROR" not in capfd.readouterr().err


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [WinError 5] Zugriff verweigert", "cannot be written"),
        ("connection broken by 'SSLError(SSLCertVerificationError(1))'", "certificate"),
        ("connection broken by 'ProxyError(NewConnectionError())'", "proxy"),
        ("Traceback (most recent call last):\n  File 'x'\nKeyError: 7\n", "up: KeyError: 7"),
    ],
)
def test_other_failures_are_not_blamed_on_the_connection(output, cause):
    said = render(installer.explain(output))
    assert (cause in said, "connection" in said, "Traceback" in said) == (True, False, False)


@pytest.mark.parametrize(
    ("owner", "name", "value"),
    [(sys, "base_prefix", "/another/python"), (environment, "ROOT", Path("/moved"))],
)
def test_a_venv_that_is_not_ours_is_made_again(owner, name, value, tmp_path, monkeypatch, capsys):
    folder = tmp_path / "venv"

    def make(folder):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()

    monkeypatch.setattr(installer, "make_venv", make)
    monkeypatch.setattr(environment, "VENV", folder)
    monkeypatch.setattr(environment, "PYTHON", Path(sys.executable))
    environment.ensure_venv()
    (library := folder / "library").touch()
    environment.ensure_venv()
    assert library.exists()
    monkeypatch.setattr(owner, name, value)
    environment.ensure_venv()
    assert not library.exists()
    assert "moved, or made by another Python" in capsys.readouterr().err


def test_on_windows_the_host_has_time_to_stop_after_ctrl_c():
    host = (
        "import sys, time\n"
        "try: print('ready', flush=True); time.sleep(60)\n"
        "except KeyboardInterrupt: time.sleep(1); print('saved'); sys.exit(7)"
    )
    launcher = (
        "import sys; from scripts import environment as e\n"
        f"e.PYTHON = sys.executable; sys.platform = 'win32'; e.become('-c', {host!r})"
    )
    how = {"cwd": ROOT, "stdout": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen([sys.executable, "-c", launcher], **how) as process:
        assert process.stdout.readline() == "ready\n"
        os.killpg(process.pid, signal.SIGINT)  # As a console does: to every process in it.
        assert (process.stdout.read(), process.wait()) == ("saved\n", 7)


def test_the_set_up_words_its_failures_with_only_the_standard_library():
    program = (
        "from scripts import environment as e\n"
        "e.platforms.current = lambda: e.platforms.Platform('plan9', 'x86_64', (3, 12))\n"
        "e.prepare(sound=False)"
    )
    command = [sys.executable, "-S", "-E", "-c", program]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "not made for plan9" in done.stderr


@pytest.mark.parametrize("script", ["play", "test", "benchmark"])
def test_a_python_with_no_tomllib_is_told_which_to_install(script):
    program = (
        "import runpy, sys; sys.version_info = (3, 10); sys.modules['tomllib'] = None\n"
        f"sys.path.insert(0, 'scripts'); runpy.run_path('scripts/{script}')"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "needs Python 3.11" in done.stderr
