"""Which of the things that a sentence mentions are chosen, given negation and changes of mind."""

import re
from collections.abc import Hashable, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from host.language.en.sentences.clauses import NEGATIONS, REASONS, Sentence
from host.language.en.vocabulary import word_set


class Span(NamedTuple):
    start: int
    end: int
    value: Hashable


class Stance(IntEnum):
    """How far the speaker stands behind a mention."""

    REJECTED = 0
    ASIDE = 1
    """Asked about, reported, or in the past."""
    REASON = 2
    PLAIN = 3
    BARE = 4
    """Its clause holds little else."""
    COMMITTED = 5


_NO_REJECTION = re.compile(
    r"\b(dont (know|mind|care)|not (\w+ )?(sure|certain|confident|good|great|feeling \w+)|why not"
    r"|(cant|cannot) (go wrong|resist|beat|decide|remember|think|lose|hurt)|if not|not a clue"
    r"|(havent|hasnt) (got )?(a clue|the \w+est))\b"
)
_ENDS_NEGATION = word_set("ill lets maybe probably perhaps im so then well")
_REJECTS_NEXT = re.compile(
    r"\b(instead of|than|unlike|forget|ignore|without|no|swap|switch|replace|drop|ditch|scrap"
    r"|(rule|rules|cross) out|get rid of)( the| a| my)?$"
)
_REJECTS_LAST = re.compile(
    r"^(coin |one )?((is|are|s|was|would be|seems|feels|sounds) (wrong|out|gone|spent|used|too"
    r"|(a bit|way|far) too)|((a bit|way|far) )?too \w+"
    r"|(isnt|is not|cant be) (it|right|the answer)|isnt$|is not$)"
)
_ASIDE_BEFORE = re.compile(
    r"\b(((was|were)( just)? (going to|gonna|about to|all set to)|(tempted|wanted) to|nearly|almost"
    r"|would have|wouldve)( \w+)?|was thinking|used|spent|wasted|lost|thought"
    r"|tempted|sav(e|ing)|keep(ing)?|sorry|thanks|if|unless|(?<!\bi )(?<!we )"
    r"(said|says|thinks|reckons)|know my|already|wanted|knowing)\b"
)
_ASIDE_AFTER = re.compile(r"\b(last (time|round|go)|said|says|thinks|times|years?|for later)\b")
_COMMITS_BEFORE = re.compile(
    r"\b((go|going|gone|stick|sticking|stay|be|work|team up|partner)( \w+)? (with|for)|say|saying"
    r"|pick|picking|choose|choosing|take|taking"
    r"|(ill|lets|well|will) (have|do|go|play|try|use|put)|bet"
    r"|betting|wager|wagering|risk|down for|make (it|that)|answer( is)?|lock in|(got to|gotta|must"
    r"|has to|have to|better) be|(i|we) (said|mean|meant|want|think|reckon"
    r"|vote|need|fancy|prefer)|(id|wed) like|(plump|opt|vote)\w* for|it is|its|definitely"
    r"|^do|obviously|(agreed|decided|settled|moneys?( is)?) on|give (me|us))( \w+){0,2}$"
)
_OTHERS = re.compile(r"\b(every\w+|else|others|hell|shell|theyll|youll|youd|they|you)( \w+)? $")
_COMMITS_AFTER = re.compile(
    r"^(\w+ )?(it is|then|please|for me|for us|final|instead|it shall be)\b"
)
_SWAPPED_FOR = re.compile(r"\b(swap|switch|replace)( \w+)? \* (for|with|to)( \w+)?$")
_CONCLUSIONS = word_set("but so then")
_PADDING = word_set(
    "the a an my and um umm uh er erm oh ooh hmm ah so well ok okay yes yeah no just maybe probably"
    " perhaps i think guess reckon suppose one ones game seconds coin both of course actually but"
    " wait too also plus"
)
_CORRECTION = re.compile(
    r"^((oh|um|er|uh|hmm) )*(no$|nah$|no wait|wait|actually|sorry$|i mean|hang on|scratch that"
    r"|make (it|that)|on second thought|change (that|it)|ive changed my mind|or rather)"
)
_WITHDRAWAL = re.compile(
    r"(actually )?(no wait|wait|hang on|scratch that|actually no|or maybe not)\b"
)
_EXCEPT = re.compile(
    r"\b((all|every\w*|anything|them|rest|others|three)"
    r" (but|except( for)?|apart from|bar|other than)"
    r"|^(except( for)?|apart from)|leave out|odd one out is)( the| a)?$"
)
_ADOPTION = re.compile(
    r"((so|and|then) )?((thats|those are|theyre) (our|my) (answer|pick|guess)|(i|we) agree"
    r"|(ill|well|lets|im|were) (have|take|say|(go|going|stick|sticking) (with|for))"
    r" (that|those|them|the same))\b"
)
_PAST = re.compile(r"\b(did|done|had|played|tried|last|yesterday|already)\b")
_THE_REST = re.compile(r"\bthe (others?|rest|remaining)\b|\b(whats|whatevers|that are) left\b")


def _around(said: Sentence, span: Span, spans: Sequence[Span]) -> tuple[str, str, list[str]]:
    """Its clause before it and after it, with * for other mentions, and its other words."""
    covered = {at for each in spans for at in range(each.start, each.end)}
    starts = {each.start for each in spans}
    clause = [
        (at, "*" if at in covered else word.key)
        for at, word in enumerate(said.words)
        if word.clause == said.words[span.start].clause and (at in starts or at not in covered)
    ]
    before = " ".join(key for at, key in clause if at < span.start)
    after = " ".join(key for at, key in clause if at >= span.end)
    return before, after, [key for _, key in clause if key != "*"]


def _is_negated(before: str) -> bool:
    """A negation reaches to the first mention, and past it only over "or" and "and"."""
    reach = re.sub(r"\* (or|and|nor)\b", "", before).rpartition("*")[2]
    negated = False
    for word in _NO_REJECTION.sub("", reach).split():
        negated = word in NEGATIONS or (negated and word not in _ENDS_NEGATION)
    return negated


def _stance(said: Sentence, span: Span, spans: Sequence[Span]) -> Stance:
    before, after, others = _around(said, span, spans)
    # In "we say the owl and the bat", both stand as the first does.
    lead = re.sub(r"( ?\*( and| plus)?( the| a)?)+$", "", before)
    is_corrected = before.endswith("* no") or before == "no"
    if _is_negated(before) or _REJECTS_LAST.match(after):
        return Stance.REJECTED
    if _REJECTS_NEXT.search(before) and not is_corrected:
        return Stance.REJECTED
    near = lead.rpartition("*")[2]
    aside, commits = list(_ASIDE_BEFORE.finditer(near)), _COMMITS_BEFORE.search(near)
    if said.words[span.start].clause in said.questions:
        return Stance.ASIDE
    if aside and not (commits and commits.start() > aside[-1].end()):
        return Stance.ASIDE
    if not REASONS.isdisjoint(before.split()):
        return Stance.REASON
    if (commits and not _OTHERS.search(near[: commits.start()])) or _COMMITS_AFTER.match(after):
        return Stance.COMMITTED
    if _SWAPPED_FOR.search(before):
        return Stance.COMMITTED
    if _ASIDE_AFTER.match(after):
        return Stance.ASIDE
    if not NEGATIONS.isdisjoint(after.split()[:2]):
        return Stance.REASON
    return Stance.BARE if _PADDING.issuperset(others) else Stance.PLAIN


def stances(said: Sentence, spans: Sequence[Span]) -> dict[Span, Stance]:
    return {span: _stance(said, span, spans) for span in spans}


def excepted(said: Sentence, spans: Sequence[Span]) -> list[Span]:
    """The owl, of "all of them except the owl", and of "not the owl, so the others"."""
    is_all_ruled_out = set(stances(said, spans).values()) == {Stance.REJECTED}
    if is_all_ruled_out and _THE_REST.search(" ".join(said.keys)):
        return list(spans)
    return [span for span in spans if _EXCEPT.search(_around(said, span, spans)[0])]


def corrections(said: Sentence) -> list[int]:
    """Where each change of mind begins."""
    found, start = [], 0
    for clause in said.clauses:
        if start and _CORRECTION.match(" ".join(word.key for word in clause)):
            found.append(start)
        start += len(clause)
    return found


def _distinct(spans: Sequence[Span]) -> list[Span]:
    return list({span.value: span for span in spans}.values())


def _concludes(said: Sentence, clause: int, spans: Iterable[Span]) -> bool:
    """Whether a "but" or a "so" leads to that clause from the mention before it."""
    earlier = [span.end for span in spans if said.words[span.start].clause < clause]
    between = (w.key for w in said.words[max(earlier, default=0) :] if w.clause <= clause)
    return bool(earlier) and not _CONCLUSIONS.isdisjoint(between)


def _firmest(said: Sentence, stance: dict[Span, Stance], count: int) -> list[Span]:
    """At most so many. Fewer where the speaker wavers between more."""
    found: list[Span] = []
    for level in sorted(set(stance.values()), reverse=True):
        peers = _distinct([*found, *(span for span in stance if stance[span] is level)])
        if len(peers) > count:
            last = said.words[peers[-1].start].clause
            peers = _distinct([*found, *(s for s in peers if said.words[s.start].clause == last)])
            is_settled = level is Stance.COMMITTED or _concludes(said, last, stance)
            if not is_settled or len(peers) > count:
                return found
        if len(found := peers) == count:
            break
    return found


def _live(said: Sentence, spans: Sequence[Span]) -> dict[Span, Stance]:
    """What has been ruled out comes back only if it is then chosen in so many words."""
    stance = stances(said, spans)
    # "Ben says the owl, so we'll go with that."
    if set(stance.values()) == {Stance.ASIDE} and any(map(_ADOPTION.match, _later(said, spans))):
        return dict.fromkeys(stance, Stance.PLAIN)
    rejected = {span.value: span.start for span in spans if stance[span] is Stance.REJECTED}
    return {
        span: level
        for span, level in stance.items()
        if level > Stance.ASIDE
        and (
            span.value not in rejected
            or (span.start > rejected[span.value] and level > Stance.PLAIN)
        )
    }


def wants_the_other(said: Sentence, spans: Sequence[Span]) -> bool:
    """Whether the one thing that is mentioned is not wanted."""
    is_rejected = Stance.REJECTED in stances(said, spans).values() and not _live(said, spans)
    clauses = (" ".join(word.key for word in clause) for clause in said.clauses)
    is_named = any("the other" in each and not _PAST.search(each) for each in clauses)
    return is_rejected or bool(excepted(said, spans)) or is_named


def _later(said: Sentence, spans: Sequence[Span]) -> list[str]:
    """The clauses after the last mention."""
    last = max((said.words[span.start].clause for span in spans), default=0)
    return [" ".join(w.key for w in clause) for clause in said.clauses if clause[0].clause > last]


def _is_withdrawn(said: Sentence, spans: Sequence[Span]) -> bool:
    """As in "three, no, wait"."""
    later = _later(said, spans)
    return any(map(_WITHDRAWAL.match, later)) or later[-1:] == ["no"]


def chosen(said: Sentence, spans: Sequence[Span], count: int = 1) -> list[Span]:
    """Up to `count` different ones. Nothing, unless it is clear which."""
    if _is_withdrawn(said, spans):
        return []
    live, keys = _live(said, spans), said.keys
    cuts = corrections(said)
    cuts += [at + 1 for at in range(len(keys) - 1) if keys[at] == "no" and at - 1 in _ends(spans)]
    cut = max((at for at in cuts if any(s.start >= at for s in live)), default=0)
    later = {s: level for s, level in live.items() if s.start >= cut and level > Stance.REASON}
    if not (cut and later):
        found = _firmest(said, live, count)
    elif found := _firmest(said, later, count):
        # "The owl and the bat, no, the fox" keeps the owl.
        values = {span.value for span in found}
        earlier = _distinct([s for s in live if s.start < cut and s.value not in values])
        found = earlier[: count - len(found)] + found
    return [] if any(_is_one_of_two(keys, span, spans) for span in found) else found


def _ends(spans: Sequence[Span]) -> set[int]:
    return {span.end - 1 for span in spans}


def _is_one_of_two(keys: tuple[str, ...], span: Span, spans: Sequence[Span]) -> bool:
    """As in "I'd say three or four"."""
    pairs = ((span, other) if span.start < other.start else (other, span) for other in spans)
    return any(
        keys[a.end : b.start][:1] == ("or",) and b.start - a.end <= 3 and a.value != b.value
        for a, b in pairs
    )
