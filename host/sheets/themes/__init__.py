"""Sheets of themes, which belong to no game."""
