"""How written words sound, by the eSpeak phonemiser that comes with Piper."""

import re
import threading
from collections.abc import Callable
from functools import cache, lru_cache

from anyascii import anyascii

from host.base.native_paths import ascii_folder

# eSpeak keeps its voice in a global, and both the voice and the matching use it.
_lock = threading.Lock()

_ALIKE = str.maketrans("ɐᵻɚɾɹɡʔɔʌ", "əɪətrgtɑə", "ˈˌː ̩,.;:!?")  # noqa: RUF001
"""Drops stress and length, and merges sounds that accents swap freely."""


@cache
def _phonemiser() -> Callable[[str, str], list[list[str]]]:
    from piper.phonemize_espeak import ESPEAK_DATA_DIR, EspeakPhonemizer

    return EspeakPhonemizer(ascii_folder(ESPEAK_DATA_DIR)).phonemize


def pronounced(text: str, accent: str = "en-us") -> list[str]:
    # Another script would be read out letter by letter, and [[ opens eSpeak's own markup.
    latin = "".join(c if ord(c) < 0x250 else anyascii(c) for c in text)
    with _lock:
        sentences = _phonemiser()(accent, latin.replace("[", " ").replace("]", " "))
    return [phoneme for sentence in sentences for phoneme in (*sentence, " ")][:-1]


@lru_cache(maxsize=16384)
def sound_of(text: str) -> str:
    """The same for words that sound the same: "leak" and "leek"."""
    return "".join(pronounced(text)).replace("ɔːɹ", "oɹ").translate(_ALIKE)


def syllables(sound: str) -> int:
    """Of what `sound_of` gives."""
    return len(re.findall("[aeiouæɑəɛɜɪʊ]+", sound))  # noqa: RUF001
