"""Failures that the user is told about in one plain message."""

import traceback


class Trouble(Exception):
    """Something went wrong. The message names the cause and the way out."""

    status = 1


class BadInput(Trouble):
    """What the user gave us cannot be used."""

    status = 2


def traced(error: BaseException, *, private: bool) -> str:
    """For the log. Private leaves the message out, since it could quote what an idle room said."""
    if not private:
        return "".join(traceback.format_exception(error)).rstrip()
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}".rstrip()
