"""A game as one object, which its folder hands to the registry."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from host.dialogue.conversation import Conversation
from host.dialogue.output import Output
from host.engine.log import Log
from host.engine.moves import HouseRules
from host.engine.pawns import Level
from host.engine.race import Opening
from host.language.en.choices import place_phrases, title_keywords, title_phrases
from host.language.interpreter import AnswerSet
from host.language.phrasebook import Phrase, Phrasebook, phrasebook
from host.language.script import Script, title_in
from host.session.game_host import GameContext, GameHost
from host.sheets.card_source import CardSource
from host.store import own_decks


@dataclass(frozen=True)
class GameOptions:
    """What the command line has settled."""

    game: str | None = None
    players: tuple[str, ...] = ()
    seed: int | None = None
    seconds: int | None = None
    track: int | None = None
    decks: tuple[str, ...] = ()
    mixed: bool = False
    teams: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """In place of `players`."""
    split: int = 0
    """How many teams to make."""
    rivals: int = 0
    rival_level: Level = "medium"
    has_box: bool = False
    level: Level = "medium"
    sums: bool = True
    standing: bool = True
    own_die: bool = False
    as_last_time: bool = False

    @property
    def names_everyone(self) -> bool:
        return bool(self.players or self.teams)

    @property
    def house(self) -> HouseRules:
        rules = {rule: getattr(self, rule) for rule in HouseRules.model_fields}
        return HouseRules.model_validate(rules | {"own_die": self.own_die or self.has_box})


@dataclass(frozen=True)
class SetupQuestion:
    """Its name is that of its line and of its group of answers. `chose-NAME-ANSWER` confirms it."""

    name: str
    offered: tuple[str, ...]
    is_settled: Callable[[GameOptions], bool] = lambda _: False

    @property
    def answers(self) -> AnswerSet:
        return AnswerSet((self.name,), either=self.offered)

    def allowed(self, book: Phrasebook) -> list[str]:
        return [phrase.meaning for phrase in book.answers(self.name)]


LENGTH = SetupQuestion("length", ("short", "full"), lambda options: bool(options.track))


@dataclass(frozen=True)
class GameDefinition:
    name: str
    """As the command line and the saves give it."""
    prompts: Path
    """The folder with its lines.toml and phrases.toml."""
    rules: type[Log[Any, Any]]
    set_up: Callable[[Opening, Mapping[str, str], GameOptions], Opening]
    """Adds the game's own part, given the answer to each of its `questions` that was asked."""
    host: Callable[[GameContext, Any], GameHost[Any, Any]]
    who_begins: str
    """The name of the question, and of its line, that finds the first player."""
    questions: tuple[SetupQuestion, ...] = ()
    cards: CardSource = field(default_factory=CardSource)
    stylesheet: Path | None = None
    """For the classes that its tiles and buttons name."""
    practice: Callable[[Conversation, GameOptions], None] | None = None
    hearing_questions: tuple[str, ...] = ()
    """Groups of answers that `tablehost hear --for` takes."""

    @property
    def title(self) -> str:
        return title_in(self.prompts)

    def decks(self) -> list[str]:
        """The names of the family's that have cards for it."""
        found = own_decks.still_there(own_decks.names(), self.cards.sections)
        return [name for name, deck in found.items() if self.cards.has_cards(deck)]

    def run_practice(self, talk: Conversation, options: GameOptions) -> None:
        assert self.practice is not None
        talk.out.script.use(self.prompts)
        self.practice(talk, options)


class GameList:
    """The games on offer. The first is played where none is named."""

    def __init__(self, games: Sequence[GameDefinition]) -> None:
        self._games = {game.name: game for game in games}
        self.names = list(self._games)

    def __iter__(self) -> Iterator[GameDefinition]:
        return iter(self._games.values())

    def __getitem__(self, name: str) -> GameDefinition:
        return self._games[name]

    @property
    def with_practice(self) -> GameDefinition | None:
        return next((game for game in self if game.practice), None)

    @property
    def phrasebook(self) -> Phrasebook:
        return phrasebook(*(game.prompts for game in self))

    def describe(self, out: Output) -> None:
        for game in self:
            out.speak(Script(game.prompts).line("about"))

    @property
    def answers(self) -> AnswerSet:
        """To the question which game to play."""
        book, titles = self.phrasebook, {game.name: game.title for game in self}
        phrases = (*self.phrases("game"), *place_phrases(book, self.names))
        keywords, either = partial(title_keywords, book, titles), tuple(titles)
        return AnswerSet(("game",), phrases, keywords=keywords, thing="game", either=either)

    def phrases(self, frame: str) -> tuple[Phrase, ...]:
        """The ways to name each game, within a frame of the phrasebook."""
        return title_phrases(self.phrasebook, frame, {game.name: game.title for game in self})
