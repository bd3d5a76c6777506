"""The small stored files."""

import shutil

import pytest

from host.base import notices
from host.language.wording import render
from host.store import learnt
from host.store import settings as stored_settings
from host.store.players import people
from tests.support.paths import SAMPLES


def test_the_small_files_of_version_1_open(home):
    home.mkdir()
    for name in ("players", "settings"):
        shutil.copy(SAMPLES / f"{name}-1.json", home / f"{name}.json")
    assert (people.needs("ANA").without, people.best("Ana")) == (("sight",), 14)
    assert stored_settings.file(home).read().pace == 2


@pytest.mark.parametrize("text", ['{"version": 2, "more": 1}', '{"them'])
def test_a_small_file_that_cannot_be_read_is_never_written_over(home, capsys, caplog, text):
    home.mkdir()
    (home / "terms.json").write_text(text)
    assert (learnt.remember("fruit", ["oca"]), learnt.terms()) == (False, {})
    assert (home / "terms.json").read_text() == text
    (notice,) = [record.msg for record in caplog.records if record.name == notices.LOGGER.name]
    assert render(notice).startswith(f"Cannot read {home / 'terms.json'}")
    assert capsys.readouterr() == ("", "")
