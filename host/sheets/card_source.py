"""What a game tells the rest of the program about its cards."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic

from host.base.errors import Message
from host.base.record import R
from host.referee.lexicon import Theme
from host.sheets.columns import SheetLayout
from host.sheets.question import Question
from host.store.own_decks import OwnDeck, Section


def _no_messages(*_: object) -> Iterable[Message]:
    return ()


@dataclass(frozen=True)
class BundledOnly:
    """Cards that a game's own files have and a family's deck may not. They are left out."""

    matches: Callable[[Mapping[str, Any]], bool]
    """Given a card's fields, before they are validated."""
    message: str
    """The id of a message that says what they are, with their `count`."""


@dataclass(frozen=True)
class FromQuiz(Generic[R]):
    """How a kind of card is made of a quiz's question."""

    has_choices: bool
    """Which questions it takes: those with choices, or those without."""
    card: Callable[[Question], R]
    """Raises Invalid for one that it cannot play. The card's id is replaced afterwards."""


@dataclass(frozen=True)
class CardKind(Generic[R]):
    """One kind of card that a family can write."""

    section: Section[R]
    id_prefix: str
    """The cards of a deck are numbered as PREFIX-1, PREFIX-2 and so on, in their field `id`."""
    count_messages: tuple[str, str] = ("count-one-card", "count-cards")
    """The ids of the messages for one card and for several. Both are given the `count`."""
    sheet: SheetLayout[R] | None = None
    """None if they can be written only as TOML or JSON."""
    quiz: FromQuiz[R] | None = None
    template: Path | None = None
    """A CSV file, which `decks new` offers under the section's name."""
    advice: Callable[[Sequence[R]], Iterable[Message]] = _no_messages
    """Warnings of what will not play well by ear."""
    native_faults: Callable[[Sequence[R], Mapping[str, Theme]], Iterable[Message]] = _no_messages
    """Given the cards and themes of a TOML or JSON deck, what a sheet could not have got wrong."""
    native_marker: str | None = None
    """The field by which one is known in a file's list of `cards`.

    A card with no kind's marker is taken to be of the first kind.
    """
    bundled_only: BundledOnly | None = None

    def count(self, deck: OwnDeck) -> int:
        return len(self.section.cards(deck))


@dataclass(frozen=True)
class CardSource:
    """The defaults are those of a game that has no cards."""

    check: Callable[[], object] = lambda: None
    """Loads the game's own cards. Raises BadInput if they are damaged."""
    kinds: tuple[CardKind[Any], ...] = ()
    plays_themes: bool = False
    theme_advice: Callable[[Theme], Iterable[Message]] = _no_messages
    """Warnings of how a family's theme will play in this game."""

    @property
    def sections(self) -> list[Section[Any]]:
        return [kind.section for kind in self.kinds]

    def has_cards(self, deck: OwnDeck) -> bool:
        """Whether a family's deck has any cards for the game."""
        has_themes = self.plays_themes and bool(deck.themes)
        return has_themes or any(kind.count(deck) for kind in self.kinds)


def all_kinds(sources: Iterable[CardSource]) -> list[CardKind[Any]]:
    return [kind for source in sources for kind in source.kinds]


def all_sections(sources: Iterable[CardSource]) -> list[Section[Any]]:
    """In the order in which a deck stores them."""
    return [section for source in sources for section in source.sections]
