"""A sentence as the classifier is shown it, so that one example serves for any name or number."""

from collections.abc import Iterator, Mapping, Sequence

from host.language.en.names import is_possessive
from host.language.en.sentences.clauses import Sentence
from host.language.en.sentences.commitment import Span

STAND_INS = {"player": "sam", "number": "three", "picture": "lantern", "game": "bingo"}
"""For each kind of thing, the word that takes its place."""

_CONTRACTIONS = (
    "can't don't doesn't didn't won't wouldn't couldn't shouldn't isn't aren't wasn't weren't"
    " haven't hasn't ain't i'm i'll i'd i've we've he's she's they're you're you've it's that's"
    " there's let's what's who's where's how's"
)
_WITH_APOSTROPHE = {each.replace("'", ""): each for each in _CONTRACTIONS.split()}


def _spelt(key: str, written: str) -> Iterator[str]:
    """With the apostrophe that the sentence model was trained on."""
    plain = written.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    word = plain if plain.replace("'", "") == key else key
    yield from filter(None, _WITH_APOSTROPHE.get(word, word).replace("'", " ' ").split())


def masked(said: Sentence, spans: Mapping[str, Sequence[Span]]) -> tuple[str, ...]:
    """With a stand-in for the spans of each kind, and a comma or question mark after a clause."""
    shown = [list(_spelt(word.key, word.written)) for word in said.words]
    for kind, mentions in spans.items():
        for start, end, _ in mentions:
            owns = is_possessive(said.words[end - 1].written)
            shown[start:end] = [[STAND_INS[kind], *("'", "s") * owns], *[[]] * (end - start - 1)]
    found: list[str] = []
    for word, after, pieces in zip(said.words, (*said.words[1:], None), shown, strict=True):
        found += pieces
        if after is None or after.clause != word.clause:
            found += ["?"] if word.clause in said.questions else [","] * bool(after)
    return tuple(found)
