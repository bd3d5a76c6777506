"""Finding the latest saved game."""

from host.base.record import Record
from host.store.saves import NoSave, SaveFile
from tests.support.messages import refused


def saved(room):
    (file := SaveFile(room)).write("game", Record(), [])
    return file


def test_having_no_save_is_an_error_only_where_one_was_asked_for(home):
    assert SaveFile.find_latest(home) is None
    with refused("There is no saved game", NoSave):
        SaveFile.latest(home)


def test_a_save_is_found_only_while_no_other_host_has_it(home):
    file = saved(home)
    with refused("another Tablehost"):
        SaveFile.find_latest(home)
    file.release()
    assert SaveFile.find_latest(home).paths == file.paths


def test_the_game_in_play_can_be_left_out(home):
    assert SaveFile.find_latest(home, but=saved(home)) is None
