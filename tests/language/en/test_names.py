"""Players' names, as they are said and spelt."""

import pytest

from host.language.en import names


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("Ana, Ben and Cleo.", ["Ana", "Ben", "Cleo"]),
        ("um, it's me, Oluwaseun, and Nguyễn", ["Oluwaseun", "Nguyễn"]),
        ("mum dad uncle bob", ["Mum", "Dad", "Uncle Bob"]),
        ("Mary Jane, Jean-Luc, O'Neill", ["Mary Jane", "Jean-Luc", "O'Neill"]),
        ("My name is Rose.", ["Rose"]),
        ("Ana and Ben, that's everyone", ["Ana", "Ben"]),
        ("Ana, Ben, Cleo, thanks", ["Ana", "Ben", "Cleo"]),
        ("Ana and Ben want to play", ["Ana", "Ben"]),
        ("Hi, I'm Ana and I'm eight", ["Ana"]),
        ("Me and my little brother Tom", [names.ME, "Tom"]),
        ("my mum, Ana, me and Dad", ["Mum", "Ana", names.ME, "Dad"]),
        ("My Linh, Ana and Ben", ["My Linh", "Ana", "Ben"]),
        ("can you pass the salt over here", []),
        ("me and you should go to the shops", []),
    ],
)
def test_names_are_taken_out_of_talk(line, found):
    assert names.several_names(line, typed=False) == found


def test_a_name_can_be_spelt():
    assert names.one_name("It's N-I-A-M-H.", typed=False) == "Niamh"


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        *[
            ("Ana", "Anna", True),
            ("Anna", "Hannah", True),
            ("Ben", "Ken", True),
            ("Sean", "Shawn", True),
        ],
        *[
            ("Ana", "Ben", False),
            ("Mum", "Dad", False),
            ("Cleo", "Carl", False),
            ("Red", "Green", False),
        ],
    ],
)
def test_names_that_sound_alike(one, other, alike):
    assert bool(names.mistaken_for(one, [other])) == alike
