"""The templates that a family fills in."""

import pytest

from host.base.bundle import BUNDLED
from host.sheets import templates
from tests.support.messages import refused
from tests.support.sheets import CLEAN, SOURCES, advice_on, deck, deck_in, rows, workbook


def test_what_the_templates_mean():
    found = deck(workbook(*map(rows, CLEAN.values())))
    assert found.themes["things-in-a-tent"].terms.splitlines()[1:3] == [
        "torch, flashlight",
        "canapé",
    ]
    assert [(card.judging, card.value) for card in found.challenges][1:3] == [
        ("order", 3),
        ("each", 1),
    ]
    assert found.pictures[0].three.answer == ("canoe", "scooter", "ferry")
    assert advice_on(found) == []


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx"])
@pytest.mark.parametrize("kind", templates.available(SOURCES))
def test_a_template_reads_back_and_replaces_no_file(tmp_path, kind, ending):
    templates.write(kind, path := tmp_path / f"deck.{ending}", SOURCES)
    assert deck_in(path) == deck_in(BUNDLED / f"cards/templates/{kind}.csv")
    with refused("exists"):
        templates.write(kind, path, SOURCES)
