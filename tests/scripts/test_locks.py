"""The locked requirements."""

import pytest
from packaging.requirements import Requirement

from host.base.platforms import Platform
from scripts import check_locks
from tests.support.paths import ROOT


@pytest.mark.parametrize("lock", sorted(ROOT.glob("scripts/locks/*.txt")), ids=lambda p: p.stem)
def test_no_marker_depends_on_the_name_of_the_kernel(lock):
    lines = [line.rstrip(" \\") for line in lock.read_text().splitlines() if line[:1].isalpha()]
    markers = [str(Requirement(line).marker) for line in lines]
    assert markers
    assert not [m for m in markers if "platform_release" in m or "platform_version" in m]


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
