"""What an utterance means, given the answers that a question allows."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from host.base.spelling import key, words
from host.hearing.expectation import (
    ANSWER_ROLES,
    Expectation,
    Label,
    PhraseKind,
    RecognitionTask,
    Role,
    Urgency,
)
from host.hearing.matching import posteriors
from host.hearing.utterance import Hypothesis, Utterance
from host.language.en.numbers import VALUES
from host.language.en.vocabulary import asides
from host.language.grammar import Combine, Grammar, Meaning, Parse
from host.language.phrasebook import SLOTS, Phrase

_SURE = 0.6  # The posterior probability from which the host acts,
_DOUBTFUL = 0.4  # and from which it asks again.
_LEAST_LETTERS = 0.7  # Of the best unbiased hypothesis. A shorter one has dropped words.
_SENTENCE_FROM = 4  # Words.
_OPEN_LONGEST = 12.0  # Seconds. An open answer may be every player's name,
_OPEN_PAUSE = 1.0  # and people pause for up to so many seconds between names.
_SLOTS = frozenset(SLOTS)
_PLAYER_SLOTS = frozenset(("{player}", "{anyone}"))
_KIND_BY_ROLE = {
    "answer": PhraseKind.ANSWER,
    "command": PhraseKind.COMMAND,
    "correction": PhraseKind.COMMAND,
    "wake": PhraseKind.COMMAND,
    "filler": PhraseKind.FILLER,
}


@dataclass(frozen=True)
class AnswerSet:
    """What may be said in answer to a question."""

    groups: tuple[str, ...] = ()
    """Names of `[answers.NAME]` tables in the phrasebook."""
    phrases: tuple[Phrase, ...] = ()
    """Answers that only this moment knows."""
    combine: Combine | None = None
    trim: Callable[[str], str] = str
    """Cuts an utterance down to the part that is for the host."""
    verbatim: tuple[str, ...] = ()
    """Parts of an answer that count only if the best unbiased hypothesis has them too."""
    is_whole: Callable[[Meaning], bool] = lambda _: True
    """Whether an answer can be taken without waiting to hear if more follows."""
    longest: float = 6.0
    """Seconds."""
    read_open: Callable[[str, bool], Meaning | None] | None = None
    """Reads an answer that no phrase covers, given the text and whether it was typed."""
    read_sentence: Callable[[str], Meaning | None] | None = None
    """Reads an open answer out of a sentence, which the classifier must then agree to."""
    keywords: Callable[[], Iterable[Phrase]] = tuple
    """Gives those that only this moment knows, for answers inside sentences."""
    thing: str = "picture"
    """What the rare ones among the keywords name."""
    marks: tuple[str, ...] = ()
    """Keywords that only say something about an answer, such as whose it is."""
    count: int = 1
    """How many keywords make an answer."""
    either: tuple[str, ...] = ()
    """Its two answers, if there are only two. To rule one out is then to choose the other."""


class Interpretation(NamedTuple):
    text: str
    """The likeliest words, for this question."""
    meaning: Meaning | None = None
    doubts: tuple[Meaning, ...] = ()
    """What it may have meant, where the host will not act."""
    woken: bool = False
    confidence: float = 1.0
    """The posterior probability of `meaning`."""
    is_inferred: bool = False
    """Whether it was read from a sentence that the grammar does not cover."""
    also: "Interpretation | None" = None
    """A command that came in the same breath as the answer."""


class Sentences(Protocol):
    def read(self, utterance: Utterance, *, woken: bool) -> Interpretation | None: ...

    def early(self, question: str, text: str) -> Meaning | None: ...


class Interpreter:
    def __init__(
        self, answers: AnswerSet, grammar: Grammar, sentences: Sentences, context: str = ""
    ) -> None:
        """`context` is what the recogniser is told came just before."""
        self._answers, self._grammar, self._context = answers, grammar, context
        self.sentences = sentences
        self._last: tuple[Utterance, Interpretation] | None = None

    def is_ready(self, utterance: Utterance) -> bool:
        """Whether to deal with it now. Of an interim result and its unchanged final, one is ready.

        The interim result is, if the grammar has it as a command or a whole answer. A sentence may
        yet go on. Silence is never ready.
        """
        if utterance.typed:
            return True
        read = self.read(utterance)
        if not utterance.text and (read.meaning is None or self._answers.read_open):
            return False
        is_whole = self._is_whole(read.meaning) and not read.is_inferred
        return not (utterance.unchanged and is_whole) if utterance.final else is_whole

    def read(self, utterance: Utterance) -> Interpretation:
        """The last result is kept, since `is_ready` has mostly just asked for it."""
        if (last := self._last) is None or last[0] != utterance:
            last = self._last = (utterance, self._read(utterance))
        return last[1]

    def _read(self, utterance: Utterance) -> Interpretation:
        """Weigh what the question allows against "something else", which takes all the rest."""
        hypotheses, parses = utterance.hypotheses, self._parses(utterance)
        priors = [_prior(each, parse) for each, parse in zip(hypotheses, parses, strict=True)]
        shares = posteriors(hypotheses, priors)
        belief: Counter[Meaning] = Counter()
        for share, parse in zip(shares, parses, strict=True):
            belief.update({each: share / len(parse.meanings) for each in parse.meanings})
        best = shares.index(max(shares)) if shares else None
        text = "" if best is None else hypotheses[best].text
        woken = best is not None and parses[best].woken
        doubts = tuple(meaning for meaning, share in belief.most_common() if share >= _DOUBTFUL)
        likeliest = max(range(len(shares)), key=lambda at: hypotheses[at].boosted, default=None)
        is_covered = likeliest is None or self._is_covered(parses[likeliest])
        if doubts and belief[doubts[0]] >= _SURE:
            # The bias may have bent a sentence into a phrase: "give it a bash", "give it to Bash".
            is_bent = not is_covered and len(hypotheses[likeliest or 0].words) >= _SENTENCE_FROM
            rival = self.sentences.read(utterance, woken=woken) if is_bent else None
            if rival and rival.meaning and rival.meaning != doubts[0] and not rival.meaning.command:
                return rival
            exact = Interpretation(text, doubts[0], (), woken, belief[doubts[0]])
            return self._completed(exact, parses[best or 0], utterance)
        read_open = None if doubts else self._answers.read_open
        if read_open and (meaning := read_open(text, utterance.typed)):
            return Interpretation(text, meaning, (), woken)
        # Where the grammar covers the words and still has no answer, they are none.
        inferred = None if is_covered else self.sentences.read(utterance, woken=woken)
        return inferred or Interpretation(text, None, doubts, woken)

    def _is_covered(self, parse: Parse) -> bool:
        """The grammar sees no clauses, so "not the owl. The bat and the fox" is all one denial."""
        is_open = self._answers.count > 1 and not parse.meanings
        return bool(parse.phrases) and len(parse.meanings) < 2 and not is_open

    def _completed(
        self, exact: Interpretation, parse: Parse, utterance: Utterance
    ) -> Interpretation:
        """An answer may have given way to a command, or have lost a part that was trimmed off."""
        if exact.meaning and exact.meaning.command:
            has_answer = any(each.role == "answer" and not each.weak for each in parse.phrases)
            both = self.sentences.read(utterance, woken=exact.woken) if has_answer else None
            return both if both and both.meaning and not both.meaning.command else exact
        if self._is_whole(exact.meaning) or self._answers.trim(exact.text) == exact.text:
            return exact
        whole = self.sentences.read(utterance, woken=exact.woken)
        return whole if whole and self._is_whole(whole.meaning) else exact

    def _parses(self, utterance: Utterance) -> list[Parse]:
        texts = [self._answers.trim(each.text) for each in utterance.hypotheses]
        parses = [self._grammar.parse(text, typed=utterance.typed) for text in texts]
        scraps = (each.is_scrap_of(utterance.hypotheses[0]) for each in utterance.hypotheses)
        parses = [Parse() if is_scrap else p for p, is_scrap in zip(parses, scraps, strict=True)]
        if not (parses and self._answers.verbatim):
            return parses
        log_probabilities = [each.log_probability for each in utterance.hypotheses]
        unbiased = key(texts[log_probabilities.index(max(log_probabilities))])

        def stands(text: str, parse: Parse) -> bool:
            """The bias to a rare name must not invent a marker, nor lose the "not" before it."""
            marks = ("".join(p.words) for p in parse.phrases if p.meaning in self._answers.verbatim)
            is_full = len(key(text)) >= _LEAST_LETTERS * len(unbiased)
            return is_full and all(mark in unbiased for mark in marks)

        return [p if stands(text, p) else Parse() for text, p in zip(texts, parses, strict=True)]

    def _is_whole(self, meaning: Meaning | None) -> bool:
        if meaning is None or meaning.command:
            return meaning is not None
        return self._answers.read_open is None and self._answers.is_whole(meaning)

    @property
    def expectation(self) -> Expectation:
        if self._answers.read_open:
            labels = self._labels()
            return Expectation(
                self._context,
                labels={
                    said: each for said, each in labels.items() if each.role not in ANSWER_ROLES
                },
                min_confidence=_SURE,
                longest=_OPEN_LONGEST,
                pause=_OPEN_PAUSE,
                urgency=Urgency.ANSWER,
            )
        return Expectation(
            self._context,
            self._phrases_for_bias(),
            RecognitionTask.CHOICE,
            labels=self._labels(),
            compound=self._answers.combine is not None,
            min_confidence=_SURE,
            longest=self._answers.longest,
            names=self._names(),
            urgency=Urgency.ANSWER,
        )

    def _phrases_for_bias(self) -> dict[str, PhraseKind]:
        """The players, and each phrase in the pieces that its slots leave. Rare names prevail."""
        found = dict.fromkeys(self._grammar.player_keys, PhraseKind.ANSWER)
        for phrase in sorted(self._grammar.phrases, key=lambda phrase: phrase.rare):
            kind = PhraseKind.RARE_NAME if phrase.rare else _KIND_BY_ROLE[phrase.role]
            for piece in _pieces(phrase.words):
                found[piece] = kind
        return found

    def _names(self) -> frozenset[str]:
        """Of the players and of this question's things. Colours are common enough already."""
        things = ("".join(each.words) for each in self._answers.keywords() if each.rare)
        return frozenset((*self._grammar.name_keys, *things))

    def _labels(self) -> dict[tuple[str, ...], Label]:
        """Of two phrases with the same words the first stands, as in the grammar."""
        labels: dict[tuple[str, ...], Label] = {}
        alone: dict[str, Meaning | None] = {}
        compound = self._answers.combine is not None
        for phrase in self._grammar.phrases:
            if _SLOTS.isdisjoint(phrase.words):
                wordings: Iterable[tuple[tuple[str, ...], str]] = ((phrase.words, phrase.meaning),)
            else:
                wordings = self._with_players(phrase)
            for said, meaning in wordings:
                if said in labels:
                    continue
                role, is_whole = _role(phrase, compound=compound), True
                if role in ANSWER_ROLES:
                    if phrase.meaning not in alone:
                        parse = self._grammar.parse(" ".join(said))
                        alone[phrase.meaning] = next(iter(parse.meanings), None)
                    role = role if alone[phrase.meaning] else Role.PART
                    is_whole = self._is_whole(alone[phrase.meaning])
                labels[said] = Label(_kind(phrase), role, meaning, is_whole)
        return labels

    def _with_players(self, phrase: Phrase) -> Iterator[tuple[tuple[str, ...], str]]:
        """Its words and an id for their meaning. Only an answer's slot for a player is filled."""
        slots = [at for at, word in enumerate(phrase.words) if word in _SLOTS]
        if phrase.role == "answer" and len(slots) == 1:
            before, (slot, *after) = phrase.words[: slots[0]], phrase.words[slots[0] :]
            if slot not in _PLAYER_SLOTS:
                return
            names = [(each,) for each in self._grammar.player_keys]
            for name in (*names, *map(words, self._grammar.seats.values())):
                detail = "".join(name) if slot == "{player}" else ""
                yield (*before, *name, *after), f"{phrase.meaning} {detail}".strip()


def _pieces(said: tuple[str, ...]) -> list[str]:
    if _SLOTS.isdisjoint(said):
        return ["".join(said)] if said else []
    return "".join(" " if word in _SLOTS else word for word in said).split()


def _kind(phrase: Phrase) -> PhraseKind:
    if phrase.yes_no:
        return PhraseKind.ASSENT if phrase.yes_no == "weak" else PhraseKind.YES_NO
    if asides().issuperset(phrase.words) and VALUES.keys().isdisjoint(phrase.words):
        return PhraseKind.COMMON_WORDS if phrase.meaning else PhraseKind.FILLER
    return PhraseKind.RARE_NAME if phrase.rare else _KIND_BY_ROLE[phrase.role]


def _role(phrase: Phrase, *, compound: bool) -> Role:
    match phrase.role:
        case "answer":
            return Role.WEAK_ANSWER if phrase.weak else Role.ANSWER
        case "command":
            return Role.COMMAND
        case "wake":
            return Role.WAKE
        case "correction" if compound:
            return Role.PART
        case _:
            return Role.PADDING


def _prior(hypothesis: Hypothesis, parse: Parse) -> float:
    if not parse.is_for_us:
        return 0.0
    woken = parse.woken and bool(parse.meanings)
    return hypothesis.priors.of(map(_kind, parse.phrases), woken=woken)
