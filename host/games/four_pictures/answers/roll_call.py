"""Wagers and picks are called one player at a time. Others may answer in the same breath."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import replace
from functools import partial

from host.dialogue.conversation import Conversation
from host.dialogue.intent import Intent, Source
from host.dialogue.question import (
    Addressees,
    Control,
    Controls,
    NumberKeys,
    Option,
    Prompt,
    Question,
    Together,
)
from host.dialogue.scene import Button
from host.engine.seats import COLOURS, Colour
from host.games.four_pictures.answers import picks
from host.games.four_pictures.narrator import spoken
from host.games.four_pictures.rules.state import COINS, Player, State
from host.language.en.choices import name_keywords, name_phrases, number_phrases, own_keywords
from host.language.grammar import Meaning
from host.language.interpreter import AnswerSet
from host.language.phrasebook import Phrase
from host.language.script import Script

_LONGEST = 8.0
"""Seconds, for five players' answers in a breath."""
MINE, NOT_MINE = "mine", "not-mine"
"""What a player may say of the wager that has just been said back."""


def _own(value: str) -> Meaning:
    """As `picks.each_players` gives an answer that names no one."""
    return Meaning("each", ("", value))


def _names_no_one(answer: Meaning) -> bool:
    """Anyone may pass on an answer with its player's name."""
    return answer.details[::2] == ("",)


def _is_own_wager(answer: Meaning) -> bool:
    return _names_no_one(answer) and not is_about_the_last(answer)


def is_about_the_last(answer: Meaning) -> bool:
    """Of a wager: whether it says whose the one before was."""
    return not {MINE, NOT_MINE, *COLOURS}.isdisjoint(answer.details[1::2])


def _answers(
    state: State,
    groups: tuple[str, ...],
    phrases: tuple[Phrase, ...] = (),
    keywords: Callable[[], Iterable[Phrase]] = tuple,
) -> AnswerSet:
    def is_whole(answer: Meaning) -> bool:
        """Whoever names a player may be about to name the next."""
        return answer.details[0] == "" or len(answer.details) >= 2 * len(state.awaited)

    return AnswerSet(
        groups,
        phrases,
        picks.each_players,
        is_whole=is_whole,
        longest=_LONGEST,
        keywords=keywords,
        marks=("who", "for"),
    )


def _controls(
    buttons: Mapping[Colour, tuple[Control, ...]],
    digit: Callable[[int], Meaning | None],
    state: State,
    chosen: Collection[Colour],
) -> Controls:
    awaited = tuple(each.colour for each in state.awaited if each.colour not in chosen)
    together = Together((state.phase, state.draws), awaited, tuple(chosen))
    return Controls(NumberKeys(1, lambda digits: digit(digits[0])), buttons, together=together)


def wager_answers(state: State, *more: str) -> AnswerSet:
    return _answers(state, ("wager", "coin", "roll-call", *more))


def wager_question(
    state: State,
    asked: Player,
    script: Script,
    chosen: Mapping[Colour, int],
    *,
    can_change: bool = True,
    in_any_order: bool = True,
    can_reassign: bool = False,
) -> Question:
    def button(player: Player, coin: int) -> Control:
        is_chosen, is_held = chosen.get(player.colour) == coin, coin in player.coins
        return Control(Button(str(coin), is_chosen=is_chosen, is_enabled=is_held), _own(str(coin)))

    def coin(digit: int) -> Meaning:
        return _own(str(digit) if digit in COINS else "no-such")

    buttons = {
        player.colour: tuple(button(player, each) for each in sorted(COINS))
        for player in state.crew
        if (can_change and len(player.coins) > 1 and not player.rival) or player in state.awaited
    }
    controls = replace(
        _controls(buttons, coin, state, chosen),
        heading=script.line("pad-wager"),
        caption=script.line("screen-wagers"),
        style="coins",
    )
    answers = wager_answers(state, *["whose-wager"] * can_reassign)
    options = tuple(Option(str(each), _own(str(each))) for each in sorted(asked.coins))
    others = tuple(player.person for player in state.awaited if in_any_order)
    return Question(
        "wager",
        Prompt(),
        answers,
        options,
        asked.person,
        controls,
        is_move=True,
        secret=True,
        addressees=Addressees(others, is_personal=_is_own_wager),
    )


def pick_question(
    talk: Conversation,
    state: State,
    asked: Player,
    chosen: Mapping[Colour, str],
    *,
    can_change: bool,
) -> Question:
    options = tuple(Option(spoken(state, choice), _own(choice)) for choice in state.choices)
    if state.turn.about_players:
        keywords = partial(own_keywords, talk.book, f"={asked.colour}", f"={state.turn.captain}")
        phrases = number_phrases(talk.book, state.choices)
        answers = _answers(state, ("seat", "roll-call"), phrases, keywords)
    else:
        keywords = partial(name_keywords, talk.book, state.choices)
        phrases = name_phrases(talk.book, state.choices)
        answers = _answers(state, ("roll-call", "picture"), phrases, keywords)
    numbered = {number: option.meaning for number, option in enumerate(options, 1)}
    pickers = [each.colour for each in state.awaited] + list(chosen) * can_change
    buttons = {
        colour: tuple(
            Control(Button(label, "choice", is_chosen=chosen.get(colour) == choice), meaning)
            for choice, (label, meaning) in zip(state.choices, options, strict=True)
        )
        for colour in pickers
    }
    controls = replace(
        _controls(buttons, numbered.get, state, chosen),
        heading=talk.out.script.line("pad-pick"),
        caption=talk.out.script.line("screen-picks"),
    )
    name = "final" if state.turn.final else state.turn.kind
    return Question(
        name,
        Prompt(),
        answers,
        options,
        asked.person,
        controls,
        is_move=True,
        secret=True,
        addressees=Addressees(is_personal=_names_no_one),
    )


def calls(answer: Intent, state: State, asked: Player) -> list[tuple[Player, str]]:
    """Each player who was answered for, with their coin or their pick."""
    own = answer.owner or asked.colour
    players = (state.player(colour or own) for colour in answer.details[::2])
    return list(zip(players, answer.details[1::2], strict=True))


class Caller:
    """Calls each player in turn, but says nothing more while taps come in."""

    def __init__(self, talk: Conversation) -> None:
        self._talk = talk
        self._tapped: tuple[Hashable, str | None] | None = None
        """If the last answer was a tap: what it was about, and who was being asked."""

    def ask(self, question: Question) -> Intent | None:
        talk, together, seats = self._talk, question.controls.together, self._talk.scope.people()
        assert together is not None
        topic = (together.topic, talk.withdrawal)
        if self._tapped == (topic, question.player):
            timing = replace(question.timing, already_asked=True)
            question = replace(question, timing=timing)
        elif self._tapped and self._tapped[0] == topic:
            on_pads = [seats[colour] for colour in seats if colour in talk.config.pads()]
            question = question.with_line("") if question.player in on_pads else question
        answer = talk.ask(question)
        self._tapped = (topic, question.player) if answer and answer.source is Source.PAD else None
        return answer

    def is_unclaimed(self, answer: Intent, asked: Player, state: State) -> bool:
        """Whether it names no one, and may as well be from another than the pad player asked.

        It then says so.
        """
        pads, out = self._talk.config.pads(), self._talk.out
        is_nameless = _names_no_one(answer.meaning) and not answer.owner
        if not (is_nameless and asked.colour in pads and len(state.awaited) > 1):
            return False
        if without := [each for each in state.awaited if each.colour not in pads]:
            out.say("wait-for-pad", player=asked.person, other=without[0].person)
        else:
            out.say("whose-is-that")
        return True
