"""Host Ten Seconds with the printed game: the table rolls, and describes its cards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from rapidfuzz import fuzz, process

from host.base.record import Record
from host.base.spelling import key, slug, words
from host.dialogue.common_questions import ask_number, roll_question
from host.dialogue.question import Addressees, Controls, Prompt, Question, TextField, options_of
from host.dialogue.scene import Tile
from host.engine.pawns import Pawn
from host.games.ten_seconds.host import Host
from host.games.ten_seconds.rules import moves
from host.games.ten_seconds.rules.cards import TERMS, Printed, Special
from host.games.ten_seconds.rules.game import Game, faces
from host.games.ten_seconds.rules.state import Phase, State
from host.language.en.vocabulary import is_rude
from host.language.grammar import CORRECTION, Meaning
from host.language.interpreter import AnswerSet
from host.language.phrasebook import Phrase
from host.session.game_host import GameContext
from host.store import themes

_SEVERAL = "several"
_SPECIALS = ("bonus", "move-up", "move-back")
_WORTHS = tuple(f"worth-{value}" for value in range(1, 7))
_QUESTIONS = {
    "card": "printed-card-question",
    "offer": "offer",
    "ready": "printed-ready-question",
    "worth": "printed-worth-question",
}
_WAYS = {"theme": "printed-theme", "count": "printed-count", "referee": "printed-referee"}
"""The line for each question, and for each way of judging."""
_BEFORE_THE_CARD = ("roll", "worth", "printed", "yes-no")
"""The answers while a roll is awaited. Talk that sounds like a pass must not skip it."""
_MOST_COUNTED = 100
_LONGEST_THEME = 60  # Characters.
_NEAR_ENOUGH = 85  # Of 100, for "vegetable" to be the theme "vegetables".
_LONGEST = 10.0  # Seconds, for all that there is to say of a card in one breath.

Said = Mapping[str, str]
"""Each thing that was said of the card, with its detail."""


def _combined(parts: Sequence[Meaning]) -> Meaning | None:
    """A yes or a no counts only by itself: "no, it's worth three" passes nothing."""
    parts = [part for part in parts if part != CORRECTION]
    parts = [part for part in parts if part.name not in ("yes", "no")] or parts[-1:]
    if len(parts) < 2:
        return next(iter(parts), None)
    return Meaning(
        _SEVERAL, tuple(x for part in parts for x in (part.name, " ".join(part.details)))
    )


def _said(answer: Meaning) -> dict[str, str]:
    pairs = answer.details if answer.name == _SEVERAL else (answer.name, " ".join(answer.details))
    said: dict[str, str] = {}
    for name, detail in zip(pairs[::2], pairs[1::2], strict=True):
        kind, _, value = name.partition("-") if name in _WORTHS else name.partition("=")
        if name.isdigit():
            said |= {"roll": name, "roller": detail}
        elif name == "named":
            said["count"], _, said["theme"] = detail.partition(" ")
        else:
            said[kind] = value or detail
    return said


def _theme_id(name: str) -> str:
    """One of ours or the family's, if any is called much the same."""
    known = {id_: key(themes.name(id_)) for id_ in themes.ids()}
    near = process.extractOne(key(name), known, scorer=fuzz.ratio, score_cutoff=_NEAR_ENOUGH)
    return name if name in known else str(near[2]) if near else slug(name)[:_LONGEST_THEME]


class PrintedHost(Host):
    """What the table says of a card may come in any order, and until the sand runs."""

    def __init__(
        self, context: GameContext, game: Game, deal: Callable[[State], Record | None]
    ) -> None:
        super().__init__(context, game, deal)
        self._starts = False
        """Whether the hourglass was asked for, and only a partner or a bonus is in the way."""
        self._themes = tuple(self._theme_phrases())

    def _theme_phrases(self) -> list[Phrase]:
        names = {id_: " ".join(words(themes.name(id_))) for id_ in themes.ids()}
        book = self.talk.book
        return [
            p
            for id_, name in names.items()
            if name
            for p in book.filled("theme", name, f"theme={id_}")
        ]

    def ask_for_move(self) -> None:
        phase = self.state.phase
        if phase in (Phase.PARTNER, Phase.BONUS, Phase.ATTEMPT):
            super().ask_for_move()
        elif phase is Phase.PREPARE and self._starts:
            self._starts = False
            self.play(moves.Ready())
        elif answer := self.talk.ask(self._question()):
            self._follow(_said(answer.meaning))

    def key(self) -> tuple[Tile, ...]:
        return super().key()[1:]

    def tell_next_roll(self, player: Pawn) -> None:
        self.out.say("printed-board")

    def after_undo(self, move: Record, *, was_verdict: bool) -> None:
        self._starts = False
        super().after_undo(move, was_verdict=was_verdict)

    def overrule(self, *, success: bool) -> None:
        if self.state.phase is not Phase.WORTH:
            super().overrule(success=success)
        elif success:
            self.out.say("already")
        else:
            self.out.say("overruled-no")
            self.play(moves.Judge(success=False))
            self.talk.withdraw()

    def _question(self) -> Question:
        state, book, script = self.state, self.talk.book, self.out.script
        player, groups = (
            state.holder.person,
            ("worth", "roll", "printed", "yes-no", "offer", "ready"),
        )
        answers = AnswerSet(
            groups, self._themes, _combined, is_whole=lambda _: False, longest=_LONGEST
        )
        if state.phase is Phase.ROLL:
            self.standings.await_roll(state.holder)
            question = roll_question(self.talk, player, faces(state))
            return replace(question, answers=replace(answers, groups=_BEFORE_THE_CARD))
        worths = options_of(book, "worth", *_WORTHS)
        details = options_of(book, "printed", "theme", "count", "pair")
        name, options, more = {
            Phase.DRAW: ("card", worths + options_of(book, "printed", *_SPECIALS), ()),
            Phase.OFFER: ("offer", options_of(book, "offer", "accept", "pass"), details),
            Phase.PREPARE: ("ready", options_of(book, "printed", "start") + details, ()),
            Phase.WORTH: ("worth", worths, ()),
        }[state.phase]
        line = script.line(_QUESTIONS[name], player=player)
        hint = script.line("printed-hint") if state.phase is Phase.DRAW else ""
        return Question(
            name,
            Prompt(
                line, hint=hint, simpler=hint, recap=self._narrator.card if state.turn.card else ()
            ),
            answers,
            options,
            player,
            Controls(more=more, yes_no=("accept", "pass")),
            is_move=True,
            # Another player may be reading the card out for them.
            addressees=Addressees(is_personal=lambda said: said.name in ("accept", "pass")),
        )

    def _follow(self, said: dict[str, str]) -> None:
        phase = self.state.phase
        if "yes" in said or "no" in said:
            meant = {Phase.OFFER: ("accept", "pass"), Phase.PREPARE: ("start", "wait")}
            said = {meant.get(phase, ("wait", "wait"))["no" in said]: ""}
        if "ready" in said:
            said["start" if phase is Phase.PREPARE else "wait"] = said.pop("ready")
        if "wait" in said and len(said) == 1:
            self.out.say("no-hurry")
            return
        if "roll" in said:
            if not self.is_in_turn(said.pop("roller")):
                return
            self._roll(int(said.pop("roll")))
        if "too-much" in said:
            self.out.say("printed-worth-limits", most=len(_WORTHS))
            return
        if said and not self.state.winners and self._complete(said) and self._note_card(said):
            self._take_up(said)

    def _roll(self, face: int) -> None:
        """Said again, it corrects the first. Said late, it makes up for one that was left out."""
        state, line = self.state, self.out.say
        since = [
            m
            for m, s in zip(self.game.log, self.game.states, strict=False)
            if s.turns == state.turns
        ]
        if face not in faces(state):
            line("printed-die", most=faces(state)[-1], player=state.holder.person, count=face)
        elif state.phase is Phase.ROLL or (since and isinstance(since[-1], moves.OwnRoll)):
            if state.phase is not Phase.ROLL:
                self.game.undo()
            self.play(moves.OwnRoll(face=face))
        elif state.track.is_showdown(state.holder.space) and not since:
            line("no-roll", player=state.holder.person)
        elif any(isinstance(move, moves.Roll | moves.OwnRoll | moves.Shift) for move in since):
            line("printed-has-rolled", player=state.player(state.turn.drawer).person)
        else:
            self.play(moves.Shift(player=state.turn.drawer, spaces=face))

    def _complete(self, said: dict[str, str]) -> bool:
        """Ask which theme, and how many, where that was left out. False if it is called off."""
        talk, line = self.talk, self.out.script.line
        if said.get("theme") == "":
            said["theme"] = self._ask_theme()
        if said.get("count") == "":
            said["count"] = ask_number(talk, "spaces", line("printed-how-many"), (), "cancel") or ""
        count = said.get("count", "1")
        if count.isdigit() and not 1 <= int(count) <= _MOST_COUNTED:
            self.out.say("printed-count-limits", most=_MOST_COUNTED)
            return False
        return (
            count.isdigit() and bool(key(theme := said.get("theme", "any"))) and not is_rude(theme)
        )

    def _ask_theme(self) -> str:
        def named(text: str, _typed: bool = True) -> Meaning:
            return Meaning("theme", (text,))

        line, book = self.out.script.line, self.talk.book
        answers = AnswerSet(
            ("name",), self._themes, read_open=lambda text, _: named(text) if key(text) else None
        )
        controls = Controls(
            more=options_of(book, "name", "cancel"), text=TextField(line("pad-theme"), named)
        )
        prompt = Prompt(line("printed-which-theme"), hint=line("printed-which-theme"))
        answer = self.talk.ask(Question("theme", prompt, answers, controls=controls))
        return _said(answer.meaning).get("theme", "") if answer else ""

    def _note_card(self, said: Said) -> bool:
        """Returns whether a challenge is in play."""
        state, id_ = self.state, f"printed-{self.state.draws + 1}"
        is_new = state.turn.card is None
        if state.phase is Phase.ROLL:
            self.out.say("printed-no-roll")
        if kind := next((each for each in _SPECIALS if each in said), None):
            if not is_new:
                self.out.say("printed-is-a-challenge")
                return False
            self.play(moves.Describe(card=Special.model_validate({"id": id_, "kind": kind})))
            return False
        card = self._card(said, id_ if is_new else state.card.id)
        is_valued = "worth" in said or (state.turn.is_valued and not is_new)
        if state.phase is Phase.WORTH and not is_valued:
            return False
        if is_new or (card, is_valued) != (state.card, state.turn.is_valued):
            events = self.record(moves.Describe(card=card, is_valued=is_valued))
            if not is_new and state.phase is not Phase.WORTH:
                self._narrator.read_card(self.state)
            self.tell(events)
        return state.phase is not Phase.WORTH

    def _card(self, said: Said, id_: str) -> Printed:
        old, line = self.state.turn.card, self.out.script.line
        theme = _theme_id(said["theme"]) if "theme" in said else "".join(old.themes if old else ())
        count = int(said.get("count", old.count if old else 0)) or (TERMS if theme else 0)
        players = 2 if "pair" in said else 1 if "single" in said or not old else old.players
        way = "theme" if theme else "count" if count else "referee"
        name = "printed-theme-unknown" if theme and theme not in themes.ids() else _WAYS[way]
        text = [line(name, theme=themes.name(theme), count=count)]
        text += [line("printed-pair")] * (players == 2)
        return Printed.model_validate(
            {
                "id": id_,
                "kind": "theme" if theme else "physical",
                "value": said.get("worth", old.value if old else 1),
                "text": " ".join(text),
                "judging": way,
                "needs": (),
                "table": "counts" if way == "count" else "quiet",
                "players": players,
                "count": count,
                "themes": (theme,) if theme else (),
            }
        )

    def _take_up(self, said: Said) -> None:
        if self.state.phase is Phase.OFFER and "pass" in said:
            self.play(moves.Pass())
            return
        if self.state.phase is Phase.OFFER and not {"accept", "start"}.isdisjoint(said):
            self.play(moves.Accept())
        elif "pass" in said:
            self.out.say("must-try", player=self.state.holder.person)
        self._starts = "start" in said
