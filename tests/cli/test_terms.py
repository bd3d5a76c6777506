"""The `terms` command."""

from tests.support.paths import SAMPLES
from tests.support.program import run


def test_learnt_for_theme_version_1_count_and_can_be_listed_and_forgotten(home):
    home.mkdir()
    (home / "terms.json").write_text((SAMPLES / "terms-1.json").read_text())
    assert (
        '["ulluco"], "unsure": []'
        in run("hear", "--for", "theme:vegetables", "--text", typed="ulluco")[1]
    )
    assert run("terms")[1] == "vegetables: ulluco\n"
    assert [run("terms", "--forget", "Ulluco")[0] for _ in range(2)] == [0, 2]
