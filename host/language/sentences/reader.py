"""What a sentence means, where the grammar does not cover it.

The rules say which answer it would be. The classifier says whether it is that answer, another, a
command, or talk that is not for the host. Without the sentence model, the rules read what is typed.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property

from host.hearing.utterance import Hypothesis, Utterance
from host.language.en import names
from host.language.en.sentences.clauses import Sentence, sentence, text_of
from host.language.grammar import Grammar, Meaning
from host.language.interpreter import AnswerSet, Interpretation
from host.language.sentences import rules
from host.language.sentences.classifier import IntentClassifier
from host.language.sentences.cues import CHOICE, Cues
from host.language.sentences.mentions import Mentions, Spotter

SentenceModel = Callable[[], IntentClassifier | None]
"""Gives the classifier, or None for as long as its model is not on disk."""
REMARKS = ("undecided", "unsupported", "greeting", "history", "define")
"""What the host replies to without doing anything."""

_MOST_WORDS = 40  # More is a speech, and no answer.
_ACT_FROM = 0.5  # The probability from which the host acts,
_ANSWER_LEAD = 1.5  # if an answer is also so many times as likely as talk that is not for the host,
_COMMAND_LEAD = 8.0  # or a command so many, since far more things sound like one of those.
_SPOKEN_LEAD = 1.5  # Times more again for speech, much of which is not meant for the host.
_REMARK_FROM = 0.6  # The probability from which it replies to a remark.
_OVERHEARD_FROM = 0.9  # For a spoken remark with no wake phrase, which may be made to anyone.
_FOR_US_FROM = 0.9  # For all meanings together, from which the host asks what was meant.
_ALONGSIDE_FROM = 0.7  # For each half of a sentence that is an answer and a command.
_MOST_CUTS = 2  # The last places at which it is tried in two halves. Each takes a run of the model.
# What the odds of a meaning are multiplied by, where the rules find it weakly and firmly:
_STATED_ODDS = (1.5, 4.0)  # in a clause that the grammar knows,
_CHOSEN_ODDS = (3.0, 12.0)  # and in keywords.
_OUT_OF_PLACE = 0.15  # The same for a label that this question has no use for.
_MOST_HYPOTHESES = 3
_HYPOTHESIS_MARGIN = 2.5  # Nats behind the best at which a hypothesis is no longer read.
_MEANINGFUL_ODDS = 4.0  # For a hypothesis that means something here, over one that does not.


class SentenceReader:
    def __init__(
        self,
        answers: AnswerSet,
        grammar: Grammar,
        cues: Cues,
        model: SentenceModel = lambda: None,
        available: Collection[str] | None = None,
    ) -> None:
        """`available` has the commands that apply now. The rest are less likely to be meant."""
        self._answers, self._grammar, self._cues, self._model = answers, grammar, cues, model
        self._available = cues.slots if available is None else available

    @cached_property
    def _spotter(self) -> Spotter:
        grouped = (
            each._replace(rare=group == self._answers.thing)
            for group in self._answers.groups
            for each in self._cues.keywords(group)
        )
        keywords = [*self._answers.keywords(), *grouped]
        return Spotter(keywords, self._grammar.called, self._grammar.seats)

    def read(self, utterance: Utterance, *, woken: bool) -> Interpretation | None:
        heard = _clear_hypotheses(utterance)
        said = [sentence(self._grammar.without_wake(each.text)) for each in heard]
        if not said or not 0 < len(said[0].words) <= _MOST_WORDS:
            return None
        text, typed = heard[0].text, utterance.typed
        if not (typed or self._model()):
            return None
        if both := self._answer_and_command(said[0], typed=typed):
            return Interpretation(text, both[0], woken=woken, is_inferred=True, also=both[1])
        belief = _pooled(heard, [self._belief(s, typed=typed) if s.words else {} for s in said])
        for_us = sum(share for meaning, share in belief.items() if meaning.name not in REMARKS)
        for meaning, share in belief.most_common(1):
            if _is_enough(meaning, share, 1 - for_us, addressed=typed or woken):
                return Interpretation(text, meaning, (), woken, share, is_inferred=True)
            if for_us >= _FOR_US_FROM and meaning.name not in REMARKS:
                return Interpretation(text, None, (meaning,), woken)
        return None

    def early(self, question: str, text: str) -> Meaning | None:
        """The answer to that question, if it came with an earlier one: "sure, with Lily"."""
        spotter = Spotter(self._cues.early(question), self._grammar.called, self._grammar.seats)
        found = rules.choice(spotter.find(sentence(text)), AnswerSet())
        return found.meaning if found else None

    def _stated(self, mentions: Mentions, *, typed: bool) -> rules.Finding | None:
        """Where keywords give the answer, one clause is not enough: another may take it back."""
        found = rules.stated(mentions.sentence, self._grammar, typed=typed)
        return found if found and (found.meaning.command or not mentions.keywords) else None

    def _choice(self, mentions: Mentions) -> rules.Finding | None:
        text = ", ".join(map(text_of, mentions.sentence.clauses))
        if self._answers.read_sentence:
            meaning = self._answers.read_sentence(text)
            # Several names are seldom anything but a list of them.
            is_firm = len(names.among_talk(text)) > 1 and not mentions.sentence.questions
            return meaning and rules.Finding(meaning, is_firm)
        return rules.choice(mentions, self._answers) if self._answers.trim(text) else None

    def _belief(self, said: Sentence, *, typed: bool) -> dict[Meaning, float]:
        """The probability of each meaning. The rest is that of talk."""
        classifier, mentions = self._model(), self._spotter.find(said)
        stated, choice = self._stated(mentions, typed=typed), self._choice(mentions)
        if classifier is None:
            firm = [each.meaning for each in (stated, choice) if each and each.is_firm]
            return dict.fromkeys(firm[:1], 1.0)
        odds: dict[Meaning | None, float] = defaultdict(float)
        for label, share in classifier.probabilities(mentions.masked(self._answers.thing)).items():
            meaning, prior = self._meaning(label, mentions, choice)
            if stated and meaning and meaning.command and meaning.name == stated.meaning.name:
                meaning = stated.meaning
            odds[meaning] += share * prior
        for found, factors in ((stated, _STATED_ODDS), (choice, _CHOSEN_ODDS)):
            if found:
                odds[found.meaning] *= factors[found.is_firm]
        total = sum(odds.values())
        return {meaning: share / total for meaning, share in odds.items() if meaning}

    def _meaning(
        self, label: str, mentions: Mentions, choice: rules.Finding | None
    ) -> tuple[Meaning | None, float]:
        """What a label means in answer to this question, and how likely it is to come here."""
        if (answer := self._answer_labels.get(label)) is None:
            group, _, answer = label.rpartition(".")
            answer = answer if group in self._answers.groups else None
        if answer == CHOICE:
            return (choice.meaning, 1.0) if choice else (None, _OUT_OF_PLACE)
        if answer:
            combine, meaning = self._answers.combine, Meaning(answer)
            return combine([meaning]) if combine else meaning, 1.0
        if label in REMARKS:
            return Meaning(label, command=True), 1.0
        if label in self._cues.slots:
            command = rules.command(label, self._cues.slots[label], mentions)
            return command, 1.0 if command and label in self._available else _OUT_OF_PLACE
        return None, _OUT_OF_PLACE if "." in label else 1.0

    @cached_property
    def _answer_labels(self) -> dict[str, str]:
        groups = reversed(self._answers.groups)
        return {k: v for group in groups for k, v in self._cues.implied(group).items()}

    def _answer_and_command(self, said: Sentence, *, typed: bool) -> tuple[Meaning, Meaning] | None:
        """As in "ten for us, but twenty for Lily"."""
        for at in range(1, len(said.clauses))[-_MOST_CUTS:]:
            halves = said.part(0, at), said.part(at)
            command = self._half(halves[1], typed=typed) if halves[1].words[1:] else None
            is_alongside = command and command.command and command.name in self._cues.alongside
            answer = self._half(halves[0], typed=typed) if is_alongside else None
            if command and answer and not answer.command:
                return answer, _about_the_same_player(command, answer)
        return None

    def _half(self, said: Sentence, *, typed: bool) -> Meaning | None:
        exact = self._grammar.parse(text_of(said.words), typed=typed).meanings
        belief = dict.fromkeys(exact, 1.0) if len(exact) == 1 else self._belief(said, typed=typed)
        return next((each for each, share in belief.items() if share >= _ALONGSIDE_FROM), None)


def _clear_hypotheses(utterance: Utterance) -> list[Hypothesis]:
    """The likeliest by sound alone. None, if even the best is a poor transcript."""
    whole = (h for h in utterance.hypotheses if not h.is_scrap_of(utterance.hypotheses[0]))
    ranked = sorted(whole, key=lambda each: -each.log_probability)[:_MOST_HYPOTHESES]
    if not (ranked and ranked[0].is_clear):
        return []
    return [
        h for h in ranked if h.log_probability >= ranked[0].log_probability - _HYPOTHESIS_MARGIN
    ]


def _pooled(
    heard: Sequence[Hypothesis], beliefs: Sequence[Mapping[Meaning, float]]
) -> Counter[Meaning]:
    weights = [
        math.exp(each.log_probability - heard[0].log_probability)
        * _MEANINGFUL_ODDS
        ** max((s for m, s in belief.items() if m.name not in REMARKS), default=0)
        for each, belief in zip(heard, beliefs, strict=True)
    ]
    pooled: Counter[Meaning] = Counter()
    for belief, weight in zip(beliefs, weights, strict=True):
        pooled.update({meaning: share * weight / sum(weights) for meaning, share in belief.items()})
    return pooled


def _about_the_same_player(command: Meaning, answer: Meaning) -> Meaning:
    """As in "Lily, she's only seven"."""
    is_open = command.name == "child" and all(map(str.isdigit, command.details))
    player = answer.details if is_open and answer.name == "player" else ()
    return command._replace(details=(*player, *command.details))


def _is_enough(meaning: Meaning, share: float, talk: float, *, addressed: bool) -> bool:
    """`share` is its probability, and `talk` that of everything that is no answer or command."""
    if meaning.command and meaning.name in REMARKS:
        if addressed:
            return share >= _REMARK_FROM
        # Whoever thinks aloud is left in peace.
        return meaning.name != "undecided" and share >= _OVERHEARD_FROM
    lead = (_COMMAND_LEAD if meaning.command else _ANSWER_LEAD) * (1 if addressed else _SPOKEN_LEAD)
    return share >= max(_ACT_FROM, lead * talk)
