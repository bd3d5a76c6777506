"""The set-up works where there are wheels, and names the true cause anywhere else."""

import ctypes
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from host import platforms
from host.errors import Trouble
from host.platforms import Platform
from scripts import check_locks, environment, installer

ROOT = Path(__file__).parents[1]
GLIBC = (2, 36)


@pytest.mark.parametrize("lock", sorted(ROOT.glob("scripts/locks/*.txt")), ids=lambda p: p.stem)
def test_no_marker_depends_on_the_name_of_the_kernel(lock):
    lines = [line.rstrip(" \\") for line in lock.read_text().splitlines() if line[:1].isalpha()]
    markers = [str(Requirement(line).marker) for line in lines]
    assert markers
    assert not [m for m in markers if "platform_release" in m or "platform_version" in m]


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
    ("system", "machine", "build", "release", "expected"),
    [
        ("win32", "ARM64", "win-amd64", "", ("x86_64", ())),
        ("win32", "ARM64", "win-arm64", "", ("aarch64", ())),
        ("darwin", "arm64", "macosx-10.13-universal2", "13.6.1", ("aarch64", (13, 6))),
        ("darwin", "x86_64", "macosx-10.9-x86_64", "10.16", ("x86_64", ())),
        ("linux", "aarch64", "linux-aarch64", "2.36", ("aarch64", (2, 36))),
    ],
)
def test_the_platform_is_read_from_the_system(system, machine, build, release, expected):
    sysconfig.get_config_vars()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(platform, "machine", lambda: machine)
        patch.setattr(platform, "mac_ver", lambda: (release, (), machine))
        patch.setattr(platform, "libc_ver", lambda: ("glibc", release))
        patch.setattr(sysconfig, "get_platform", lambda: build)
        found = platforms.current()
    assert (found.processor, found.version) == expected


@pytest.mark.parametrize("missing", ["msvcp140.dll", "msvcp140_1.dll"])
def test_a_missing_cpp_runtime_is_named(missing):
    absent = {missing}

    def load(name):
        if name in absent:
            raise FileNotFoundError(name)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(ctypes, "WinDLL", load, raising=False)
        with pytest.raises(Trouble, match=rf"{missing} is missing.*vc_redist\.x64"):
            platforms.require_cpp_runtime()
        absent.clear()
        platforms.require_cpp_runtime()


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
    with pytest.raises(Trouble, match=cause):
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
    said = installer.explain(output)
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
    environment._make_venv()
    (library := folder / "library").touch()
    environment._make_venv()
    assert library.exists()
    monkeypatch.setattr(owner, name, value)
    environment._make_venv()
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


@pytest.mark.long
@pytest.mark.parametrize(
    ("pin", "changed", "complaint"),
    [
        ("sympy==", None, "lacks ['sympy"),
        ("onnxruntime==1.23.2", "onnxruntime==1.32.0", "onnxruntime"),
    ],
)
def test_the_check_of_the_locks_finds_a_gap(pin, changed, complaint, tmp_path):
    pytest.importorskip("uv", reason="`scripts/test --locks` installs it")
    entries = check_locks.LOCK.read_text().replace("\\\n", " ").splitlines()
    kept = [e.replace(pin, changed or pin) for e in entries if changed or not e.startswith(pin)]
    (lock := tmp_path / "lock.txt").write_text("\n".join(kept))
    assert complaint in check_locks.fault(Platform("darwin", "x86_64", (3, 12), (13, 0)), lock)
