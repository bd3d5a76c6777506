"""Look back on an attempt: what was wanted, what counted, and what would have."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from host.dialogue.dispatcher import Command
from host.dialogue.output import Output
from host.engine.pawns import Pawn
from host.games.ten_seconds.rules.cards import Challenge, Task
from host.language.en.vocabulary import is_rude
from host.language.script import Script
from host.language.wording import listed
from host.referee.tally import Tally
from host.store import themes

_TERMS_TAUGHT = 2  # After a miss,
_TERMS_ON_REQUEST = 4  # and when asked.


class Attempted(NamedTuple):
    team: tuple[Pawn, ...]
    card: Challenge
    task: Task
    tally: Tally | None
    """None for one from before the game was resumed."""
    success: bool | None = None
    """None while the referee is being asked."""


def items(task: Task) -> list[list[str]]:
    """The ways to say each item of its answer."""
    return [item.strip().split("/") for item in task.answer.split(",")]


def answer_to(card: Challenge, task: Task) -> str:
    said = [ways[0] for ways in items(task)]
    return listed(said) if card.judging == "each" else ", ".join(said)


def what_was_wanted(script: Script, attempt: Attempted, most: int = _TERMS_TAUGHT) -> str:
    """The answer, or a few terms that were not said. A theme lists its commonest first."""
    card, task = attempt.card, attempt.task
    if card.judging in ("order", "each"):
        return script.line("answer", answer=answer_to(card, task))
    if task.theme:
        terms = list(dict.fromkeys(themes.theme(task.theme, card.deck).lexicon.terms.values()))
    else:
        terms = [ways[0] for ways in items(task)] if card.judging == "some" else []
    said = attempt.tally.terms if attempt.tally else ()
    unsaid = [term for term in terms if term not in said and not is_rude(term)][:most]
    return script.line("would-have-counted", terms=listed(unsaid, "or")) if unsaid else ""


class Review:
    def __init__(
        self,
        out: Output,
        attempts: Callable[[], Sequence[Attempted]],
        open_card: Callable[[], Challenge | None],
    ) -> None:
        """`open_card` is the one that is yet to be attempted."""
        self._out, self._attempts, self._open_card = out, attempts, open_card

    def commands(self) -> dict[str, Command]:
        answers = {
            "last-answer": self._wanted,
            "could-have-said": self._wanted,
            "last-count": self._count,
            "last-terms": self._terms,
            "last-verdict": self._verdict,
        }
        return {name: partial(self._about_the_last, tell) for name, tell in answers.items()}

    def _about_the_last(self, tell: Callable[[Attempted], None], colour: str | None = None) -> None:
        own = [a for a in self._attempts() if colour in (None, *(p.colour for p in a.team))]
        if own:
            tell(own[-1])
        else:
            self._out.say("no-attempt")

    def _wanted(self, attempt: Attempted) -> None:
        card = self._open_card()
        if card and card.id == attempt.card.id:
            self._out.say("tell-hint")
        elif attempt.success is None and attempt.card.way.tells_count:
            # The attempt may yet be taken again.
            self._out.say("after-the-verdict")
        elif line := what_was_wanted(self._out.script, attempt, _TERMS_ON_REQUEST):
            self._out.speak(line)
        else:
            self._out.say("no-set-answer", text=attempt.card.text)

    def _count(self, attempt: Attempted) -> None:
        tally, players = attempt.tally, listed([player.person for player in attempt.team])
        if not attempt.card.way.can_be_counted_by_hand:
            self._out.say("nothing-counted")
        elif tally is None:
            self._out.say("count-forgotten")
        else:
            self._out.say("count-was", players=players, count=tally.count, needed=tally.needed)

    def _terms(self, attempt: Attempted) -> None:
        tally, card = attempt.tally, self._open_card()
        if tally and tally.terms and not (card and card.id == attempt.card.id):
            self._out.say("these-counted", terms=listed(tally.terms))
        else:
            self._count(attempt)
        if tally and (doubts := [word for word in tally.doubts if not is_rude(word)]):
            self._out.say("unsure-of", words=listed(doubts[:_TERMS_ON_REQUEST]))

    def _verdict(self, attempt: Attempted) -> None:
        players, card = listed([player.person for player in attempt.team]), attempt.card
        if attempt.success is not None:
            self._out.say("did-it" if attempt.success else "missed-it", players=players)
        if attempt.tally and card.way.can_be_counted_by_hand:
            self._count(attempt)
        if not attempt.success and (card.way.has_answer or attempt.task.theme):
            self._wanted(attempt)
