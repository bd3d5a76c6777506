"""A quiz with headings: a question on each row, with its answer and any choices."""

import re
from collections import defaultdict
from collections.abc import Iterator

from host.base.errors import Message
from host.language.en.sheets import quiz_headings
from host.language.en.sheets.quiz_headings import Heading, Role
from host.language.en.sheets.quiz_words import is_none, names_a_section
from host.sheets import columns
from host.sheets.faults import Faults, quoted
from host.sheets.grid import Row, letter
from host.sheets.question import Draft, Question
from host.sheets.quiz import flashcards, header, keys, lists, markup

_SINGLE: tuple[Role, ...] = ("question", "answer", "choices", "wrongs", "choice")
_OWN_LETTER = re.compile(r"\(?([A-Ha-h])[.)] (.+)")


def _counts_up(rows: list[Row], column: int) -> bool:
    return all(row.cells.get(column) == str(n) for n, row in enumerate(rows, 1)) and len(rows) > 1


class _Table:
    def __init__(self, rows: list[Row], faults: Faults) -> None:
        self._top, self._faults = rows[0], faults
        self._headings = header.headings(rows)
        self._columns = defaultdict[Role, list[int]](list)
        for at, each in sorted(self._headings.items(), key=lambda pair: pair[1].place):
            self._columns[each.role].append(at)
        self._odd_levels: set[str] = set()
        unheaded = {at for row in rows for at in row.cells} - self._top.cells.keys()
        self._unused = {
            at for at in unheaded if at < min(self._top.cells) or _counts_up(rows[1:], at)
        }

    def is_usable(self) -> bool:
        """Adds what is wrong with the header, and names the columns that are left out."""
        top, faults, before = self._top, self._faults, len(self._faults.found)
        for at in sorted(top.cells.keys() - self._headings.keys()):
            faults.unused(Message("unused-column", name=quoted(top.cells[at])))
        for at in sorted(self._unused):
            faults.unused(Message("unused-unheaded-column", letter=letter(at)))
        first: dict[Heading, int] = {}
        for at, each in self._headings.items():
            if each.role in _SINGLE and first.setdefault(each, at) != at:
                one, other = quoted(top.cells[first[each]]), quoted(top.cells[at])
                faults.add(top.number, Message("quiz-columns-alike", one=one, other=other))
        if not (self._columns["question"] and self._columns["answer"]):
            faults.flags.add("themes")
        if not self._columns["question"]:
            faults.add(top.number, Message("quiz-no-questions"))
        elif not self._columns["answer"]:
            has_choices = any(each.role in header.ANSWERING for each in self._headings.values())
            faults.add(top.number, Message("quiz-no-key" if has_choices else "quiz-no-answers"))
        return len(faults.found) == before

    def heading(self, role: Role) -> str:
        return self._top.cells[self._columns[role][0]]

    def _raw(self, row: Row, role: Role) -> list[str]:
        return [row.cells[at] for at in self._columns[role] if at in row.cells]

    def cell(self, row: Row, role: Role) -> str:
        return markup.plain(next(iter(self._raw(row, role)), ""))

    def _spilt(self, row: Row) -> list[int]:
        """Its cells that are under no heading, and may belong to the cell before."""
        return [at for at in row.cells if at not in self._top.cells and at not in self._unused]

    def _has_wrongs_last(self) -> bool:
        return self._columns["wrongs"] == [max(self._top.cells)]

    def is_whole(self, row: Row) -> bool:
        """Whether it has a question and an answer. A template's unused row has no fault."""
        faults, ask, answer = self._faults, self.cell(row, "question"), self.cell(row, "answer")
        if not (ask or any(self._raw(row, role) for role in header.ANSWERING)):
            if any(cell.strip(".0123456789") for cell in row.cells.values()):
                faults.unused(Message("unused-row", row=row.number))
        elif len(row.cells) == 1 and names_a_section(ask):
            faults.unused(Message("unused-title", row=row.number, text=quoted(ask)))
        elif (spilt := self._spilt(row)) and not self._has_wrongs_last():
            faults.add(row.number, Message("column-unheaded", letter=letter(spilt[0])))
        elif not ask:
            faults.add(row.number, Message("quiz-question-missing"))
        elif not answer:
            faults.add(row.number, Message("quiz-answer-missing", question=quoted(ask)))
        elif markup.has_picture(self._raw(row, "question")[0]):
            faults.unused(Message("unused-question-with-media", row=row.number))
        else:
            if self._raw(row, "picture"):
                faults.warn(row.number, Message("quiz-picture-not-shown"))
            return True
        return False

    def _listed(self, row: Row, role: Role, like: str = "") -> list[str] | None:
        found = []
        for cell in self._raw(row, role):
            if (items := lists.items(cell, like)) is None:
                self._faults.add(row.number, Message("quiz-list-unclear", cell=quoted(cell)))
                return None
            found += items
        return found

    def wrongs(self, row: Row) -> list[str] | None:
        """None if it has added a fault."""
        cells = self._raw(row, "wrong")
        if spilt := self._spilt(row):
            cells += [*self._raw(row, "wrongs"), *(row.cells[at] for at in spilt)]
            if cells[0].startswith("["):
                self._faults.add(row.number, Message("column-unheaded", letter=letter(spilt[0])))
                return None
        listed = [] if spilt else self._listed(row, "wrongs", self.cell(row, "answer"))
        if listed is None:
            return None
        return [each for each in (*map(markup.plain, cells), *listed) if not is_none(each)]

    def choices(self, row: Row) -> keys.Choices:
        found = {
            self._headings[at].place: markup.plain(row.cells[at])
            for at in self._columns["choice"]
            if at in row.cells
        } or dict(enumerate(self._listed(row, "choices") or (), 1))
        # Among other signs, a dash is a minus.
        if all(is_none(choice) or any(map(str.isalnum, choice)) for choice in found.values()):
            found = {at: choice for at, choice in found.items() if not is_none(choice)}
        own = {at: _OWN_LETTER.fullmatch(choice) for at, choice in found.items()}
        if all(each and ord(each[1].lower()) - ord("a") + 1 == at for at, each in own.items()):
            return {at: each[2] for at, each in own.items() if each}
        return found

    def question(self, row: Row, answers: list[str], choices: list[str]) -> Question:
        level = quiz_headings.level(written := self.cell(row, "level"))
        if written and not level and written not in self._odd_levels:
            self._odd_levels.add(written)
            self._faults.warn(row.number, Message("quiz-level-unknown", level=quoted(written)))
        if not choices:
            answers = [*answers, *(a for a in self._listed(row, "also") or () if not is_none(a))]
        ask, category, why = (self.cell(row, role) for role in ("question", "category", "why"))
        return Question(ask, tuple(answers), tuple(choices), level, category, why)


def _drafts(rows: list[Row], table: _Table, faults: Faults) -> Iterator[Draft]:
    keyed = {
        row.number: keys.key(table.cell(row, "answer"), choices)
        for row in rows
        if (choices := table.choices(row))
    }
    is_by_place = bool(keyed) and quiz_headings.asks_for_places(table.heading("answer"))
    habit = keys.Habit(list(keyed.values()), is_by_place=is_by_place)
    for row in rows:
        answer = table.cell(row, "answer")
        if key := keyed.get(row.number):
            if isinstance(right := habit.right(key), Message):
                faults.add(row.number, right)
            else:
                answers = [key.choices[at] for at in right]
                yield Draft(row.number, table.question(row, answers, list(key.choices.values())))
        elif wrongs := table.wrongs(row):
            yield Draft(row.number, table.question(row, [answer], [answer, *wrongs]), True)
        elif habit.is_place(answer):
            faults.add(row.number, Message("quiz-choices-missing", answer=quoted(answer)))
        elif wrongs is not None:
            yield Draft(row.number, table.question(row, [answer], []))


def drafts(rows: list[Row], faults: Faults) -> list[Draft]:
    """The first row is the header."""
    table = _Table(rows, faults)
    if not table.is_usable():
        return []
    found = list(_drafts(list(filter(table.is_whole, columns.body(rows, faults))), table, faults))
    if quiz_headings.is_flashcard(table.heading("question")):
        return flashcards.right_way_round(found, faults)
    flashcards.warn_of_backwards(found, faults)
    return found
