"""Practice for one player: cards that the host can judge, and a personal best."""

import secrets
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from host.base.errors import BadInput
from host.dialogue.commands.general import GeneralCommands
from host.dialogue.common_questions import ask_for_another, wait_until_ready
from host.dialogue.conversation import Conversation
from host.dialogue.events import PublicEvent, Verdict
from host.dialogue.question import Prompt
from host.dialogue.scene import CardFace, CardShown, TaskShown, TitleShown
from host.dialogue.scope import Scope
from host.engine.race import Opening
from host.games.ten_seconds import deck
from host.games.ten_seconds.judging import Judging
from host.games.ten_seconds.narrator import VERDICT_STAYS, note_reading
from host.games.ten_seconds.review import Attempted, Review
from host.games.ten_seconds.rules import moves
from host.games.ten_seconds.rules.cards import Box, Challenge, Task, puzzle_id
from host.games.ten_seconds.rules.dealer import freshest_first, task_for
from host.games.ten_seconds.rules.state import USUAL_SECONDS, Phase, Player, State, Track, Turn
from host.referee.tally import Tally
from host.session.definition import GameOptions
from host.session.house_rules import HouseRuleCommands
from host.session.players.roster import LobbyRoster
from host.session.players.seating import Seating
from host.store import learnt
from host.store.players import people

CARDS = 10
_HOUSE_RULES = ("harder", "easier", "no-sums", "sums", "no-standing", "standing")


@dataclass(frozen=True)
class Score(PublicEvent):
    TYPE = "score"
    player: str
    points: int
    best: int


class _Result(NamedTuple):
    card: Challenge
    won: bool | None
    """None for a card that was skipped."""
    learnt: tuple[tuple[str, str], ...] = ()
    task: Task | None = None


def _pile(box: Box, state: State, seed: int) -> list[Challenge]:
    for cards in (box.cards, box.spares):
        if fit := [card for card in cards if isinstance(card, Challenge) and state.can_play(card)]:
            return freshest_first(fit, box, seed, "practice")
    raise BadInput("nothing-to-practise")


def run(talk: Conversation, options: GameOptions) -> None:
    Practice(talk, options).run()


class Practice:
    def __init__(self, talk: Conversation, options: GameOptions) -> None:
        self._talk, self._out, self._options = talk, talk.out, options
        self._name = next(iter(options.players), talk.out.script.line("practice-player"))
        self._roster = LobbyRoster(options.house)
        self._seating = Seating(talk, self._roster)
        self._seating.seat(self._name)
        self._seed = secrets.randbits(32) if options.seed is None else options.seed
        self._box = self._fresh_box()
        self._results: list[_Result] = []
        self._has_other_level = False
        """Whether any card of this round was easier or harder than usual."""
        self._tallies: dict[int, Tally] = {}
        self._card: Challenge | None = None
        self._turn: Turn | None = None
        """The attempt that is being judged."""
        self._referred: Turn | None = None
        """The attempt whose verdict was taken back, and is to be asked for again."""
        self._general = GeneralCommands(talk, lambda: False)

    def run(self) -> None:
        talk, out = self._talk, self._out
        house = HouseRuleCommands(talk, self._roster, list)
        commands = {
            **self._general.all(),
            **self._seating.need_commands(),
            **self._seating.voice_commands(),
            **Review(out, self._attempts, lambda: self._card).commands(),
            **{name: each for name, each in house.commands().items() if name in _HOUSE_RULES},
            "records": lambda *_: out.say(
                "best", player=self._name, points=people.best(self._name)
            ),
            "time-allowed": self._tell_time,
            "must-i": lambda: out.say("practice-must"),
            "stakes": lambda: out.say("practice-stakes"),
            "help": lambda: out.say("practice-help"),
            "rules": lambda: out.say("practice", count=len(self._hand())),
            "counts": lambda: self._overrule(success=True),
            "does-not-count": lambda: self._overrule(success=False),
            "undo": self._undo,
            "skip": self._skip,
            **dict.fromkeys(
                ("where-am-i", "where-is-everyone", "who-leads", "tally"), self._tell_score
            ),
        }
        is_introduced = talk.scope.setting_up
        talk.enter(
            Scope(
                commands,
                self._roster.pawns,
                lambda: partial(self._refer_again, self._turn),
                applies=lambda command, _: command != "give-up",
            )
        )
        out.emit(TitleShown(out.script.line("title")))
        if not is_introduced:
            self._general.introduce_table()
        while self._round():
            self._results, self._seed = [], self._seed + 1
            self._box = self._fresh_box()
        talk.voices.save()
        if not talk.has_ended:
            talk.end("goodbye")

    @property
    def _player(self) -> Player:
        return Player(self._name, "red", **self._roster.pawn("red").needs.given)

    def _fresh_box(self) -> Box:
        is_seeded = self._options.seed is not None
        seen = () if is_seeded else deck.SEEN.ids()
        opening = Opening(names=(), seed=self._seed, seen=seen, deals_as_released=is_seeded)
        return deck.box(opening, self._options.house)

    def _state(self, card: Challenge | None = None) -> State:
        return State(
            players=(self._player,),
            house=self._roster.lineup.house,
            finish=1,
            track=Track(finish=1, showdown=0),
            seconds=self._options.seconds or USUAL_SECONDS,
            turn=Turn("red", "red", card=card),
            phase=Phase.ATTEMPT,
            draws=len(self._results),
            puzzles=tuple(puzzle_id(each.task) for each in self._results if each.task),
        )

    @property
    def _points(self) -> int:
        return sum(result.card.value for result in self._results if result.won)

    def _hand(self) -> list[Challenge]:
        """The cards to come depend on the player's needs, which may change."""
        played = [result.card for result in self._results]
        pile = _pile(self._box, self._state(), self._seed)
        return [*played, *(card for card in pile if card not in played)][:CARDS]

    def _round(self) -> bool:
        """Returns whether another is wanted. Until then, the last card can be overruled."""
        talk, best = self._talk, people.best(self._name)
        self._out.say("practice", count=len(self._hand()))
        if self._counts and best:
            self._out.say("best", player=self._name, points=best)
        while not talk.has_ended:
            if len(self._results) < len(hand := self._hand()):
                self._play(hand[len(self._results)], len(hand))
                continue
            self._conclude(best)
            if again := ask_for_another(talk, self._out.script.line("practice-again")):
                return again == "yes"
        return False

    @property
    def _counts(self) -> bool:
        """A best counts only against the same test."""
        return not (self._options.decks or self._options.seconds or self._has_other_level)

    def _conclude(self, before: int) -> None:
        name, points = self._name, self._points
        self._card = None
        if self._counts:
            is_stored = people.set_best(name, max(points, before))
            self._out.say("new-best" if points > before else "best", player=name, points=before)
            if points > before and not is_stored:
                self._out.say("not-stored")
        line = self._out.script.line
        self._out.emit(CardShown(CardFace(line("title"), line("score", points=points))))
        self._out.emit(Score(name, points, people.best(name)))

    def _play(self, card: Challenge, of: int) -> None:
        talk, self._card = self._talk, card
        talk.acuity.check()
        is_other = self._roster.lineup.house.level != "medium"
        self._has_other_level = is_other or (self._has_other_level and bool(self._results))
        state = self._state(card)
        self._out.emit(CardShown(CardFace(f"{state.draws + 1} / {of}", card.text)))
        turn, self._referred = self._referred, None
        if turn is None:
            turn = replace(state.turn, task=task_for(state, self._box, self._seed))
            if not self._read(card):
                return
            if card.pool and turn.task:
                deck.SEEN.note(puzzle_id(turn.task))
        made: list[moves.Move] = []
        while not (made and isinstance(verdict := made[-1], moves.Judge)):
            if made and isinstance(made[-1], moves.Refer):
                turn = replace(turn, heard=made[-1].heard)
            self._turn, before = turn, len(made)
            (judging := Judging(talk, replace(state, turn=turn), made.append, self._tallies)).step()
            if len(made) == before:
                return
        self._results.append(_Result(card, verdict.success, tuple(judging.learnt), turn.task))
        self._out.emit(Verdict(self._name, verdict.success))
        self._tell_score()
        talk.linger(VERDICT_STAYS)
        talk.windows.verdict_given()

    def _read(self, card: Challenge) -> bool:
        """Returns whether the player is ready for it."""
        talk = self._talk
        recap = (
            self._out.script.line("practice-card", text=card.text, points=card.value),
            card.prepare,
        )
        self._out.emit(TaskShown(card.prepare or None))
        talk.windows.open_early()
        note_reading(self._out, card)
        for line in recap:
            self._out.speak(line)
        return wait_until_ready(
            talk, Prompt(self._out.script.line("practice-ready"), recap=recap), self._name
        )

    def _take_back(self) -> Challenge:
        result = self._results.pop()
        for word, theme in result.learnt:
            learnt.forget(word, theme)
        return result.card

    def _refer_again(self, turn: Turn | None) -> None:
        self._take_back()
        self._referred = turn
        self._out.say("undone")

    def _overrule(self, *, success: bool) -> None:
        if not self._results or self._results[-1].won is None:
            self._out.say("was-skipped" if self._results else "no-verdict")
            return
        if self._results[-1].won != success:
            task = self._results[-1].task
            self._results.append(_Result(self._take_back(), success, task=task))
        self._tell_score()
        if self._card is None:
            self._talk.withdraw()

    def _undo(self) -> None:
        """A verdict is turned round, and a skipped card comes back."""
        if not self._results:
            self._out.say("nothing-to-undo")
        elif self._results[-1].won is None:
            self._take_back()
            self._out.say("undone")
            self._talk.withdraw()
        else:
            self._overrule(success=not self._results[-1].won)

    def _skip(self) -> None:
        """It scores nothing."""
        if self._card is None:
            self._out.say("not-now")
            return
        self._results.append(_Result(self._card, None))
        self._talk.withdraw()

    def _attempts(self) -> list[Attempted]:
        return [
            Attempted((self._player,), each.card, each.task, self._tallies.get(at), each.won)
            for at, each in enumerate(self._results)
            if each.task
        ]

    def _tell_time(self, *_: str) -> None:
        seconds = self._player.seconds or self._options.seconds or USUAL_SECONDS
        self._out.say("own-time", player=self._name, seconds=seconds)

    def _tell_score(self, *_: str) -> None:
        self._out.say("score", points=self._points)
