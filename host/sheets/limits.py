"""How large a deck's file may be. These limits keep a check within seconds, on a small machine."""

from host.base.errors import BadInput, Message

LARGEST_FILE = 20_000_000  # Bytes.
LARGEST_UNPACKED = 100_000_000  # Bytes in a workbook's parts, and characters in a sheet.
MOST_CARDS = 50_000  # In a deck, and rows under a sheet's header.
MOST_ROWS = MOST_CARDS + 100  # Read before the header is known, so with room for titles.
MOST_TERMS = 200_000  # In a deck.
MOST_ANSWERS = 20  # That are gathered for one question from rows that repeat it.
MOST_CELLS = 1_000_000  # In a sheet: enough for the most cards, at 20 columns each.
MOST_COLUMNS = 1000  # In a sheet.
LONGEST_CELL = 1000  # Characters.


def too_large(what: str, /, **facts: object) -> BadInput:
    """`what` is the id of the message that says which limit was passed."""
    return BadInput("deck-too-large", what=Message(what, **facts))


def too_many_rows() -> BadInput:
    return too_large("too-many-rows", most=MOST_CARDS)


def check_cards(count: int) -> None:
    if count > MOST_CARDS:
        raise too_large("too-many-cards", most=MOST_CARDS)
