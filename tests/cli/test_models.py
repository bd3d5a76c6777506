"""The `models` command, and a model that is missing."""

import re
import shutil

from host.store import models
from tests.support.paths import SAMPLES
from tests.support.program import NO_NETWORK, run


def test_a_missing_model_with_no_network_names_the_way_out(tmp_path):
    import soundfile

    soundfile.write(tmp_path / "a.wav", [0.0] * 800, 16000)
    env = NO_NETWORK | {"TABLEHOST_MODELS": str(tmp_path)}
    status, _, complaint = run("hear", "--for", "yes-no", str(tmp_path / "a.wav"), env=env)
    assert (status, "Traceback" in complaint) == (2, False)
    assert "Connect to the internet once" in complaint.splitlines()[-1]


def test_models_are_listed_verified_and_copied_for_a_machine_with_no_network(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path / "here"))
    models.install("piper-john", lambda draft: (draft / "voice.onnx").write_text("weights"))
    shutil.copy(SAMPLES / "checksums-1.json", models.folder_of("piper-john") / "checksums.json")
    assert re.search(r"piper-john +on disk", run("models")[1])
    stick = ("--folder", str(tmp_path / "stick"))
    assert run("models", "fetch", "piper-john", *stick, env=NO_NETWORK)[0] == 0
    assert run("models", "verify", "piper-john", *stick)[:2] == (0, "piper-john: intact\n")
    assert re.search("whisper.*missing.*--folder", run("models", "verify", *stick)[1])
    next(tmp_path.glob("stick/piper-john-*/voice.onnx")).write_text("weighs")
    assert run("models", "verify", "piper-john", *stick)[0] == 1
    shutil.rmtree(tmp_path / "here")
    assert run("models", "fetch", "piper-john", *stick, env=NO_NETWORK)[0] == 2
    assert next(tmp_path.glob("stick/piper-john-*/voice.onnx")).exists()
