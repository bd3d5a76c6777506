"""Loading the cards of Ten Seconds."""

import shutil
from dataclasses import replace

import pytest

from host.base.bundle import BUNDLED
from host.engine.seats import COLOURS
from host.games.ten_seconds import deck
from host.games.ten_seconds.rules.dealer import task_for
from tests.support.messages import refused
from tests.support.ten_seconds import draw, game_of


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("ten-seconds/deck.toml", "value = 2", "value = 9", "less than or equal to 4"),
        ("ten-seconds/deck.toml", '"animals"', '"aminals"', "needs the theme aminals"),
        ("ten-seconds/deck.toml", 'pool = "adding"', "", "adding must have a pool"),
        ("ten-seconds/deck.toml", '"themes-2"', '"themes-1"', "more than one card"),
        ("ten-seconds/deck.toml", 'pool = "adding"', 'pool = "x"', "needs the pool x"),
        ("ten-seconds/board.toml", "die =", "die", "board.toml"),
        ("themes/months.toml", '"closed"', '"shut"', "scope"),
    ],
)
def test_faulty_data_is_refused_with_its_cause(tmp_path, file, old, new, complaint):
    cards = shutil.copytree(BUNDLED / "cards", tmp_path / "cards")
    (cards / file).write_text((cards / file).read_text("utf-8").replace(old, new, 1), "utf-8")
    with refused(complaint):
        deck.bundled(cards)


def test_a_task_calls_the_colour_dice_by_the_boxs_names():
    names = {colour: f"<{number}>" for number, colour in enumerate(COLOURS)}
    draw(game := game_of(), "balloon-baboon")
    task = task_for(game.state, replace(deck.bundled(), colour_names=names), seed=1)
    assert len(task.colours) == 2
    for text in (task.tell, task.answer):
        assert all(names[colour] in text and colour not in text for colour in task.colours)
