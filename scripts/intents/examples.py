"""The example sentences, as the classifier is shown them."""

import hashlib
import json
import random
import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

from host.base.spelling import words
from host.language.en.sentences.clauses import sentence
from host.language.en.sentences.features import STAND_INS, for_encoder, terms
from host.language.sentences.mentions import Spotter
from host.language.wording import PROMPTS

_NEW_NAMES = words(
    "Amir Bella Chloe Dev Ethan Freya Grace Hassan Isla Jack Kofi Lucy Mia Noah Olu Priya Ruby"
    " Sophie Theo Uma Vera Wei Yusuf Zoe Mum Dad Gran Nana Mummy Daddy Ollie Katie Ben Emma"
)


class Example(NamedTuple):
    label: str
    words: tuple[str, ...]


def written() -> Iterator[tuple[str, str]]:
    """Each label and sentence, with its placeholders."""
    for path in sorted([*PROMPTS.glob("examples/*.toml"), *PROMPTS.glob("*/examples*.toml")]):
        file = tomllib.loads(path.read_text("utf-8"))
        tables = {f"{group}.": table for group, table in file.pop("answers", {}).items()}
        for prefix, table in [*tables.items(), *(("", table) for table in file.values())]:
            for name, lines in table.items():
                yield from ((prefix + name, line) for line in lines.splitlines() if line.strip())


def examples() -> list[Example]:
    chance, spotter, found = random.Random(1), Spotter((), {}, {}), []
    for label, line in written():
        text = re.sub(r"{(\w+)}", lambda m: STAND_INS.get(m[1]) or chance.choice(_NEW_NAMES), line)
        found.append(Example(label, tuple(spotter.find(sentence(text)).masked("picture"))))
    return list(dict.fromkeys(each for each in found if each.words))


def digest(shown: list[Example]) -> str:
    """It changes with the examples, and with what the classifier is shown of them."""
    features = [(label, for_encoder(said), sorted(terms(said))) for label, said in shown]
    return hashlib.sha256(json.dumps(features).encode()).hexdigest()
