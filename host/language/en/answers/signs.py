"""The names of signs that stand alone, as a quiz's answers and choices may."""

_NAMES = {
    **dict.fromkeys("-\N{MINUS SIGN}\N{EN DASH}", "minus"),
    **dict.fromkeys("*\N{MULTIPLICATION SIGN}", "times"),
    "+": "plus",
    "÷": "divided by",
    "/": "slash",
    "=": "equals",
    "<": "less than",
    ">": "greater than",
    "%": "percent",
    "#": "hash",
    "@": "at sign",
    "&": "ampersand",
    "?": "question mark",
    "!": "exclamation mark",
    ".": "full stop",
    ",": "comma",
    ";": "semicolon",
    ":": "colon",
}


def named(text: str) -> str:
    """Any other text is left as it is."""
    return _NAMES.get(text, text)
