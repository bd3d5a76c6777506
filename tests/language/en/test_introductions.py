"""Who is playing, as families say it."""

import pytest

from host.language.en.introductions import introductions


def found(line, **how):
    return "; ".join(" ".join(filter(None, each)) for each in introductions(line, **how))


@pytest.mark.parametrize("typed", [True, False])
@pytest.mark.parametrize(
    ("line", "people"),
    [
        (
            "ok so there's me, I'm Sarah, and Tom, and Lily who's seven, and Grandpa Joe",
            "Sarah; Tom; Lily 7; Grandpa Joe",
        ),
        ("Ana, Ben and our six-year-old Cleo", "Ana; Ben; Cleo 6"),
        ("Ana and Ben are 7 and 9", "Ana 7; Ben 9"),
        ("you can call me Sam", "Sam"),
        ("Ana and Ben, and Ben's 9", "Ana; Ben 9"),
        ("Ana, Ben and Cleo, who are both ten", "Ana; Ben 10; Cleo 10"),
        ("Sarah, but they call her Mummy, and Tom", "Sarah Mummy; Tom"),
        ("I'm Ana, and this is my husband, Ben", "Ana; Ben"),
        ("I'm Ben and I'm six and three quarters, and Ana's playing too", "Ben 6; Ana"),
        ("Ben, and my mum, her name is Ana", "Ben; Ana"),
        ("Bonjour, it's Ana and young Ben", "Ana; Ben"),
        ("Hiya, Ana and Ben", "Ana; Ben"),
        ("hello? is it on?", ""),
        ("um, okay, so", ""),
        ("no, a new one", ""),
        ("who goes first, Ana or Ben?", ""),
        ("the red team, the blue team and the green team", ""),
    ],
)
def test_names_with_ages_and_second_names_and_never_other_talk(line, people, typed):
    assert found(line, typed=typed) == people


@pytest.mark.parametrize(
    "line",
    [
        "Hope, Biscuit, River",
        "Tom A, Team B",
        "Do Yoon, He Ping, So Young",
        "Ana Mary Jane Smith, Ben",
    ],
)
def test_a_typed_name_may_be_any_words(line):
    assert found(line, typed=True) == line.replace(",", ";")


@pytest.mark.parametrize(
    ("line", "people"),
    [
        ("Put down Amara and Kofi for a start", "Amara; Kofi"),
        ("Put down Ana, Max, who is six, and Ben", "Ana; Max 6; Ben"),
        ("Steve's only watching, and we have Wendy and Omar", "Wendy; Omar"),
        ("Jen and Cody, no, Cody has gone, so just Jen and Scott", "Jen; Scott"),
    ],
)
def test_names_among_other_words(line, people):
    assert found(line, typed=False, loosely=True) == people


def test_myself_is_the_speaker_and_no_name():
    assert [each.name for each in introductions("There's myself and Ana", typed=True)] == [
        "",
        "Ana",
    ]
