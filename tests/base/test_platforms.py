"""Which platform this is, and what it lacks."""

import ctypes
import platform
import sys
import sysconfig

import pytest

from host.base import platforms
from host.base.errors import Trouble
from tests.support.messages import refused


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
        with refused(rf"{missing} is missing.*vc_redist\.x64", Trouble):
            platforms.require_cpp_runtime()
        absent.clear()
        platforms.require_cpp_runtime()
