"""Installed outside the checkout, it plays from any folder."""

import os
import subprocess
import sys
import zipfile

import pytest

from tests.support.paths import ROOT
from tests.support.program import GAME, play_to_the_end

pytestmark = pytest.mark.long


@pytest.mark.parametrize("source", [str(ROOT), f"git+{ROOT.as_uri()}"], ids=["folder", "git"])
def test_the_wheel_adds_one_name_and_plays(tmp_path, source):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, source], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    top = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {name for name in top if not name.endswith(".dist-info")} == {"host"}
    subprocess.run([*pip, "install", "--no-deps", "--target", tmp_path / "site", wheel], check=True)
    how = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    where = [sys.executable, "-c", "from host.base import bundle; print(bundle.BUNDLED)"]
    assert subprocess.check_output(where, text=True, **how).startswith(str(tmp_path))
    events = play_to_the_end([tmp_path / "site/bin/tablehost", *GAME, "--track", "6"], **how)
    assert any(event["type"] == "end" for event in events)
