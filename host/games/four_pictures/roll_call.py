"""Wagers and picks are called one player at a time. Others may answer in the same breath."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from host.dialogue.conversation import Conversation
from host.dialogue.intent import Intent
from host.dialogue.question import Addressees, Controls, NumberKeys, Option, Prompt, Question
from host.engine.log import LegalMove
from host.engine.seats import COLOURS, Colour
from host.games.four_pictures import picks
from host.games.four_pictures.narrator import spoken
from host.games.four_pictures.rules import moves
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
    buttons: Mapping[Colour, tuple[Option, ...]],
    digit: Callable[[int], Meaning | None],
    heading: str,
    style: str = "",
) -> Controls:
    return Controls(NumberKeys(1, lambda digits: digit(digits[0])), buttons, heading, style)


def wager_answers(state: State, *more: str) -> AnswerSet:
    return _answers(state, ("wager", "coin", "roll-call", *more))


def wager_question(
    state: State,
    legal: Sequence[LegalMove],
    prompt: Prompt,
    script: Script,
    *,
    in_any_order: bool = True,
    can_reassign: bool = False,
) -> Question:
    buttons: dict[Colour, tuple[Option, ...]] = {}
    for by, move in legal:
        assert isinstance(move, moves.Wager)
        buttons[by] = (*buttons.get(by, ()), Option(str(move.coin), _own(str(move.coin))))

    def coin(digit: int) -> Meaning:
        return _own(str(digit) if digit in COINS else "no-such")

    asked, controls = state.awaited[0], _controls(buttons, coin, script.line("pad-wager"), "coins")
    answers, options = wager_answers(state, *["whose-wager"] * can_reassign), buttons[asked.colour]
    others = tuple(player.name for player in state.awaited if in_any_order)
    return Question(
        "wager",
        prompt,
        answers,
        options,
        asked.name,
        controls,
        is_move=True,
        secret=True,
        addressees=Addressees(others, is_personal=_is_own_wager),
    )


def pick_question(talk: Conversation, state: State, asked: Player, prompt: Prompt) -> Question:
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
    buttons = {player.colour: options for player in state.awaited}
    controls = _controls(buttons, numbered.get, talk.out.script.line("pad-pick"))
    name = "final" if state.turn.final else state.turn.kind
    return Question(
        name,
        prompt,
        answers,
        options,
        asked.name,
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
