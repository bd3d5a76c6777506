"""Very large sheets."""

import json

import pytest

from tests.support.messages import refused
from tests.support.sheets import book, deck, rows, terms, written


@pytest.mark.parametrize("blank", ["\n", "\r", "\r\n", ",,\n", "  \n", '"",""\n'], ids=ascii)
def test_millions_of_empty_rows_are_skipped_and_counted(blank):
    count = 19_000_000 // len(blank)
    with refused(f'Row {count + 3}: "spaces" is "9"'):
        deck(f"challenge,spaces\nHop,1\n{blank * count}Sing,9\n")


def grid_of(count, width):
    cells = [f"t{n}" for n in range(count + width)]
    return written(cells[at : at + width] for at in range(0, len(cells), width))


def as_json(count):
    return json.dumps({"name": "Many", "terms": [f"t{n}" for n in range(count)]})


LIMITS = {
    "terms": (200_000, lambda n: deck(grid_of(n, 5)), lambda d: sum(map(len, terms(d).values()))),
    "terms in JSON": (
        200_000,
        lambda n: deck(as_json(n), "a.json"),
        lambda d: d.themes["many"].size,
    ),
    "rows": (50_000, lambda n: deck(grid_of(n, 1)), lambda d: d.themes["t0"].size),
    "cards": (
        50_000,
        lambda n: deck("Ours\nchallenge,spaces\n" + "hop,1\n" * n),
        lambda d: len(d.challenges),
    ),
    "columns": (1000, lambda n: deck(grid_of(n, n)), lambda d: len(d.themes)),
    "columns in xlsx": (
        1000,
        lambda n: deck(book(wide=rows(grid_of(n, n)))),
        lambda d: len(d.themes),
    ),
    "sheets": (
        100,
        lambda n: deck(book(**{f"s{at}": [[f"t{at}"], ["cat"]] for at in range(n)})),
        lambda d: len(d.themes),
    ),
    "characters": (
        1000,
        lambda n: deck(f"challenge,question\nHop,{'a' * n}{' ' * 3000}\n"),
        lambda d: len(d.challenges[0].tell),
    ),
}


@pytest.mark.parametrize("what", LIMITS)
def test_a_limit_is_exact(what):
    limit, make, measure = LIMITS[what]
    assert measure(make(limit)) == limit
    with refused(f"more than {limit:,} "):
        make(limit + 1)


def test_the_limit_on_size_is_exact():
    assert terms(deck(b"Pets\ncat".ljust(20_000_000, b"\n"))) == {"pets": ["cat"]}
    with refused("more than 20 MB"):
        deck(b"Pets\ncat".ljust(20_000_001, b"\n"))
