"""The word lists against what people really name, and against words that they do not mean."""

import csv
from pathlib import Path

from host.base.bundle import BUNDLED
from host.base.spelling import key
from host.hearing.utterance import Attempt, Utterance
from host.language.en.vocabulary import singulars
from host.referee.terms import for_theme
from host.store import themes


def _counts(theme: str, word: str) -> bool:
    return bool(
        for_theme(themes.bundled()[theme], 8).named(Attempt((Utterance.of_text(word),))).terms
    )


def coverage(recordings: Path) -> dict[str, object]:
    with (recordings / "terms.csv").open() as file:
        rows = list(csv.DictReader(file))
    figures: dict[str, object] = {}
    for name, theme in {"animals": "animals", "fruits": "fruit"}.items():
        mentions = [(row["term"], int(row["people"])) for row in rows if row["theme"] == name]
        counted = sum(people for term, people in mentions if _counts(theme, term))
        figures[f"{theme}: % of mentions counted"] = round(
            100 * counted / sum(n for _, n in mentions), 1
        )
    return figures


def outsiders() -> dict[str, object]:
    """An everyday word is from outside a theme if its list has neither it nor its singular."""
    everyday = (BUNDLED / "cards/words/everyday.txt").read_text("utf-8").split()
    shares = {}
    for id_, theme in themes.bundled().items():
        listed = theme.lexicon.terms
        outside = [
            w for w in everyday if listed.keys().isdisjoint([key(w), *singulars(w), f"{w}s"])
        ]
        shares[id_] = 100 * sum(_counts(id_, word) for word in outside) / len(outside)
    worst = max(shares, key=shares.__getitem__)
    return {f"% of outside words counted, worst theme ({worst})": round(shares[worst], 2)}
