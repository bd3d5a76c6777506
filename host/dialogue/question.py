"""A question: how it is put, what may answer it, and how long the host waits."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from host.dialogue.scene import Button, ButtonKind
from host.engine.seats import COLOURS, Colour, Seats
from host.language.grammar import Grammar, Meaning
from host.language.interpreter import AnswerSet, Interpreter
from host.language.phrasebook import Phrase, Phrasebook
from host.language.sentences.cues import cues_of
from host.language.sentences.reader import SentenceModel, SentenceReader


class Option(NamedTuple):
    """An answer that is offered: read out, shown on a button, and given a number key."""

    label: str
    meaning: Meaning


def options_of(book: Phrasebook, group: str, *meanings: str) -> tuple[Option, ...]:
    return tuple(Option(book.label(group, name), Meaning(name)) for name in meanings)


def player_options(seats: Seats) -> tuple[Option, ...]:
    return tuple(Option(name, Meaning("player", (colour,))) for colour, name in seats.items())


@dataclass(frozen=True)
class Prompt:
    line: str = ""
    in_full: str = ""
    """The line, where it is too short to stand alone after an interruption."""
    hint: str = ""
    """How to answer, where there are no options to read out."""
    simpler: str = ""
    """How to answer after a second miss, in place of the line `simpler-QUESTION`."""
    recap: tuple[str, ...] = ()
    """What "repeat" must include."""
    likely_replies: tuple[str, ...] = ()
    """Lines that are rendered while the host waits."""


@dataclass(frozen=True)
class NumberKeys:
    count: int
    """How many make an answer."""
    read: Callable[[tuple[int, ...]], Meaning | None]


class Control(NamedTuple):
    button: Button
    meaning: Meaning


class TextField(NamedTuple):
    label: str
    read: Callable[[str], Meaning | str]
    """What a text means, or why it will not do."""


@dataclass(frozen=True)
class Together:
    """Pads answer side by side. A tap neither stops the host's talk nor closes a prompt."""

    topic: Hashable
    """Questions with the same one are one question to a pad."""
    awaited: tuple[Colour, ...] = ()
    answered: tuple[Colour, ...] = ()
    leanings: Mapping[Colour, tuple[int, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Controls:
    """What keys and pads do, where that is more than to pick one of the question's options."""

    number_keys: NumberKeys | None = None
    buttons: Mapping[Colour, tuple[Control, ...]] | None = None
    """For each pad. Without it, whoever is asked gets the options."""
    heading: str = ""
    """Over the buttons, in place of the line."""
    style: str = ""
    """A class for the buttons, in the game's stylesheet."""
    caption: str = ""
    """For everyone who is not asked, in place of the heading."""
    more: tuple[Option, ...] = ()
    """Buttons after the options, for answers that are not read out."""
    yes_no: tuple[str, str] = ("yes", "no")
    """The answers whose buttons always stand in the same two places."""
    text: TextField | None = None
    together: Together | None = None
    covers_card: bool = False


@dataclass(frozen=True)
class Timing:
    reminds: bool = True
    """Whether to ask again, once, after a silence."""
    timeout: float | None = None
    """Seconds after which silence is the answer."""
    asks_back: bool = True
    """Whether to ask again when in doubt. Not while the table argues."""
    already_asked: bool = False
    after_the_line: tuple[Meaning, ...] = ()
    """Spoken answers that do not count if they end before the host has finished asking."""


@dataclass(frozen=True)
class Addressees:
    """Whose voices may answer, where that is not just the player who is named."""

    also: tuple[str, ...] = ()
    anyone: bool = False
    barred: tuple[str, ...] = ()
    """Those whom the answer is about, and who are told that it is not theirs to give."""
    is_personal: Callable[[Meaning], bool] = lambda _: True
    """Whether an answer must come from one who was asked."""


@dataclass(frozen=True)
class Question:
    name: str
    """As the `ask` event gives it."""
    prompt: Prompt = field(default_factory=Prompt)
    answers: AnswerSet = field(default_factory=AnswerSet)
    options: tuple[Option, ...] = ()
    player: str | None = None
    controls: Controls = field(default_factory=Controls)
    timing: Timing = field(default_factory=Timing)
    is_move: bool = False
    """Whether "undo" would take its answer back."""
    secret: bool = False
    """Whether an answer that is not spoken must be hidden."""
    answering_commands: Mapping[Meaning, str] = field(default_factory=dict)
    """Commands that answer it, each with the name of that answer."""
    addressees: Addressees = field(default_factory=Addressees)

    @property
    def asked(self) -> frozenset[str]:
        """Those whose voices are listened for. Empty where anyone may answer."""
        if self.player is None or self.addressees.anyone:
            return frozenset()
        return frozenset((self.player, *self.addressees.also))

    def is_personal(self, meaning: Meaning) -> bool:
        """Whether it is an answer that must come from one who was asked."""
        return bool(self.asked) and not meaning.command and self.addressees.is_personal(meaning)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(option.label for option in self.options)

    def with_line(self, line: str) -> Self:
        return replace(self, prompt=replace(self.prompt, line=line))

    def again(self, *, aloud: bool = True) -> Self:
        """As it is put after an interruption."""
        line = self.prompt.in_full or self.prompt.line
        prompt = replace(self.prompt, line=line if aloud else "", in_full=line)
        return replace(self, prompt=prompt, timing=replace(self.timing, already_asked=False))

    def barring(self, names: Iterable[str]) -> Self:
        barred = tuple(name for name in names if name != self.player)
        return replace(self, addressees=replace(self.addressees, barred=barred))

    def buttons(self, seats: Seats) -> Mapping[Colour, tuple[Control, ...]]:
        if self.controls.buttons is not None:
            return self.controls.buttons
        offered = self._yes_first((*self.options, *self.controls.more))
        return {colour: offered for colour in seats if self.player in (None, seats[colour])}

    @property
    def screen_labels(self) -> tuple[str, ...]:
        if self.controls.buttons is not None:
            return ()
        return tuple(each.button.label for each in self._yes_first(self.options))

    def _yes_first(self, options: Iterable[Option]) -> tuple[Control, ...]:
        controls = map(self._control, options)
        return tuple(sorted(controls, key=lambda each: each.button.kind != "yes"))

    def _control(self, option: Option) -> Control:
        yes, no = self.controls.yes_no
        kinds: dict[str, ButtonKind] = {yes: "yes", no: "no"}
        colour = next((each for each in COLOURS if each in option.meaning.details), None)
        return Control(
            Button(option.label, kinds.get(option.meaning.name, "plain"), colour), option.meaning
        )

    def interpreter(
        self,
        book: Phrasebook,
        seats: Seats,
        commands: Iterable[Phrase],
        wake: str | None = None,
        *,
        nicknames: Mapping[str, Colour] | None = None,
        model: SentenceModel = lambda: None,
        available: Collection[str] | None = None,
    ) -> Interpreter:
        """`available` names the commands that apply now. By default, all do."""
        grouped = (phrase for group in self.answers.groups for phrase in book.answers(group))
        phrases = [*self.answers.phrases, *grouped, *commands, *book.padding(wake)]
        grammar = Grammar(phrases, seats, self.answers.combine, nicknames)
        sentences = SentenceReader(self.answers, grammar, cues_of(book), model, available)
        return Interpreter(self.answers, grammar, sentences, book.contexts.get(self.name, ""))


def yes_or_no(
    book: Phrasebook, name: str, prompt: Prompt, player: str | None = None, *groups: str
) -> Question:
    """`groups` hold more ways to say yes and no."""
    options = options_of(book, "yes-no", "yes", "no")
    return Question(name, prompt, AnswerSet(("yes-no", *groups)), options, player)
