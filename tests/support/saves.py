"""Reads back the games that a test has saved."""

from host.games import registry
from host.session.saved_game import restore
from host.store.saves import SaveFile

THREE = {"seed": 3, "players": ("Ana", "Ben", "Cleo")}


def kept(room):
    game = restore(SaveFile.latest(room), registry.games())
    game.file.release()
    return game


def files(home):
    return sorted(home.glob("saves/*.jsonl")) + sorted(home.glob("saves/*.copy"))
