"""Tell the table what happened. Only `_reveal` and what follows it may touch a secret."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from host.audio.sounds import Sound
from host.dialogue.conversation import Conversation
from host.dialogue.events import CardRead, PicturesShown, Verdict
from host.dialogue.scene import CardFace, CardShown, Reveal, RevealShown, TaskShown
from host.games.four_pictures import deck, faces
from host.games.four_pictures.rules.events import Event, What
from host.games.four_pictures.rules.state import Phase, Player, State
from host.language.wording import listed
from host.session.highlights import title
from host.session.standings import Standings

_STAGE = 1.5
"""Seconds for which a screen holds the picks, before the answer comes."""
_AFTERWARDS = 2.5
"""Seconds for which it holds the whole reveal, once all of it has been told."""

_MOST_WORDS = 3
"""Of a choice that is read in a plain list."""

_PLAIN = {
    What.RESHUFFLED: "reshuffled",
    What.COINS_RETURNED: "coins-returned",
    What.SKIPPED: "skipped",
}


def spoken(state: State, choice: str) -> str:
    return state.player(choice).name if state.turn.about_players else choice


def _places(state: State, choices: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(map(state.choices.index, choices))


class Narrator:
    def __init__(self, talk: Conversation, standings: Standings) -> None:
        self._out, self._windows, self._standings = talk.out, talk.windows, standings
        self._by_ear, self._linger, self._pads = talk.table.by_ear, talk.linger, talk.config.pads
        self._face: CardFace | None = None
        self._read = 0
        """The last draw whose question has been read."""
        self._hidden_wagers = False
        """Whether any wager of this turn was typed, and so is still to be told."""
        self._gave_up = False

    def note_giving_up(self) -> None:
        self._gave_up = True

    def note_hidden_wager(self) -> None:
        self._hidden_wagers = True

    def reads(self, state: State) -> bool:
        """Whether the question is yet to be read. The caller then reads it."""
        is_new, self._read = self._read != state.draws, state.draws
        return is_new

    def repeats_pictures(self, state: State) -> bool:
        """After a group question. Other crews have just heard them, and can ask."""
        crew = [person for pawn in state.deciders for person in pawn.people]
        return (
            state.card.is_quiz
            or len(crew) == 1
            or any(p.child or "sight" in p.without for p in crew)
        )

    def forget_reading(self) -> None:
        self._read = 0

    def tell(self, event: Event) -> None:
        state = event.state
        players = [state.player(colour) for colour in event.players]
        names = listed(list(map(title, players)))
        match event.what:
            case What.ROLLED:
                self._standings.rolled(state, state.captain, event.spaces)
            case What.FINAL | What.PICTURES | What.REVEALED | What.REWARDED if state.is_rivals_only:
                self._rivals_round(event)
            case What.FINAL:
                self._out.say("final", players=names)
            case What.SHIFTED:
                self._standings.shifted(state, event.players[0])
            case What.PICTURES:
                self._new_card(state)
            case What.LAST_COIN:
                for player in players:
                    self._out.say("last-coin", player=player.person, coin=min(player.coins))
            case What.REVEALED:
                self._revealed(event)
            case What.REWARDED:
                self._rewarded(event)
            case What.SENT_BACK:
                self._standings.show(state)
                name = "rival-sent-back" if all(each.rival for each in players) else "sent-back"
                self._out.say(name, players=names, **self._standings.slots(players[0]))
                self._conclude()
            case What.WON:
                self._linger(_AFTERWARDS)
                self._standings.show(state)
                self._standings.won(state)
            case what:
                self._out.say(_PLAIN[what])

    def _rivals_round(self, event: Event) -> None:
        """No card is read. What comes of it is told in one sentence."""
        state, line = event.state, self._out.script.line
        if event.what is What.REVEALED:
            for player in state.answerers:
                self._out.emit(Verdict(player.name, player.colour in event.players))
            if state.turn.final and event.players:
                self._out.say(
                    "rival-final", players=listed([state.player(c).name for c in event.players])
                )
        elif event.what is What.REWARDED:
            parts = [
                line(
                    "rival-right" if player.colour in event.players else "rival-wrong",
                    coin=state.turn.wagers[player.colour],
                    **self._standings.slots(player),
                )
                for player in state.answerers
            ]
            self._out.play(Sound.STEP, bool(event.players))
            self._standings.show(state)
            self._out.say("sentence", parts=listed(parts))
            self._linger(_STAGE)

    def _new_card(self, state: State) -> None:
        self._hidden_wagers, self._read = any(each.rival for each in state.crew), 0
        captain = state.captain
        if state.has_box:
            self.show_card(state)
            if not state.turn.final:
                self._out.say("printed-pictures", captain=captain.person)
        else:
            if not state.turn.final:
                self._tell_kind(state)
            deck.SEEN.note(state.card.id)
            self._out.emit(CardRead(state.card.id))
            # A Final Challenge names them at once, and a quiz's choices mean nothing before it.
            self.pictures(state, aloud=not (state.turn.final or state.card.is_quiz))

    def _tell_kind(self, state: State) -> None:
        out, kind, captain = self._out, state.turn.kind, state.captain
        if kind == "spotlight":
            is_for_rivals = all(player.rival for player in state.crew)
            out.say("rivals-guess" if is_for_rivals else "kind-spotlight", captain=captain.person)
        elif state.card.is_quiz:
            out.say(
                "quiz"
                if len(state.people) == 1
                else "quiz-alone"
                if kind == "solo"
                else "quiz-together"
            )
        elif len(state.people) == 1:
            out.say("sentence", parts=out.script.line(f"name-{kind}"))
        else:
            out.say(f"kind-{kind}", captain=title(captain))

    def pictures_line(self, state: State) -> str:
        if (card := state.turn.card) is None:
            return ""
        if card.is_quiz:
            return self.choices_line(state)
        return self._out.script.line("pictures", pictures=listed(list(card.pictures)))

    def choices_line(self, state: State) -> str:
        """Each with its number, or with a letter where the choices are numbers themselves."""
        names, line = [spoken(state, choice) for choice in state.choices], self._out.script.line
        pairs = zip(faces.marks(state), names, strict=True)
        return " ".join(
            line("unnumbered" if mark == name else "numbered", number=mark, option=name)
            for mark, name in pairs
        )

    def options_line(self, state: State) -> str:
        """After a group question. Choices that would run together in a list are numbered."""
        if any("," in each or len(each.split()) > _MOST_WORDS for each in state.choices):
            return self.choices_line(state)
        return self._out.script.line("options", options=listed(state.choices, "or"))

    def pictures(self, state: State, *, aloud: bool = True) -> None:
        self._out.emit(PicturesShown(state.card.pictures))
        self.show_card(state)
        if aloud:
            self._out.speak(self.pictures_line(state))

    def show_card(self, state: State) -> None:
        is_asked = state.phase is Phase.PICKS
        self._face = faces.card(self._out.script, state, is_asked=is_asked)
        self._out.emit(CardShown(self._face))

    def show_question(self, state: State) -> None:
        """Or take it away, during the wagers."""
        is_asked = state.phase is not Phase.WAGERS
        if self._face != faces.card(self._out.script, state, is_asked=is_asked):
            self.show_card(state)
        self._out.emit(TaskShown(self.question_line(state) if is_asked else None))

    def reveal_again(self, event: Event) -> None:
        if event.state.has_box:
            return
        self.show_question(event.state)
        self._out.say("last-question", question=self.question_line(event.state))
        self._reveal(event)
        self._conclude()

    def question_line(self, state: State) -> str:
        card, turn = state.turn.card, state.turn
        if card is None:
            return ""
        if turn.kind != "spotlight":
            return state.fact.ask
        question = card.spotlight_player if turn.about_players else card.spotlight
        return question.replace("{captain}", state.captain.person)

    def _revealed(self, event: Event) -> None:
        self._reveal(event)
        for player in event.state.answerers:
            self._out.emit(Verdict(player.name, player.colour in event.players))
        if (is_right := event.state.is_well_predicted) is not None:
            self._out.say(
                "well-called" if is_right else "badly-called", captain=event.state.captain.person
            )

    def _reveal(self, event: Event) -> None:
        """In stages: the wagers, the picks, the answer."""
        out, state, turn, line = self._out, event.state, event.state.turn, self._out.script.line
        shown = Reveal({who: line("stake", coin=coin) for who, coin in turn.wagers.items()})
        out.emit(RevealShown(shown))
        if turn.wagers and (self._hidden_wagers or not self._by_ear):
            wagers = [
                line("wager-of", player=title(p), coin=turn.wagers[p.colour])
                for p in state.answerers
            ]
            out.say("sentence", parts=listed(wagers))
        if state.has_box:
            out.play(Sound.CHIME, bool(event.players))
            return
        picks = {p.colour: _places(state, turn.picks[p.colour]) for p in state.answerers}
        out.emit(RevealShown(shown := replace(shown, picks=picks)))
        together = turn.kind not in ("solo", "spotlight")
        is_known = not together and self._were_picks_heard(state)
        if not (together or is_known):
            self._who_chose_what(state, state.answerers)
        self._linger(_STAGE)
        answer = listed([spoken(state, choice) for choice in state.answer])
        out.emit(RevealShown(self._with_answer(shown, state, answer)))
        out.play(Sound.CHIME, bool(event.players))
        if turn.kind == "spotlight":
            out.say("captain-chose", captain=state.captain.person, answer=answer)
        else:
            judged, self._gave_up = together and not self._gave_up, False
            missed = set(state.answer) - set(turn.picks[state.answerers[0].colour])
            wrong = "nearly" if turn.kind == "two" and len(missed) == 1 else "wrong"
            out.say(("right" if event.players else wrong) if judged else "it-is", answer=answer)
            if any(not (p.rival or p.colour in event.players) for p in state.answerers):
                out.say("why", why=state.fact.why)
        if is_known:
            # Those who were right are named as they move.
            self._who_chose_what(
                state, [p for p in state.answerers if p.colour not in event.players]
            )

    def _with_answer(self, shown: Reveal, state: State, answer: str) -> Reveal:
        line, kind = self._out.script.line, state.turn.kind
        if kind == "spotlight":
            mark, why = "mark-captain", ""
            reason = line("reason-captain", captain=state.captain.person, answer=answer)
        else:
            mark, reason = "mark-answer", (why := state.fact.why)
        summary = line("summary", question=self.question_line(state), answer=answer, why=why)
        places = _places(state, state.answer)
        return replace(
            shown, answer=places, mark=line(mark), reason=reason, summary=summary.strip()
        )

    def _conclude(self) -> None:
        self._linger(_AFTERWARDS)
        self._windows.verdict_given()

    def _were_picks_heard(self, state: State) -> bool:
        """Whether all were said aloud, and everyone could see the fingers too."""
        is_blind = any("sight" in person.without for person in state.people)
        is_hidden = self._pads() or any(player.rival for player in state.answerers)
        return self._by_ear and not (is_blind or is_hidden or state.turn.final)

    def _who_chose_what(self, state: State, players: Iterable[Player]) -> None:
        choosers = defaultdict(list)
        for player in players:
            choosers[state.turn.picks[player.colour][0]].append(player.person)
        for choice, names in choosers.items():
            self._out.say("chose-picture", players=listed(names), choice=spoken(state, choice))

    def _rewarded(self, event: Event) -> None:
        out, state = self._out, event.state
        movers = [state.player(colour) for colour in event.players]
        if movers:
            out.play(Sound.STEP, 2)
            self._standings.show(state)
            steps = [
                out.script.line("also-to" if at else "moves-to", **self._standings.slots(player))
                for at, player in enumerate(p for p in movers if p.space < state.finish)
            ]
            if steps:
                out.say("sentence", parts=listed(steps))
            if home := [title(player) for player in movers if player.space >= state.finish]:
                out.say("to-castle" if len(home) == 1 else "all-to-castle", players=listed(home))
        else:
            out.say("no-one-moves")
        if movers and not state.on_castle:
            self._standings.tell_lead(state, movers)
            self._standings.cheer_streak(each for each in movers if not each.rival)
        self._conclude()
