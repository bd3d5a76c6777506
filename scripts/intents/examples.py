"""The example sentences, and the variations of them that the classifier is trained on."""

import hashlib
import json
import random
import re
import tomllib
from collections.abc import Sequence
from typing import NamedTuple

from host.base.spelling import words
from host.games.four_pictures import deck
from host.language.en.sentences.clauses import sentence
from host.language.en.sentences.masking import STAND_INS
from host.language.sentences.mentions import Spotter
from host.language.wording import PROMPTS

_NEW_NAMES = words(
    "Amir Bella Chloe Dev Ethan Freya Grace Hassan Isla Jack Kofi Lucy Mia Noah Olu Priya Ruby"
    " Sophie Theo Uma Vera Wei Yusuf Zoe Mum Dad Gran Nana Mummy Daddy Ollie Katie Ben Emma"
    " Pops Bex Jojo Tommy Gigi Siobhan Mateo Aaliyah Dmitri Rose Charlie Harry Margaret Frank"
)
_FAMILY = re.compile(r"(?i)\b(m[uo]m(my)?|dad(dy)?|gran(ny|dma|dpa|dad)?|nana?)\b")
_TITLES = re.compile(r"(?i)\b(ten seconds|four pictures)\b")
_BEFORE = ("um", "oh", "er", "well", "hmm", "so", "right", "ooh", "ha", "hey", "okay", "sorry")
_AFTER = ("please", "then", "thanks", "love", "mum", "dad")
_TALK = ("other", "unsupported")
_WITH_AN_ASIDE = range(4, 11)  # Words. Fewer would be lost in it, and more have one already.
_LONGEST_ASIDE = 8


class Example(NamedTuple):
    label: str
    text: str
    """With its placeholders."""


def examples() -> list[Example]:
    found: list[Example] = []
    for path in sorted([*PROMPTS.glob("examples/*.toml"), *PROMPTS.glob("*/examples.toml")]):
        file = tomllib.loads(path.read_text("utf-8"))
        tables = {f"{group}.": table for group, table in file.pop("answers", {}).items()}
        for prefix, table in [*tables.items(), *(("", table) for table in file.values())]:
            for name, lines in table.items():
                found += (
                    Example(prefix + name, line) for line in lines.splitlines() if words(line)
                )
    return found


def digest() -> str:
    return hashlib.sha256(json.dumps(examples()).encode()).hexdigest()


class Variations:
    """Each example is shown differently every time, so that no accident comes to mark a label."""

    def __init__(self, written: Sequence[Example], seed: int) -> None:
        talk = (text for label, text in written if label == "other" and "?" not in text)
        self._asides = [text for text in talk if len(text.split()) <= _LONGEST_ASIDE]
        self._chance, self._spotter = random.Random(seed), Spotter((), {}, {})
        self._pictures = {name.lower() for card in deck.bundled().cards for name in card.pictures}

    def of(self, example: Example) -> tuple[str, ...]:
        chance, (label, text) = self._chance, example
        # A request may come with any remark. A remark beside an answer could change its meaning.
        if "." not in label and len(text.split()) in _WITH_AN_ASIDE and chance.random() < 0.12:
            aside = chance.choice(self._asides)
            text = f"{aside}. {text}" if chance.random() < 0.65 else f"{text}. {aside}"
        if len(text.split()) > 1 and chance.random() < 0.15:
            text = f"{chance.choice(_BEFORE)}, {text}"
        if len(text.split()) > 2 and chance.random() < 0.08:
            text = f"{text.rstrip('.!?')}, {chance.choice(_AFTER)}"
        # A family's Mum is often a player, and talk about dinner may name a picture.
        if label != "names.choice" and chance.random() < 0.5:
            text = _FAMILY.sub("{player}", text)
        if label in _TALK and chance.random() < 0.35:
            said = (
                w if w.strip(",.!?") not in self._pictures else "{picture}" for w in text.split()
            )
            text = " ".join(said)
        if ("game" in label or label == "rules") and chance.random() < 0.5:
            text = _TITLES.sub("{game}", text)
        if chance.random() < 0.25:
            text = re.sub(r"[,.!?]", "", text)
        text = re.sub(r"{(\w+)}", lambda m: STAND_INS.get(m[1]) or chance.choice(_NEW_NAMES), text)
        return self._spotter.find(sentence(text)).masked("picture")
