"""Functions that fail, to stand in for a recogniser or a voice."""

import time

SECRET = "the key is under the mat"


def crash(*_):
    raise RuntimeError


def hang(*_):
    time.sleep(5)


def blurt(*_):
    raise KeyError(SECRET)
