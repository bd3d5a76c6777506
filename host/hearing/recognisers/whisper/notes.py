"""Whisper's notes on what it could not write down. They are never a player's words."""

import re

from host.hearing.utterance import Word

_NOTE = re.compile(
    r"\[[^\]]*\]?|\([^)]*\)?|\*[^*]+\*|>>+"
    r"|\b(?:inaudible|unintelligible|indistinct)\b(?: (?:speech|chatter|talking|voices))?\W*",
    re.IGNORECASE,
)


def without_notes(words: tuple[Word, ...]) -> tuple[Word, ...]:
    text = " ".join(word.text for word in words)
    # Blanked letter by letter, so that the words keep their places.
    blanked = _NOTE.sub(lambda note: re.sub(r"\S", "\0", note[0]), text)
    kept = (each.replace("\0", "") for each in blanked.split(" "))
    pairs = zip(words, kept, strict=False)
    return tuple(
        word._replace(text=left)
        for word, left in pairs
        if left == word.text or any(map(str.isalnum, left))
    )
