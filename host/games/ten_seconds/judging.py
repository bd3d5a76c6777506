"""Judge an attempt: by ear where the host can, by the referee where it cannot or is in doubt."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from host.audio.sounds import Sound
from host.base.spelling import key, words
from host.dialogue.attempts.hourglass import Hourglass, Outcome
from host.dialogue.attempts.trial import Trial
from host.dialogue.common_questions import wait_until_ready
from host.dialogue.conversation import Conversation
from host.dialogue.output import Moment
from host.dialogue.question import Addressees, Controls, Prompt, yes_or_no
from host.dialogue.scene import Reveal, RevealShown, TaskShown
from host.games.ten_seconds import review
from host.games.ten_seconds.rules import moves
from host.games.ten_seconds.rules.cards import Challenge, Heard, Task
from host.games.ten_seconds.rules.moves import Move
from host.games.ten_seconds.rules.state import State
from host.language.en.numbers import in_figures
from host.language.en.tokens import identity
from host.language.en.vocabulary import is_rude
from host.language.wording import colour_name, listed
from host.referee import noises, sequences
from host.referee.lexicon import Lexicon
from host.referee.repeats import Repeats
from host.referee.tally import Judge, Tally
from host.referee.terms import Terms, for_theme
from host.store import learnt, themes

_MOST_DOUBTS_READ = 10


def _gives_itself_away(task: Task) -> bool:
    """Whether to read the task is to read its answer: a word to spell, or a list to remember."""
    told, items = words(task.tell), [key(ways[0]) for ways in review.items(task)]
    if all(len(item) == 1 and item.isalpha() for item in items):
        return sorted(items) in map(sorted, told)
    return all(item in in_figures(told) or item in key(task.tell) for item in items)


def _has_numbers(task: Task) -> bool:
    """A countdown in numbers would run on from these, and push them out of mind."""
    answer = task.answer if task.answer[:1].isdigit() else ""
    return any(word.isdigit() for word in in_figures(words(f"{task.tell} {answer}")))


def judge_for(card: Challenge, task: Task) -> Judge:
    count = task.count or card.count
    match card.judging:
        case "theme":
            return for_theme(themes.theme(task.theme or "", card.deck), count)
        case "some":
            return Terms(Lexicon(review.items(task), "open"), count, "")
        case "order":
            return sequences.InOrder(review.items(task))
        case "each":
            return sequences.EachOf(review.items(task))
        case "repeat":
            return Repeats(task.answer, count)
        case "count":
            return sequences.Counting(count)
        case "claps":
            return noises.Claps(count)
        case "note":
            return noises.Note(count)
        case "silence":
            return noises.Silence()
        case "referee":
            return noises.Unheard()


class Judging:
    def __init__(
        self,
        talk: Conversation,
        state: State,
        record: Callable[[Move], None],
        tallies: dict[int, Tally],
    ) -> None:
        """What is decided goes to `record` before any of it is said.

        What is heard goes into `tallies`, by the number of the draw.
        """
        assert state.turn.task is not None
        self._talk, self._out = talk, talk.out
        self._state, self._card, self._task = state, state.card, state.turn.task
        self._record, self._tallies = record, tallies
        self._needed = self._task.count or self._card.count
        self._referee = state.judge.person
        self.learnt: list[tuple[str, str]] = []
        """Each word with its theme."""

    def step(self) -> None:
        """The attempt, or the question to the referee. Broken off, it records nothing."""
        if heard := self._state.turn.heard:
            self._consult(heard)
        elif outcome := self._attempt():
            self._weigh(*outcome)

    def _attempt(self) -> Outcome | None:
        talk, state, card, task = self._talk, self._state, self._card, self._task
        lines = [task.tell]
        if task.theme:
            name = "theme" if len(card.themes) > 1 else "only-theme"
            lines += [
                self._out.script.line(
                    name, colour=colour_name(task.colours[0]), theme=themes.name(task.theme)
                )
            ]
        if task.count:
            lines += [
                self._out.script.line(
                    "fewer" if task.count < card.count else "more", count=task.count
                )
            ]
        if card.table == "counts":
            self._ask_for_counting()
        told, text = Moment(talk.table), " ".join(filter(None, lines))
        self._out.emit(TaskShown(text or None))
        for line in lines:
            self._out.speak(line)
        is_hidden = card.judging == "order" and _gives_itself_away(task)
        if (text or not card.prepare) and not self._has_been_read(lines, is_hidden=is_hidden):
            return None
        countdown = self._out.script.line(
            "countdown-in-words" if _has_numbers(task) else "countdown"
        )
        talk.table.prerender([countdown, self._out.script.peek("done")])
        counter = state.judge if card.way.can_be_counted_by_hand else None
        judge, seconds = judge_for(card, task), state.time_allowed
        trial = Trial(
            judge,
            state.team,
            seconds,
            task.theme,
            card.way.ticks,
            counter,
            countdown,
            told,
            is_hidden,
            is_counted_aloud=card.table == "counts",
        )
        return Hourglass(talk, trial).run()

    def _has_been_read(self, lines: list[str], *, is_hidden: bool) -> bool:
        """Whoever must read the task starts the sand. False if the question was withdrawn."""
        talk, team = self._talk, self._state.team
        is_unspoken = is_hidden and not talk.config.has_voice
        readers = [
            player.person
            for player in team
            if "hearing" in player.without or (is_unspoken and player.colour in talk.config.pads())
        ]
        if not (readers and talk.config.invitation):
            return True
        prompt = Prompt(self._out.script.line("ready-again", player=readers[0]), recap=tuple(lines))
        return wait_until_ready(talk, prompt, readers[0], team=tuple(p.person for p in team))

    def _ask_for_counting(self) -> None:
        attempting = [player.person for player in self._state.team]
        others = [person for person in self._state.people if person.name not in attempting]
        able = [p.name for p in others if {"sight", "speech"}.isdisjoint(p.without)]
        name = (
            "count-yourself"
            if not able
            else "count-along"
            if len(able) == len(others)
            else "count-for"
        )
        self._out.say(name, players=listed(able))

    def _weigh(self, tally: Tally, seconds_left: float, gave_up: bool) -> None:
        if gave_up:
            tally = replace(tally, doubts=(), unsure=False, unheard=0)
        self._tallies[self._state.draws] = tally
        talk, deciding = self._talk, len(tally.doubts) >= tally.short and not tally.unheard
        if not tally.won and (deciding or tally.unsure):
            doubts = tally.doubts[:_MOST_DOUBTS_READ] if deciding else ()
            self._record(moves.Refer(heard=Heard(count=tally.count, doubts=doubts)))
            return
        self._record(moves.Judge(success=tally.won))
        if tally.won:
            self._out.play(Sound.CHIME)
            self._out.say("just-in-time" if talk.table.by_ear and seconds_left < 1 else "done")
            if talk.table.by_ear and seconds_left >= self._state.time_allowed / 2:
                self._out.say("time-to-spare", seconds=int(seconds_left))
            return
        if self._card.way.tells_count and tally.count:
            name = "one-short" if tally.short == 1 and not gave_up else "only"
            self._out.say(name, count=tally.count, needed=tally.needed)
        else:
            self._out.say("gave-up" if gave_up else "none")
        self._teach()

    def _teach(self) -> None:
        tally = self._tallies.get(self._state.draws)
        attempt = review.Attempted(self._state.team, self._card, self._task, tally)
        wanted = review.what_was_wanted(self._out.script, attempt)
        self._out.emit(RevealShown(Reveal(reason=wanted, summary=wanted)))
        if self._card.judging == "each" or not self._out.script.is_brief:
            self._out.speak(wanted)

    def _consult(self, heard: Heard) -> None:
        if heard.doubts:
            self._ask_about_words(heard)
            return
        name = "referee" if self._state.referee else "referee-both"
        team = listed([player.person for player in self._state.team])
        line = self._out.script.line(name, referee=self._referee, team=team)
        self._ask((self._what_was_heard(heard), *self._what_was_not()), line)

    def _what_was_heard(self, heard: Heard) -> str:
        script, judging = self._out.script, self._card.judging
        if judging in ("order", "each"):
            return script.line("looking-for", answer=review.answer_to(self._card, self._task))
        if self._card.way.tells_count and heard.count:
            return script.line("counted", count=heard.count)
        return ""

    def _what_was_not(self) -> tuple[str, ...]:
        """A resumed game no longer knows."""
        script, tally = self._out.script, self._tallies.get(self._state.draws)
        if tally is None:
            return ()
        helped = tally.from_others and script.line("from-others", words=listed(tally.from_others))
        return (helped or "", script.line("not-made-out") if tally.unheard else "")

    def _ask_about_words(self, heard: Heard) -> None:
        script, doubts, short = self._out.script, heard.doubts, self._needed - heard.count
        tally = self._tallies.get(self._state.draws)
        own = [word for word in doubts if not (tally and word in tally.from_others)]
        odd = listed([script.line("unsayable") if is_rude(word) else word for word in own])
        lead = script.line("doubts" if heard.count else "only-doubts", count=heard.count, words=odd)
        lead_in = (lead if own else self._what_was_heard(heard), *self._what_was_not())
        if len(doubts) == short:
            name = "does-it-count" if short == 1 else "do-all-count"
        else:
            name = "does-one-count" if short == 1 else "do-some-count"
        allowed = self._ask(lead_in, script.line(name, referee=self._referee, count=short))
        # "One of those" does not say which.
        # And the small recogniser's spelling of a word is not worth keeping.
        if allowed and len(doubts) == short and self._task.theme and self._talk.acuity.is_full:
            self._remember(self._task.theme, doubts)

    def _remember(self, theme: str, allowed: Sequence[str]) -> None:
        """A word that sounds like a listed term was allowed as that term, not as itself."""
        lexicon = themes.theme(theme, self._card.deck).lexicon
        new = [word for word in allowed if not is_rude(word) and not lexicon.find(identity(word))]
        if self._talk.table.by_ear:
            new = [word for word in new if not lexicon.sounds_like(word)]
        if new and learnt.remember(theme, new):
            self.learnt += [(word, theme) for word in new]
            self._out.say("learnt", word=listed(new))

    def _ask(self, lead_in: tuple[str, ...], line: str) -> bool:
        """Returns whether the referee allowed it."""
        talk, lead_in = self._talk, tuple(filter(None, lead_in))
        talk.windows.open_early()
        for each in lead_in:
            self._out.speak(each)
        replies = (self._out.script.peek("refused"),)
        prompt = Prompt(line, recap=lead_in, likely_replies=replies)
        question = yes_or_no(talk.book, "referee", prompt, self._referee, "referee")
        team = tuple(player.person for player in self._state.team)
        addressees = Addressees(barred=team) if self._state.referee else Addressees(also=team)
        controls = Controls(heading=" ".join((*lead_in, line)))
        question = replace(question, is_move=True, addressees=addressees, controls=controls)
        if (answer := talk.ask(question)) is None:
            return False
        self._record(moves.Judge(success=answer.name == "yes"))
        if answer.name == "yes":
            self._out.play(Sound.CHIME)
        else:
            self._out.say("refused")
            if self._card.judging not in ("order", "each"):
                self._teach()
        return answer.name == "yes"
