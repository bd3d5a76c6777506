"""Learn each player's voice from a few seconds of talk, and ask whether to keep it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from host.base.spelling import words
from host.dialogue.conversation import Conversation
from host.dialogue.intent import SILENCE, Intent
from host.dialogue.question import Addressees, Prompt, Question, Timing, options_of, yes_or_no
from host.dialogue.speakers.known import Evidence
from host.language.en.first_person import is_about_self
from host.language.grammar import Meaning
from host.language.interpreter import AnswerSet
from host.language.sentences.cues import cues_of
from host.language.wording import listed

_WAIT = 8.0
"""Seconds for a player to begin, which a child needs to think of something."""
_MOST_SILENCES = 2
"""Players running who say nothing, after which the rest are not asked."""
_SPEECH = Meaning("speech")

_Outcome = Literal["done", "silent", "skipped", "withdrawn"]


class Enrolment:
    """Each player is invited once. It goes on from where a command broke it off."""

    def __init__(self, talk: Conversation) -> None:
        self._talk, self._out, self._voices = talk, talk.out, talk.voices
        self._invited: list[tuple[str, int]] = []
        """Each name, with the id of the first question that was put to them."""
        self._decided_for: list[str] = []
        """Those for whom the table has just said whether to keep their voices."""
        self._is_introduced = self._is_over = self._is_skipped = self._has_asked_to_keep = False

    def run(self, names: Sequence[str] | None = None) -> bool:
        """For those named, or else all whose voices are unknown. False if it was withdrawn."""
        voices, silences = self._voices, 0
        if self._is_over or not voices.are_told():
            return True
        invited = [name for name, _ in self._invited]
        wanted = [each for each in voices.learnable if names is None or each in names]
        for name in (each for each in wanted if each not in invited and not voices.knows(each)):
            if not self._is_introduced and names is None:
                self._out.say("voices-intro")
            self._is_introduced = True
            first_question = self._talk.channels.new_question_id()
            if (outcome := self._invite(name)) == "withdrawn":
                return False
            self._invited.append((name, first_question))
            silences = silences + 1 if outcome == "silent" else 0
            self._is_skipped = outcome == "skipped" or silences >= _MOST_SILENCES
            if self._is_skipped:
                break
        self._is_over = self._conclude(asks_to_keep=names is None)
        return self._is_over

    def undo(self) -> bool:
        """The last question is put again. False if there was none."""
        if self._decided_for:
            learnable = self._voices.learnable
            self._voices.set_wish([each for each in self._decided_for if each in learnable], None)
            self._decided_for, self._has_asked_to_keep = [], False
        elif self._invited:
            self._voices.retract(self._invited.pop()[1])
        else:
            return False
        self._is_over = self._is_skipped = False
        return True

    def settle(self) -> None:
        """Something has come since, so "undo" is no longer about a voice."""
        if self._is_over:
            self._invited, self._decided_for = [], []

    def start_over(self) -> None:
        """For a new list of players, unless the table wanted none of it."""
        self._is_over = self._is_skipped

    def _invite(self, name: str) -> _Outcome:
        line = self._out.script.line("voice-task", player=name)
        for is_last in (False, True):
            if (answer := self._talk.ask(self._question(name, line))) is None:
                return "withdrawn"
            if answer.meaning == SILENCE:
                return "done" if is_last else "silent"
            if answer.meaning != _SPEECH:
                return "skipped" if answer.name == "skip" else "done"
            if is_last or not self._is_anothers(answer, name):
                # A voice that is another's twice is like theirs, and two prints will show that.
                self._voices.learn(name, answer.voice, Evidence.MATCHES, answer.question_id)
            if self._voices.knows(name):
                self._out.say("voice-learnt", player=name)
                break
            if not is_last:
                again = "voice-of-another" if self._is_anothers(answer, name) else "voice-more"
                line = self._out.script.line(again, player=name)
        return "done"

    def _is_anothers(self, answer: Intent, name: str) -> bool:
        return answer.speaker not in (None, self._voices.seat_of(name))

    def _question(self, name: str, line: str) -> Question:
        return Question(
            "voice",
            Prompt(line, hint=self._out.script.line("voice-hint", player=name)),
            AnswerSet(("voice",), read_open=partial(_read, self._talk, name)),
            options_of(self._talk.book, "voice", "skip"),
            name,
            timing=Timing(timeout=_WAIT, asks_back=False, after_the_line=(_SPEECH,)),
            addressees=Addressees(is_personal=lambda _: False),
            answering_commands={Meaning("skip", command=True): "skip"},
        )

    def _conclude(self, *, asks_to_keep: bool) -> bool:
        voices, invited = self._voices, [name for name, _ in self._invited]
        if not all(map(voices.knows, invited)):
            self._out.say("voices-later")
        new = [name for name in invited if voices.knows(name) and not voices.wish_of(name)]
        if not (new and asks_to_keep) or self._has_asked_to_keep or self._is_skipped:
            return True
        is_everyone = len(new) == len(voices.learnable)
        line = self._out.script.line(
            "keep-voices" if is_everyone else "keep-voices-of", players=listed(new)
        )
        question = yes_or_no(self._talk.book, "keep-voices", Prompt(line), None, "keep-voices")
        # Consent is not taken from an interim result: "yeah... no".
        answers = replace(question.answers, is_whole=lambda _: False)
        answer = self._talk.ask(replace(question, answers=answers, timing=Timing(timeout=_WAIT)))
        if answer is None:
            return False
        self._has_asked_to_keep = True
        new = self._decided_for = [name for name in new if not voices.wish_of(name)]
        if answer.name == "yes":
            self._out.say("voices-kept" if voices.set_wish(new, "keep") else "not-stored")
        elif answer.name == "no":
            voices.set_wish(new, "do-not-keep")
            self._out.say("voices-not-kept")
        return True


def _read(talk: Conversation, name: str, text: str, typed: bool) -> Meaning | None:
    """Any speech will do, unless some words in it turn the invitation down."""
    said = f" {' '.join(words(text))} "
    for phrase in cues_of(talk.book).keywords("voice"):
        if f" {' '.join(phrase.words)} " in said:
            return Meaning(phrase.meaning)
    if typed:
        return Meaning("skip")
    # "Go on, Lily" is not Lily.
    is_spoken_to = f" {' '.join(words(name))} " in said and not is_about_self(text)
    return None if is_spoken_to else _SPEECH
