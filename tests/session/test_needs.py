"""Players' needs are asked for, remembered and taken back."""

import pytest

from host.audio.sounds import Sound
from host.engine.pawns import Needs
from host.store.players import people
from host.tables.typed import PipedTable
from tests.support.program import GAME, run
from tests.support.ten_seconds import seated
from tests.support.typed_table import greeted


def test_a_misheard_name_does_not_pass_its_needs_on():
    people.remember("Ben", Needs(without=("sight",)))
    table = greeted().say("Ana and Ben", "Ana is seven", "rename Ben to Glen", "rename Ana to Zoe")
    assert "usual cards" in table.say("what does Glen need").reply
    assert (people.needs("Glen").given, people.needs("Zoe").child) == ({}, True)


@pytest.mark.parametrize("flags", [["Red=blind"], ["Anna=blind", "--players", "Ana,Ben"]])
def test_a_need_for_no_one_is_refused(flags):
    status, _, errors = run("--text", "--needs", *flags)
    assert (status, "not among --players" in errors) == (2, True)


def test_needs_are_remembered_by_name_and_can_be_taken_back():
    greeted(players=("Ana", "Ben")).say(
        "Red can't see", "give Ana twenty seconds", "Ana is seven", "undo"
    )
    later = greeted(players=("Zeb", "ana"))
    assert "I remember what suits ana." in later.reply
    told = later.say("what does green need").reply
    assert "ana gets cards that need no sight. ana gets 20 seconds." in told
    assert "easier" not in told
    later.say("Ana needs nothing special")
    assert people.needs("Ana") == Needs(seconds=0, child=False, without=())


def test_needs_by_flag():
    run(*GAME, "--needs", "Ana=blind,20s", "--needs", "green=age7")
    assert (people.needs("Ana").given, people.needs("Ben").given) == (
        {"without": ("sight",), "seconds": 20},
        {"child": True},
    )


def test_the_turn_sound_rings_for_a_blind_player_or_on_request(monkeypatch):
    sounds = []
    monkeypatch.setattr(PipedTable, "play", lambda _, sound: sounds.append(sound))
    table = seated(rolls=[3]).say("Ben can't see")
    assert Sound.TURN not in sounds
    table.say("pass")
    assert sounds.count(Sound.TURN) == 1
    table.say("ring on each turn", "pass")
    assert sounds.count(Sound.TURN) == 2


def test_a_need_given_before_any_name_is_asked_about_after_them():
    table = greeted().say("I'm blind")
    assert table.asked[1] == "names"
    assert table.say("Rosa and Kit").reply.endswith("Which player can't see?")
    assert "Kit gets cards that need no sight." in table.say("Kit").reply


@pytest.mark.parametrize("in_set_up", [True, False])
def test_undoing_a_need_and_a_new_name_leaves_both_names_as_they_were(in_set_up):
    people.remember("Omar", Needs(without=("standing",)))
    table = greeted().say("Ana and Kit") if in_set_up else seated("Ana", "Kit")
    table.say("Kit is a child", "Kit is called Omar")
    assert (people.needs("Omar").child, people.needs("Kit").child) == (True, None)
    table.say("undo")
    assert (people.needs("Omar"), people.needs("Kit").child) == (Needs(without=("standing",)), True)
    table.say("undo")
    assert (people.needs("Omar").child, people.needs("Kit").child) == (None, False)
    assert "Kit gets the usual cards" in table.say("what does green need").reply


@pytest.mark.parametrize("fault", ["newer", "unwritable"])
def test_needs_hold_for_the_run_though_they_cannot_be_stored(home, fault):
    home.mkdir()
    if fault == "newer":
        (home / "players.json").write_text('{"version": 2}')
    else:
        (home / "players.json.lock").mkdir()
    flags = (*GAME, "--needs", "Ana=blind", "--needs", "Ana=20s")
    _, prose, complaint = run(*flags, typed="what does Ana need\nBen is seven\n")
    assert "no sight.\nHost: Ana gets 20 seconds." in prose
    assert ("this run only" in complaint, "won't remember it" in prose) == (True, True)
