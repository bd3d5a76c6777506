"""Where the data that ships with the program is. Only the standard library is used."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
"""Holds cards/, prompts/ and models/: inside the package in a wheel, beside it in a checkout."""
