"""Judge an attempt: by ear where the host can, by the referee where it cannot or is in doubt."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from host.games.ten_seconds.cards import Challenge, Task
from host.games.ten_seconds.state import State
from host.referee import noises, sequences
from host.referee.lexicon import Lexicon, Theme
from host.referee.repeats import Repeats
from host.referee.tally import Judge, Tally
from host.referee.terms import Terms
from host.referee.vocabulary import is_rude
from host.sound import Sound
from host.spelling import key, listed
from host.store import decks, learnt
from host.talk.commands import yes_or_no
from host.talk.conversation import Conversation
from host.talk.hourglass import run_attempt

_TICKING = ("theme", "order", "each", "some", "repeat")
_COUNTED = ("theme", "some", "repeat", "claps", "count")
_MOST_DOUBTS_READ = 10


def terms_of(theme: Theme, needed: int) -> Terms:
    return Terms(theme.lexicon, needed, f"Name some {theme.name}.")


def _items(task: Task) -> list[list[str]]:
    return [item.strip().split("/") for item in task.answer.split(",")]


def judge_for(card: Challenge, task: Task) -> Judge:
    match card.judging:
        case "theme":
            return terms_of(learnt.theme(task.theme or ""), card.count)
        case "some":
            return Terms(Lexicon(_items(task), "open"), card.count, "")
        case "order":
            return sequences.InOrder(_items(task))
        case "each":
            return sequences.EachOf(_items(task))
        case "repeat":
            return Repeats(task.answer, card.count)
        case "count":
            return sequences.Counting(card.count)
        case "claps":
            return noises.Claps(card.count)
        case "note":
            return noises.Note(card.count)
        case "silence":
            return noises.Silence()
        case "referee":
            return noises.Unheard()


class Judging:
    def __init__(self, talk: Conversation, state: State) -> None:
        assert state.turn.task is not None
        self._talk, self._state, self._card, self._task = talk, state, state.card, state.turn.task
        self._team = listed([player.name for player in state.team])
        self.learnt: list[str] = []
        self._referee = (state.referee or state.holder).name

    def attempt(self) -> tuple[Tally, float]:
        talk, card, task = self._talk, self._card, self._task
        if task.theme:
            talk.say("theme", colour=task.colours[0], theme=decks.themes()[task.theme].name)
        if card.table == "counts":
            talk.say("count-along")
        talk.speak(task.tell)
        talk.table.rehearse([talk.script.peek("countdown"), talk.script.peek("done")])
        player, seconds = self._state.holder.name, self._state.time_allowed
        judge = judge_for(card, task)
        return run_attempt(talk, judge, player, seconds, task.theme, ticks=card.judging in _TICKING)

    def verdict(self, tally: Tally, seconds_left: float) -> bool:
        talk = self._talk
        if tally.won:
            talk.play(Sound.CHIME)
            talk.say("done")
            if seconds_left >= 2 and talk.table.by_ear:
                talk.say("time-to-spare", seconds=int(seconds_left))
            return True
        if len(tally.doubts) >= tally.short:
            return self._ask_about_words(tally)
        if tally.unsure:
            return self.ask_referee(self._what_was_heard(tally))
        if self._card.judging in _COUNTED and tally.count:
            talk.say("only", count=tally.count, needed=tally.needed)
        else:
            talk.say("none")
        if self._card.judging == "each":
            talk.say("answer", answer=self._answer())
        return False

    def ask_referee(self, *lead_in: str) -> bool:
        name = "referee" if self._state.referee else "referee-both"
        return self._ask(
            lead_in, self._talk.script.line(name, referee=self._referee, team=self._team)
        )

    def _answer(self) -> str:
        return ", ".join(ways[0] for ways in _items(self._task))

    def _what_was_heard(self, tally: Tally) -> str:
        script, judging = self._talk.script, self._card.judging
        if judging in ("order", "each"):
            return script.line("looking-for", answer=self._answer())
        if judging in _COUNTED and tally.count:
            return script.line("counted", count=tally.count)
        return ""

    def _ask_about_words(self, tally: Tally) -> bool:
        script, doubts = self._talk.script, tally.doubts[:_MOST_DOUBTS_READ]
        words = listed([script.line("unsayable") if is_rude(word) else word for word in doubts])
        heard = script.line(
            "doubts" if tally.count else "only-doubts", count=tally.count, words=words
        )
        if len(doubts) == tally.short:
            name = "does-it-count" if len(doubts) == 1 else "do-all-count"
        else:
            name = "does-one-count" if tally.short == 1 else "do-some-count"
        allowed = self._ask((heard,), script.line(name, referee=self._referee, count=tally.short))
        # "One of those" does not say which.
        if allowed and len(doubts) == tally.short and self._task.theme:
            self._remember(self._task.theme, doubts)
        return allowed

    def _remember(self, theme: str, allowed: Sequence[str]) -> None:
        """A word that sounds like a listed term was allowed as that term, not as itself."""
        lexicon = learnt.theme(theme).lexicon
        new = [word for word in allowed if not is_rude(word) and not lexicon.find(key(word))]
        if self._talk.table.by_ear:
            new = [word for word in new if not lexicon.sounds_like(word)]
        if new:
            with suppress(OSError):
                learnt.remember(theme, new)
                self.learnt += new
                self._talk.say("learnt", word=listed(new))

    def _ask(self, lead_in: tuple[str, ...], line: str) -> bool:
        talk, lead_in = self._talk, tuple(filter(None, lead_in))
        talk.open_question()
        for each in lead_in:
            talk.speak(each)
        replies = (talk.script.peek("refused"),)
        question = yes_or_no("referee", line, self._referee, "referee")
        if talk.ask(replace(question, recap=lead_in, replies=replies, is_move=True)).name == "yes":
            talk.play(Sound.CHIME)
            return True
        talk.say("refused")
        return False
