"""The `decks` command. One that fails leaves every file as it was."""

import errno
import json
import os
import subprocess
from pathlib import Path

import pytest

from host.base.errors import Trouble
from host.store import own_decks
from tests.support.messages import refused
from tests.support.program import COMMAND, run
from tests.support.sheets import CLEAN, SECTIONS, deck, deck_in


def with_room_for(size, *arguments):
    """As on a disk that fills once a file has so many bytes."""
    resource = pytest.importorskip("resource")
    return subprocess.run(
        [*COMMAND, "decks", *map(str, arguments)],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )


@pytest.fixture
def stored(home):
    """A deck that has replaced another, and a way to see all that is stored."""
    own_decks.add("pets", deck("Pets\ncat\n"))
    own_decks.add("pets", deck("Pets\ndog\n"))
    return lambda: {path.name: path.read_bytes() for path in (home / "decks").iterdir()}


def test_the_deck_that_is_replaced_is_kept(stored):
    before = stored()
    own_decks.add("pets", deck("Pets\nowl\n"))
    assert stored()["pets-deck.before"] == before["pets-deck.json"]
    assert (stored().keys(), own_decks.read("pets", SECTIONS).themes["pets"].terms) == (
        before.keys(),
        "owl",
    )


@pytest.mark.parametrize("room", [20, 1000], ids=["not for the copy", "only for the copy"])
def test_an_add_on_a_full_disk_changes_nothing(stored, tmp_path, room):
    before = stored()
    (path := tmp_path / "pets.csv").write_text(
        "Pets\n" + "\n".join(map("cat{}".format, range(500)))
    )
    done = with_room_for(room, "add", path)
    assert (done.returncode, stored()) == (1, before)
    assert done.stderr.startswith("Cannot store")


@pytest.mark.parametrize("locked", [".json", ".before"])
def test_an_add_changes_nothing_if_either_file_is_locked(stored, monkeypatch, locked):
    before, replace = stored(), Path.replace

    def refuse(source, target):
        if target.suffix == locked:
            raise PermissionError(errno.EACCES, "Permission denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refuse)
    with refused("Permission denied", Trouble):
        own_decks.add("pets", deck("Pets\nowl\n"))
    assert stored() == before


@pytest.mark.parametrize(
    ("ending", "room"), [("csv", 0), ("csv", 50), ("xlsx", 0), ("xlsx", 50), ("xlsx", 4500)]
)
def test_a_template_on_a_full_disk_gives_one_message_and_no_file(tmp_path, ending, room):
    done = with_room_for(room, "new", "challenges", path := tmp_path / f"new.{ending}")
    assert (done.returncode, path.exists()) == (2, False)
    (message,) = done.stderr.splitlines()
    assert message.startswith(f"Cannot write {path}: ")
    assert message.endswith("Make room, and try again.")


def test_a_deck_is_added_heard_listed_and_removed_and_a_failed_import_changes_nothing(
    tmp_path, home
):
    (path := tmp_path / "Camp.csv").write_text(CLEAN["themes"], "utf-8")
    assert run("decks", "add", str(path))[1].startswith("Added camp: 2 themes.")
    path.write_text("Pets,Pets\ncat,dog\n")
    assert run("decks", "add", str(path))[0] == 2
    heard = run(
        "hear", "--for", "theme:things-in-a-tent", "--text", typed="canape, flashlight, torch"
    )
    assert json.loads(heard[1])["answers"] == ["canapé", "torch"]
    assert run("decks", "list")[1] == "camp: 2 themes\n"
    assert "no cards for four-pictures" in run("four-pictures", "--deck", "camp")[2]
    assert [run("decks", "remove", "Camp")[0] for _ in range(2)] == [0, 2]


def test_check_and_add_tell_what_reading_only_returns(tmp_path, capsys):
    (path := tmp_path / "pets.csv").write_text("Pets\ncat\nCat\n")
    warning = 'Not used: "Cat" in row 3, which repeats "cat" in row 2.'
    deck_in(path)
    assert capsys.readouterr() == ("", "")
    assert json.loads(run("decks", "check", str(path), "--json")[1])["warnings"][0] == warning
    assert [run("decks", job, str(path))[2] for job in ("check", "add")] == [f"{warning}\n"] * 2
