"""Which speech in play is safe to learn a player's voice from."""

from collections.abc import Sequence
from functools import reduce

from host.dialogue.intent import Intent
from host.dialogue.question import Question
from host.dialogue.speakers.known import Evidence, KnownVoices
from host.hearing.speakers.prints import VoicePrint
from host.hearing.utterance import Utterance


def from_answer(voices: KnownVoices, question: Question, answer: Intent) -> None:
    """One that was taken without a check."""
    name = voices.name_at(answer.owner) or question.player
    if not (name and answer.voice and question.is_personal(answer.meaning)) or answer.is_other:
        return
    if voices.name_at(answer.speaker) == name:
        voices.learn(name, answer.voice, Evidence.MATCHES, answer.question_id)
    elif answer.speaker is None and (len(question.asked) == 1 or not voices.knows(name)):
        voices.learn(name, answer.voice, Evidence.PRESUMED, answer.question_id)


def from_checked_answer(voices: KnownVoices, name: str, answer: Intent, agreed: Intent) -> None:
    """A voice that is nobody else's is the player's own, unless they confirm it in another."""
    if answer.speaker is None and not (agreed.is_spoken and agreed.speaker == voices.seat_of(name)):
        voices.learn(name, answer.voice, Evidence.DIFFERS, answer.question_id)


def from_attempt(
    voices: KnownVoices, name: str, heard: Sequence[Utterance], question_id: int, *, won: bool
) -> None:
    """Of one player alone."""
    said = [each for each in heard if each.text and not each.typed]
    if said and all(each.is_other for each in said):
        voices.learn(name, None, Evidence.DIFFERS, question_id)
        return
    said = [each for each in said if not each.is_other]
    own = [each for each in said if each.speaker in (None, name)]
    if won and not own and not voices.knows(name):
        # Whoever won it sounds like another player. With a print each, neither is taken for both.
        own = said
    if prints := [each.voice for each in own if each.voice]:
        matches = any(each.speaker == name for each in own)
        evidence = Evidence.MATCHES if matches else Evidence.PRESUMED
        voices.learn(name, reduce(VoicePrint.plus, prints), evidence, question_id)
