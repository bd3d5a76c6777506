"""Faults are logged, and nothing that was said is written down."""

import threading

from host.base.notices import notify
from host.cli import log
from tests.support.faults import SECRET
from tests.support.program import GAME, run


def test_the_doctor_says_where_the_log_is_and_nothing_said_is_in_it(home, tmp_path):
    run(*GAME, typed=f"{SECRET}\n")
    (tmp_path / "sounddevice.py").write_text("raise OSError")
    told = run("doctor", env={"PYTHONPATH": str(tmp_path), "TABLEHOST_MODELS": str(tmp_path)})[1]
    assert f"logged in {home / 'tablehost.log'}\n" in told
    logged = (home / "tablehost.log").read_text()
    assert (", play; Python 3." in logged, "under the mat" in logged, "Ana" in logged) == (
        True,
        False,
        False,
    )


def test_a_crash_leaves_one_line_on_the_terminal_and_its_traceback_in_the_log(home, tmp_path):
    (tmp_path / "rapidfuzz.py").write_text("raise RuntimeError('out of order')")
    status, _, complaint = run(*GAME, env={"PYTHONPATH": str(tmp_path)})
    assert (status, complaint.count("\n"), "out of order" in complaint) == (1, 1, True)
    assert "rapidfuzz.py" in (home / "tablehost.log").read_text()


def test_a_log_that_cannot_be_written_disturbs_no_game(home):
    (home / "tablehost.log").mkdir(parents=True)
    status, prose, complaint = run(*GAME, typed="pass\n")
    assert (status, "Passed to Ben" in prose, complaint) == (0, True, "")


def test_a_notice_is_told_once_and_logged(home):
    home.mkdir()
    (home / "settings.json").write_text("{")
    status, _, complaint = run(*GAME, typed="faster\n")
    assert (status, complaint.count("\n"), complaint.startswith("Cannot read")) == (0, 1, True)
    assert "stored-file-unreadable" in (home / "tablehost.log").read_text()


def test_a_notice_from_any_thread_is_told_while_a_command_runs(capsys):
    with log.telling_notices():
        (thread := threading.Thread(target=notify, args=("models-ready",))).start()
        thread.join()
    notify("models-ready")
    assert capsys.readouterr().err == "The models are ready.\n"
