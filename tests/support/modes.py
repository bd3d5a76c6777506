"""Each way to play, as the command line would set it, and a player who sees a game through."""

from tests.support.typed_table import greeted

GAMES = ("ten-seconds", "four-pictures")
CLASS = (
    *("Ana", "Ben", "Cleo", "Dmitri", "Eve", "Farid", "Gus", "Hana", "Ivo", "Jun", "Kofi", "Lena"),
    *("Mateo", "Nia", "Omar", "Priya", "Quinn", "Rosa", "Sven", "Tariq", "Uma", "Vera", "Wei"),
    *("Xavi", "Yuki", "Zeb", "Astrid", "Bruno", "Carmen", "Declan"),
)
TEAMS = {"Owls": ("Ana", "Ben", "Cleo"), "Foxes": ("Dmitri", "Eve")}
MODES = {
    "alone": {"players": ("Ana",), "rivals": 1},
    "five-rivals": {"players": ("Ana",), "rivals": 5, "rival_level": "easy"},
    "two-and-rivals": {"players": ("Ana", "Ben"), "rivals": 2, "rival_level": "hard"},
    "teams": {"teams": TEAMS},
    "team-and-rival": {"teams": {"Owls": ("Ana", "Ben")}, "rivals": 1},
    "class": {"players": CLASS, "split": 6},
    "house-rules": {"players": CLASS[:3], "level": "easy", "sums": False, "standing": False},
    "own-die": {"players": CLASS[:2], "own_die": True, "rivals": 1},
    "box": {"players": CLASS[:3], "has_box": True},
    "box-in-teams": {"teams": TEAMS, "has_box": True},
}


def begun(mode, game="ten-seconds", config=None, **options):
    return greeted(config, game=game, **MODES[mode] | options)


def play_out(table, until=lambda: False):
    """With the first option each time."""
    for _ in range(3000):
        if table.asked[1] == "again" or until():
            return table
        table.say(table.options[0] if table.options else "")
    raise AssertionError(table.reply)


def told(table):
    return [event["text"] for event in table.all("say")]
