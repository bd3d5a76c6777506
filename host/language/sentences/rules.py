"""What a sentence says by rules alone: a clause that the grammar knows, or a keyword chosen."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from host.language.en.sentences import commitment
from host.language.en.sentences.clauses import CONTRASTS, Sentence, text_of
from host.language.en.sentences.commitment import Span, Stance
from host.language.en.sentences.new_names import new_name
from host.language.grammar import Grammar, Meaning
from host.language.interpreter import AnswerSet
from host.language.sentences.mentions import Mentions


class Finding(NamedTuple):
    meaning: Meaning
    is_firm: bool
    """Whether nothing else in the sentence takes away from it."""


def stated(said: Sentence, grammar: Grammar, *, typed: bool) -> Finding | None:
    """The last clause that is a whole answer or command, as in "she wobbled, but yes"."""
    found: Finding | None = None
    for clause in said.clauses:
        parse = grammar.parse(text_of(clause), typed=typed)
        is_question = clause[0].clause in said.questions
        if len(parse.meanings) == 1:
            (meaning,) = parse.meanings
            is_weak = all(p.weak or p.yes_no == "weak" for p in parse.phrases if p.meaning)
            is_plain = any(p.yes_no == "firm" for p in parse.phrases)
            is_firm = meaning.command or is_plain or not is_weak
            if (meaning.command or not is_question) and (is_firm or not (found and found.is_firm)):
                found = Finding(meaning, is_firm)
        elif found and not parse.phrases and (is_question or clause[0].key in CONTRASTS):
            found = found._replace(is_firm=False)
    return found


def choice(mentions: Mentions, answers: AnswerSet) -> Finding | None:
    """The answer that the keywords give."""
    said, keywords = mentions.sentence, mentions.keywords
    marks = [span for span, phrase in keywords.items() if phrase.meaning in answers.marks]
    values = [span for span in keywords if span not in marks]
    if found := _compound(said, values, marks, answers) or _the_other(said, values, answers):
        return found
    excepted = commitment.excepted(said, values)
    values = [span for span in values if span not in excepted]
    strong = [span for span in values if not keywords[span].weak]
    picked = commitment.chosen(said, strong, answers.count)
    if len(picked) < answers.count:
        picked = commitment.chosen(said, values, answers.count) or picked
    markers = [mark for mark in marks if not _is_owner(mark)]
    if not picked:
        # "We say the florp" is an answer, though it is not known which.
        lone = _meanings(mark for mark in markers if not values and _runs_on(said, mark))
        return Finding(lone[0], is_firm=False) if lone else None
    stance, parts = commitment.stances(said, values), _meanings([*markers, *picked])
    meaning = answers.combine(parts) if answers.combine else parts[-1]
    is_firm = all(stance[span] >= Stance.BARE for span in picked)
    return Finding(meaning, is_firm) if meaning else None


def _compound(
    said: Sentence, values: Sequence[Span], marks: Sequence[Span], answers: AnswerSet
) -> Finding | None:
    """All but some, or one answer for each of several players."""
    if answers.count > 1 and (barred := commitment.excepted(said, values)):
        parts = [*_meanings(marks), Meaning("all-but"), *_meanings(barred)]
    else:
        parts = _meanings(_owned(said, values, marks))
    meaning = answers.combine(parts) if answers.combine and parts else None
    return Finding(meaning, is_firm=True) if meaning else None


def _the_other(said: Sentence, values: Sequence[Span], answers: AnswerSet) -> Finding | None:
    named = {each.name for each in _meanings(values)}
    others = set(answers.either) - named
    if len(named) == len(others) == 1 and commitment.wants_the_other(said, values):
        return Finding(Meaning(others.pop()), is_firm=True)
    return None


def _is_owner(mark: Span) -> bool:
    return any(each.details for each in _meanings([mark]))


def _runs_on(said: Sentence, span: Span) -> bool:
    return said.words[span.start].clause in (word.clause for word in said.words[span.end :])


def _meanings(spans: Iterable[Span]) -> list[Meaning]:
    return [span.value for span in spans if isinstance(span.value, Meaning)]


def _owned(said: Sentence, values: Sequence[Span], marks: Sequence[Span]) -> Iterator[Span]:
    """Answers given for several players: "three for me, and Lily wants two"."""
    stance = commitment.stances(said, values)
    live = [span for span in values if stance[span] is not Stance.REJECTED]
    owners = [
        mark
        for mark in marks
        if _is_owner(mark)
        and any(0 <= span.start - mark.end <= 1 or span.end == mark.start for span in live)
    ]
    if owners and not commitment.corrections(said) and CONTRASTS.isdisjoint(said.keys):
        yield from sorted([*live, *owners])


class Details(NamedTuple):
    """What a sentence has for the slots of any command."""

    values: Mapping[str, str]
    is_spoken_to: bool
    """Whether the player stands alone in a clause, and so may not be who it is about."""


def details(mentions: Mentions) -> Details:
    said = mentions.sentence
    # Someone who is only spoken to comes last: "Tom, Lily has to go".
    players = sorted(mentions.players, key=lambda span: _is_alone(said, span))
    numbers = commitment.chosen(said, mentions.numbers)
    taken = {at for span in mentions.players for at in range(span.start, span.end)}
    values = {
        "{player}": str(players[0].value) if players else "",
        "{number}": str(numbers[0].value) if numbers else "",
        "{name}": new_name([w for at, w in enumerate(said.words) if at not in taken], said),
    }
    return Details(values, bool(players) and _is_alone(said, players[0]))


def command(name: str, forms: Collection[tuple[str, ...]], given: Details) -> Meaning | None:
    """With as many of its slots as the sentence fills. `forms` are the slots that it can take."""
    values = given.values
    if given.is_spoken_to and () in forms:
        values = {**values, "{player}": ""}
    filled = [form for form in forms if all(values.get(slot) for slot in form)]
    if not filled:
        return None
    form = max(sorted(filled), key=len)
    return Meaning(name, tuple(values[slot] for slot in form), command=True)


def _is_alone(said: Sentence, span: Span) -> bool:
    return len(said.clause(said.words[span.start].clause)) == span.end - span.start
