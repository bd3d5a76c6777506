"""Names that are not yet at the table, among the other words of a sentence."""

import re
from collections import Counter
from collections.abc import Sequence

from host.language.en.names import (
    KIN,
    ME,
    SELF,
    TITLES,
    could_be_name,
    family_words,
    is_also_a_common_word,
    is_possessive,
    known_names,
    tidied,
)
from host.language.en.sentences.clauses import Sentence, Word, sentence
from host.language.en.vocabulary import asides, word_set

_NO_TITLE_IN_TALK = word_set("little big baby") | word_set(KIN)
_ABSENT_BEFORE = re.compile(r"\b(not|without|except|apart from) $")
_ABSENT_AFTER = re.compile(
    r"\S*( \w+){0,2}? (isnt|wont|cant|doesnt|not|watching|gone|out|asleep|in bed|left|busy)\b"
)
_SUMMING_UP = re.compile(r"(?i)^.*\w.*, so (?=(just|only|it's|it'll be|that's|that leaves) )")
"""What comes before the list as it finally stands."""
_RELATION = re.compile(rf"\b(?:{KIN}|partner|kids?|child|children|twins|boys?|girls?|family)\b")


def _runs(said: Sequence[Word]) -> list[list[Word]]:
    """The names among other words. A capital marks one, unless it begins a longer clause."""
    runs: list[list[Word]] = []
    before: Word | None = None
    clauses = Counter(word.clause for word in said)
    for word in said:
        begins = before is None or before.clause != word.clause
        stem = word.key[:-1] if is_possessive(word.written) else word.key
        is_known = could_be_name(stem) and (stem in known_names() or word.written.istitle())
        is_marked = word.written.istitle() and not begins and stem not in asides()
        is_listed = word.written.istitle() and clauses[word.clause] == 1 and stem in known_names()
        is_marked = is_marked or (is_listed and stem not in asides())
        if stem != "i" and (is_marked or (is_known and not is_also_a_common_word(stem))):
            word = word._replace(written=word.written[:-2]) if stem != word.key else word
            is_title = before is not None and before.key in TITLES | family_words()
            if runs and not begins and runs[-1][-1] == before and is_title:
                runs[-1].append(word)
            else:
                runs.append([word])
        before = word
    return runs


def _name(run: Sequence[Word]) -> str:
    while run and run[0].written.islower() and run[0].key in _NO_TITLE_IN_TALK:
        run = run[1:]
    is_name = not TITLES.issuperset(word.key for word in run)
    return tidied(" ".join(word.written for word in run)) if is_name else ""


def _is_absent(said: Sentence, run: Sequence[Word]) -> bool:
    """As in "Josh has gone out", and "but not Josh"."""
    clause = " ".join(said.clause(run[0].clause))
    before, _, after = clause.partition(run[0].key)
    return bool(_ABSENT_BEFORE.search(before) or _ABSENT_AFTER.match(after))


def among_talk(text: str) -> list[str]:
    """The names in a sentence that is known to give some."""
    said = sentence(_RELATION.sub("", _SUMMING_UP.sub("", text)))
    runs = _runs(said.words)
    absent = {_name(run) for run in runs if _is_absent(said, run)}
    found = [name for name in dict.fromkeys(map(_name, runs)) if name and name not in absent]
    if own := SELF.search(text):
        found.insert(sum(0 <= text.lower().find(n.lower()) < own.start() for n in found), ME)
    return found if any(found) else []


def new_name(rest: Sequence[Word], said: Sentence) -> str:
    """The last name among those words of a sentence, unless it is of someone spoken to."""
    runs = [run for run in _runs(rest) if _name(run)]
    within = [run for run in runs if len(said.clause(run[0].clause)) > len(run)]
    return _name(within[-1]) if within else _name(runs[-1]) if runs and runs[-1][0].clause else ""
