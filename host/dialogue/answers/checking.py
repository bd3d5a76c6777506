"""An answer in another's voice is checked with one question: a parent may answer for a child."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from host.dialogue.answers.channels import Channels
from host.dialogue.intent import SILENCE, Intent
from host.dialogue.output import Moment
from host.dialogue.question import Prompt, Question, Timing, options_of
from host.dialogue.speakers import learning
from host.hearing.utterance import Utterance
from host.language.en.vocabulary import masked
from host.language.grammar import Combine, Grammar, Meaning
from host.language.interpreter import Interpreter

_CONFIRMED = Meaning("confirmed")
_DENIED = Meaning("denied")
_CONFIRM_WITHIN = 8.0
"""Seconds. A later yes would be taken for an answer to the question itself."""
_REST = 10.0
"""Seconds with no check of likely talk, for each check of this question that came to nothing."""
_LONGEST_REST = 30.0
"""Seconds, so that a player whose voice is mistaken is soon heard again."""
_TRUSTED_FROM = 3
"""Confirmed checks running of one voice for one player, after which it answers for them freely."""

StandIns = dict[str, Counter[str | None]]
"""For each player: who has answered for them, and how often, since they last did themselves."""


def _with_verdicts(combine: Combine, parts: Sequence[Meaning]) -> Meaning | None:
    rest = [part for part in parts if part not in (_CONFIRMED, _DENIED)]
    return combine(rest) if rest else parts[-1]


class VoiceCheck:
    """For one question, from when it is put until it has its answer."""

    def __init__(
        self,
        channels: Channels,
        question: Question,
        stand_ins: StandIns,
        interpreter: Callable[[], Interpreter],
    ) -> None:
        self._channels, self._out, self._voices = channels, channels.out, channels.voices
        self._question, self._interpreter = question, interpreter
        self._player = question.player or ""
        self._stand_ins = stand_ins.setdefault(self._player, Counter())
        self._open: tuple[Intent, Moment] | None = None
        """The answer that is being checked, and when it had been said back."""
        self._has_objected = False
        self._in_vain = 0
        self._rests_until = -math.inf

    def attributed(self, intent: Intent, said: Utterance) -> Intent:
        """With what its voice says of whose it is."""
        question, voices = self._question, self._voices
        is_asked = said.speaker in question.asked
        is_other = said.is_other and not is_asked and voices.knows(*question.asked)
        speaker = voices.seat_of(said.speaker)
        # A player whose voice is unknown may sound like any other.
        owner = speaker if is_asked and voices.knows(self._player) else None
        return replace(intent, speaker=speaker, owner=owner, is_other=is_other, voice=said.voice)

    def doubts(self, intent: Intent) -> bool:
        """Whether it is an answer that cannot be taken as it stands."""
        if not intent.is_other or intent.meaning in (_CONFIRMED, _DENIED):
            return False
        is_trusted = self._stand_ins[self._voices.name_at(intent.speaker)] >= _TRUSTED_FROM
        return self._question.is_personal(intent.meaning) and not is_trusted

    def is_talk(self, intent: Intent, *, is_put: bool) -> bool:
        """Whether to pass an answer over. `is_put` once the host has finished asking."""
        if self._open:
            return intent.is_other and self._is_early(intent)
        is_resting = self._channels.table.now() < self._rests_until
        return self.doubts(intent) and (not is_put or (is_resting and self._is_casual(intent)))

    def listen_afresh(self) -> None:
        """The host has asked again, so whatever comes next is likely to be meant for it."""
        self._rests_until = -math.inf

    def call_off(self) -> None:
        """A command has come, after which the question itself is put again."""
        self._open = None
        self.listen_afresh()

    def weigh(self, intent: Intent) -> Intent | Question:
        """The answer to take, or else the question to put next."""
        if self._open:
            return self._after_check(self._open[0], intent)
        if not self.doubts(intent):
            return self._taken(intent)
        is_barred = self._voices.name_at(intent.speaker) in self._question.addressees.barred
        if is_barred and not self._has_objected:
            # Only once. The next is checked like any other, in case the voice was mistaken.
            self._has_objected = True
            self._out.aside(self._out.script.line("not-your-call", referee=self._player))
            return self._question.again()
        return self._check(intent)

    def _taken(self, answer: Intent) -> Intent:
        if answer.speaker and self._voices.name_at(answer.speaker) == self._player:
            self._stand_ins.clear()
        learning.from_answer(self._voices, self._question, answer)
        return answer

    def _check(self, answer: Intent) -> Question:
        """The question's own answers stay open. Only a final result is taken."""
        question, script = self._question, self._out.script
        labels = (each.label for each in question.options if each.meaning == answer.meaning)
        label = next(labels, masked(answer.text).rstrip(".!?"))
        heard, line = (
            script.line("check-heard", answer=label),
            script.line("check", player=self._player),
        )
        self._out.aside(heard)
        self._open = (answer, Moment(self._channels.table))
        combine = question.answers.combine
        answers = replace(
            question.answers,
            groups=("check", *question.answers.groups),
            combine=partial(_with_verdicts, combine) if combine else None,
            is_whole=lambda _: False,
        )
        return replace(
            question,
            name="check",
            prompt=Prompt(line),
            answers=answers,
            options=options_of(self._channels.book, "check", _CONFIRMED.name, _DENIED.name),
            controls=replace(
                question.controls, heading=f"{heard} {line}", yes_no=(_CONFIRMED.name, _DENIED.name)
            ),
            timing=Timing(timeout=_CONFIRM_WITHIN, asks_back=False),
            is_move=False,
            answering_commands={Meaning("undo", command=True): _DENIED.name},
        )

    def _after_check(self, checked: Intent, reply: Intent) -> Intent | Question:
        is_verdict = reply.meaning in (_CONFIRMED, _DENIED)
        is_early, self._open = self._is_early(reply), None
        if is_verdict and is_early:
            # This yes or no was on its way before the check, and is about the question itself.
            read = self._interpreter().read(Utterance.of_text(reply.text))
            is_answer = read.meaning and not read.meaning.command
            return self._taken(reply.read_as(read)) if is_answer else self._question.again()
        if reply.meaning == _CONFIRMED or (reply.meaning == checked.meaning and self.doubts(reply)):
            if checked.speaker or reply.speaker == self._voices.seat_of(self._player):
                self._stand_ins[self._voices.name_at(checked.speaker)] += 1
            learning.from_checked_answer(self._voices, self._player, checked, reply)
            return checked
        if reply.meaning != SILENCE and not is_verdict and not self.doubts(reply):
            return self._taken(reply)
        self._in_vain += 1
        # A first no shows that the table is listening, and someone is about to answer.
        rest = _REST * (self._in_vain - (reply.meaning != SILENCE))
        self._rests_until = self._channels.table.now() + min(rest, _LONGEST_REST)
        return self._question.again(aloud=reply.meaning != SILENCE)

    def _is_early(self, reply: Intent) -> bool:
        return self._open is not None and reply.is_spoken and reply.start < self._open[1].at

    def _is_casual(self, intent: Intent) -> bool:
        """Whether it is what people also say to each other: a sentence, a yes or a no."""
        book = self._channels.book
        plain = Grammar([*book.answers("yes-no"), *book.padding()], {})
        return intent.is_inferred or bool(plain.parse(intent.text).meanings)
