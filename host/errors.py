"""Failures that the user is told about in one plain message."""


class Trouble(Exception):
    """Something went wrong. The message names the cause and the way out."""

    status = 1


class BadInput(Trouble):
    """What the user gave us cannot be used."""

    status = 2
