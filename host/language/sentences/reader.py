"""What a sentence means, where the grammar does not cover it.

The rules say which answer it would be. The classifier says whether it is that answer, another, a
command, or talk that is not for the host. Without the sentence model, the rules read what is typed.
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cached_property

from host.hearing.utterance import Utterance
from host.language.en.sentences.clauses import Sentence, sentence, text_of
from host.language.en.sentences.new_names import among_talk
from host.language.grammar import Grammar, Meaning
from host.language.interpreter import AnswerSet, Interpretation
from host.language.sentences import decision, rules
from host.language.sentences.classifier import IntentClassifier
from host.language.sentences.cues import CHOICE, Cues
from host.language.sentences.decision import REMARKS, Belief
from host.language.sentences.mentions import Mentions, Spotter

SentenceModel = Callable[[], IntentClassifier | None]
"""Gives the classifier, or None for as long as its model is not on disk."""
_GENERAL_GROUP = "yes-no"
_MOST_WORDS = 40  # More is a speech, and no answer.
_ALONGSIDE_FROM = 0.7  # For each half of a sentence that is an answer and a command.
_MOST_CUTS = 2  # The last places at which it is tried in two halves. Each takes a run of the model.
# What the odds of a meaning are multiplied by, where the rules find it weakly and firmly:
_STATED_ODDS = (2.0, 15.0)  # in a clause that the grammar knows,
_CHOSEN_ODDS = (5.0, 15.0)  # and in keywords.
_OUT_OF_PLACE = 0.04  # The same for a label that this question has no use for,
_INVITED = 8.0  # and for a command that it invites.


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
        heard = decision.clear_hypotheses(utterance)
        if self._answers.read_sentence:
            del heard[1:]  # They differ in how they spell a new name, and would split the vote.
        said = [sentence(self._grammar.without_wake(each.text)) for each in heard]
        if not said or not 0 < len(said[0].words) <= _MOST_WORDS:
            return None
        text, typed = heard[0].text, utterance.typed
        if not (typed or self._model()):
            return None
        if both := self._answer_and_command(said[0], typed=typed):
            return both._replace(text=text, woken=woken)
        beliefs = [self._belief(each, typed=typed) if each.words else Belief({}) for each in said]
        return decision.decided(heard, beliefs, typed=typed, woken=woken)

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
            is_firm = len(among_talk(text)) > 1 and not mentions.sentence.questions
            return meaning and rules.Finding(meaning, is_firm)
        return rules.choice(mentions, self._answers) if self._answers.trim(text) else None

    def _belief(self, said: Sentence, *, typed: bool) -> Belief:
        classifier, mentions = self._model(), self._spotter.find(said)
        stated, choice = self._stated(mentions, typed=typed), self._choice(mentions)
        if classifier is None:
            firm = [each.meaning for each in (stated, choice) if each and each.is_firm]
            return Belief(dict.fromkeys(firm[:1], 1.0))
        details = rules.details(mentions)
        odds: dict[Meaning | None, float] = defaultdict(float)
        labels = classifier.probabilities(mentions.masked(self._answers.thing))
        for label, share in labels.items():
            meaning, prior = self._meaning(label, details, choice)
            if stated and meaning and meaning.command and meaning.name == stated.meaning.name:
                meaning = stated.meaning
            odds[meaning] += share * prior
        for found, factors in ((stated, _STATED_ODDS), (choice, _CHOSEN_ODDS)):
            if found:
                odds[found.meaning] *= factors[found.is_firm]
        total = sum(odds.values())
        shares = {meaning: share / total for meaning, share in odds.items() if meaning}
        group = max(labels, key=labels.__getitem__).rpartition(".")[0]
        is_specific = group in self._answers.groups and group != _GENERAL_GROUP
        return Belief(shares, [each.meaning for each in (stated, choice) if each], is_specific)

    def _meaning(
        self, label: str, details: rules.Details, choice: rules.Finding | None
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
        label = self._cues.otherwise.get(label, label)
        if label in REMARKS:
            return Meaning(label, command=True), 1.0
        if label in self._cues.slots:
            command = rules.command(label, self._cues.slots[label], details)
            if not (command and label in self._available):
                return command, _OUT_OF_PLACE
            return command, _INVITED if label in self._invited else 1.0
        return None, _OUT_OF_PLACE if "." in label else 1.0

    @cached_property
    def _invited(self) -> set[str]:
        return set().union(*map(self._cues.invited, self._answers.groups))

    @cached_property
    def _answer_labels(self) -> dict[str, str]:
        groups = reversed(self._answers.groups)
        return {k: v for group in groups for k, v in self._cues.implied(group).items()}

    def _answer_and_command(self, said: Sentence, *, typed: bool) -> Interpretation | None:
        """As in "ten for us, but twenty for Lily"."""
        for at in range(len(said.clauses) - 1, 0, -1)[:_MOST_CUTS]:
            first, second = said.part(0, at), said.part(at)
            also = self._half(second, typed=typed) if second.words[1:] else None
            if not (also and also.meaning and also.meaning.name in self._cues.alongside):
                continue
            answer = self._half(first, typed=typed)
            if answer.meaning and not answer.meaning.command:
                if self._is_more_than(answer.meaning, said):
                    return None
                command = _about_the_same_player(also.meaning, answer.meaning)
                return answer._replace(is_inferred=True, also=also._replace(meaning=command))
        return None

    def _is_more_than(self, answer: Meaning, said: Sentence) -> bool:
        """Whether the rest belongs to an open answer, as an age does to the name before it."""
        whole = self._answers.read_sentence and self._choice(self._spotter.find(said))
        return bool(whole and whole.meaning != answer)

    def _half(self, said: Sentence, *, typed: bool) -> Interpretation:
        text = text_of(said.words)
        if len(exact := self._grammar.parse(text, typed=typed).meanings) == 1:
            return Interpretation(text, next(iter(exact)))
        belief = self._belief(said, typed=typed).shares.items()
        meaning = next((each for each, share in belief if share >= _ALONGSIDE_FROM), None)
        return Interpretation(text, meaning, is_inferred=True)


def _about_the_same_player(command: Meaning, answer: Meaning) -> Meaning:
    """As in "Lily, she's only seven"."""
    is_open = command.name == "child" and all(map(str.isdigit, command.details))
    player = answer.details if is_open and answer.name == "player" else ()
    return command._replace(details=(*player, *command.details))
