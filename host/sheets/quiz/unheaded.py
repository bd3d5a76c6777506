"""Tell a quiz that has none of our headings from a sheet of themes, where that can be done."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Literal, NamedTuple

from host.base.errors import Message
from host.language.en.sheets import labels
from host.language.en.sheets.quiz_words import is_question, names_a_kind, names_a_side
from host.sheets import columns, tags
from host.sheets.faults import Faults, quoted
from host.sheets.grid import Row, letter
from host.sheets.question import Draft, Question
from host.sheets.quiz import flashcards, keys, markup

Verdict = Literal["quiz", "either", "likely themes", "themes"]

_MOST_TITLES = 10  # Rows above the table.
_ROWS_SAMPLED = 200
_PAIRED_SHARE = 0.8  # Of the rows, in a list of pairs. A card may lack a side, if it had a picture.
_LONGEST_HEADING = 2  # Words, over a column of questions.
_RUNS_ON = re.compile(r"\? [^?]*\w$")
"""As "Who barks? dog" does, where a comma in the answer has cut the line."""


class Shape(NamedTuple):
    """Of the table under any titles."""

    start: int
    rows: list[Row]
    columns: tuple[int, ...]
    """Those that most rows fill."""

    @property
    def top(self) -> list[str]:
        return list(self.rows[0].cells.values())

    def share(self, column: int, test: Callable[[str], bool]) -> float:
        """Of the cells under the top one."""
        cells = [row.cells[column] for row in self.rows[1:] if column in row.cells]
        return sum(map(test, cells)) / max(1, len(cells))

    @property
    def asking(self) -> int | None:
        """The column that is mostly questions."""
        if len(self.rows) == 1:
            return next((at for at, cell in self.rows[0].cells.items() if _asks(cell)), None)
        return next((at for at in self.columns if self.share(at, _asks) > 0.5), None)

    @property
    def stands_out(self) -> bool:
        """Whether the top row has capitals that the rest lack, as headings do."""
        tests: tuple[Callable[[str], bool], ...] = (str.isupper, lambda cell: cell[0].isupper())
        return len(self.rows) > 1 and any(
            all(map(test, self.top)) and all(self.share(at, test) <= 0.5 for at in self.columns)
            for test in tests
        )

    @property
    def has_side_names(self) -> bool:
        return all(map(names_a_side, self.top))


def _asks(cell: str) -> bool:
    return is_question(markup.plain(cell)) or flashcards.is_cloze(cell)


def _is_definition(cell: str) -> bool:
    return len(cell.split()) >= flashcards.SHORTEST_DEFINITION


def _shape(rows: list[Row]) -> Shape:
    sample = rows[:_ROWS_SAMPLED]
    filled = Counter(tuple(row.cells)[:3] for row in sample if len(row.cells) > 1)
    usual = filled.most_common(1)[0][0] if filled else tuple(rows[0].cells)
    tops = rows[:_MOST_TITLES]
    start = next((at for at, row in enumerate(tops) if row.cells.keys() >= set(usual)), 0)
    # A title with a comma in it is as wide as the table.
    if rows[start].prose and not any(row.prose for row in rows[start + 1 : start + 3]):
        start += len(rows) > start + 2
    return Shape(start, sample[start:], usual)


def _is_paired(shape: Shape) -> bool:
    """Columns of themes seldom end together."""
    pairs = [row.cells.keys() >= set(shape.columns) for row in shape.rows]
    return len(shape.columns) == 2 and pairs[-1] and sum(pairs) >= _PAIRED_SHARE * len(pairs)


def may_ask_numbers(rows: list[Row]) -> bool:
    """Whether a first column of numbers may be one side of the cards: "1, uno", "2, dos"."""
    shape = _shape(rows)
    if shape.start or not (_is_paired(shape) and shape.top[0].isdigit()):
        return False
    name = shape.top[1]
    stands_out = name[0].isupper() and shape.share(shape.columns[1], str.islower) > 0.5
    return not (stands_out or names_a_kind(name) or _asks(name))


def _tagged_sides(shape: Shape) -> list[int] | None:
    """The questions and answers of a list such as "dog, chien, noun". None for any other sheet."""
    if shape.asking is not None or not (tagged := tags.columns(shape.rows)):
        return None
    full = tags.filled(shape.rows)
    # Letters or numbers after three columns or more may say which choice is right.
    if any(shape.share(at, lambda c: bool(keys.marks(c))) > 0.5 for at in full[3:] if at in tagged):
        return None
    skipped = [at for at in tagged if at == full[0] or tags.has_word_classes(shape.rows, at)]
    return [at for at in full if at not in skipped][:2]


def _alternating(rows: list[Row]) -> int | None:
    """Where one column begins to have each answer under its question, if it does throughout."""
    asks = [_asks(labels.bare_question(" ".join(row.cells.values()))) for row in rows]
    start = asks.index(True) if any(asks[:_MOST_TITLES]) else len(asks)
    pairs = (len(asks) - start) // 2
    return start if pairs and asks[start:] == [True, False] * pairs else None


def _verdict(shape: Shape) -> Verdict:
    if len(shape.columns) == 1:
        asks = _asks(shape.top[0]) and shape.share(shape.columns[0], _asks) > 0
        start = _alternating(shape.rows)
        has_marks = shape.share(shape.columns[0], lambda cell: "?" in cell) > 1 / 3
        is_paired = start is not None and len(shape.rows) > start + 2 and has_marks
        return "either" if asks or is_paired else "themes"
    if (asking := shape.asking) is not None:
        if not names_a_kind(shape.rows[0].cells.get(asking, "")):
            return "quiz"
        # Titles of songs begin as questions do.
        return "either" if shape.share(asking, lambda cell: "?" in cell) > 0.5 else "themes"
    if tags.columns(shape.rows):
        is_named = all(names_a_kind(cell) and cell[0].isupper() for cell in shape.top)
        return "likely themes" if is_named else "either"
    if not _is_paired(shape) or len(shape.rows) == 1:
        return "themes"
    return _verdict_on_pairs(shape)


def _verdict_on_pairs(shape: Shape) -> Verdict:
    kinds = list(map(names_a_kind, shape.top))
    has_capitals = all(cell[0].isupper() for cell in shape.top)
    if shape.share(shape.columns[1], _is_definition) > 0.5:
        if _is_definition(shape.top[-1]) and not all(kinds):
            return "quiz"
        return "likely themes" if all(kinds) and has_capitals else "either"
    if all(kinds):
        return "themes" if has_capitals and not shape.has_side_names else "likely themes"
    if shape.has_side_names:
        return "either"
    if shape.stands_out:
        return "themes" if any(kinds) else "likely themes"
    return "likely themes" if any(kinds) and has_capitals else "either"


def verdict(rows: list[Row]) -> Verdict:
    return _verdict(_shape(rows))


def doubt(found: Verdict, row: int, top: list[str], faults: Faults) -> None:
    """A fault or a warning that names the flag, unless the verdict is sure."""
    if found == "either":
        faults.add(row, Message("quiz-or-themes", top=list(map(quoted, top))))
    elif found == "likely themes":
        faults.warn(row, Message("quiz-read-as-themes", top=list(map(quoted, top))))
    else:
        return
    faults.flags.update(("quiz", "themes"))


def decided(rows: list[Row], faults: Faults) -> Literal["quiz", "themes"] | None:
    """As `verdict`, with a warning or a fault where there is doubt."""
    found = _verdict(shape := _shape(rows))
    row = shape.rows[0].number
    if found == "either" and len(shape.columns) == 1 and _alternating(rows) is None:
        faults.add(row, Message("quiz-questions-alone"))
        faults.flags.add("themes")
        return None
    if found == "either" and len(shape.columns) > 2 and not _tagged_sides(shape):
        faults.add(row, Message("quiz-headings-or-themes"))
        faults.flags.add("themes")
        return None
    doubt(found, row, shape.top[:2], faults)
    if found == "either":
        # What is above may be no title but a theme's name, which the reader of themes asks about.
        return "themes" if shape.start else None
    return "quiz" if found == "quiz" else "themes"


def _has_headings(shape: Shape) -> bool:
    if (asking := shape.asking) is not None and len(shape.rows) > 1:
        top = shape.rows[0].cells.get(asking, "")
        return names_a_kind(top) or (not _asks(top) and len(top.split()) <= _LONGEST_HEADING)
    return shape.has_side_names or shape.stands_out or all(map(names_a_kind, shape.top))


def _without_tags(rows: list[Row], shape: Shape, sides: list[int], faults: Faults) -> list[Row]:
    unused = [at for at in tags.filled(shape.rows) if at not in sides]
    for at in unused:
        faults.unused(Message("unused-third-column", letter=letter(at)))
    kept = (
        row._replace(cells={at: cell for at, cell in row.cells.items() if at not in unused})
        for row in columns.without_titles(rows, shape.start, faults)
    )
    return [row for row in kept if row.cells]


def _bare(draft: Draft) -> Draft:
    """Without the number or the labels that were typed in its cells."""
    ask, answer = draft.question.ask, draft.question.answers[0]
    if both := labels.unlabelled(ask, answer):
        ask, answer = both
    elif is_question(bare := labels.bare_question(ask)):
        ask = bare
    return draft._replace(question=Question(ask, (answer,)))


def _in_turn(rows: list[Row]) -> list[Draft]:
    lines = [markup.plain(", ".join(row.cells.values())) for row in rows]
    return [
        _bare(Draft(row.number, Question(ask, (answer,))))
        for row, ask, answer in zip(rows[::2], lines[::2], lines[1::2], strict=True)
    ]


def _has_label_column(rows: list[Row]) -> bool:
    """Whether the rows begin with "Q" and "A" in turn."""
    lines = [" ".join(row.cells.values()) for row in rows]
    return not len(lines) % 2 and all(map(labels.unlabelled, lines[::2], lines[1::2]))


def drafts(rows: list[Row], faults: Faults) -> list[Draft]:
    shape = _shape(rows)
    if len(shape.columns) == 1 and (start := _alternating(rows)) is not None:
        return _in_turn(columns.without_titles(rows, start, faults))
    if _has_label_column(rows[shape.start :]):
        return _in_turn(columns.without_titles(rows, shape.start, faults))
    if sides := _tagged_sides(shape):
        shape = _shape(rows := _without_tags(rows, shape, sides, faults))
    if len(shape.columns) != 2:
        id_ = "quiz-one-column" if len(shape.columns) == 1 else "quiz-needs-headings"
        faults.add(shape.rows[0].number, Message(id_))
        return []
    rows = columns.without_titles(rows, shape.start, faults)
    if _has_headings(shape):
        faults.unused(Message("unused-headings", row=rows[0].number, top=[*map(quoted, shape.top)]))
        rows = list(columns.body(rows, faults))
    left, right = shape.columns
    if 2 * sum(bool(_RUNS_ON.search(row.cells.get(left, ""))) for row in rows) > len(rows):
        ask = quoted(rows[0].cells.get(left, ""))
        faults.warn(rows[0].number, Message("quiz-question-runs-on", ask=ask))
    order = (right, left) if shape.asking == right else (left, right)
    return list(map(_bare, flashcards.drafts(rows, order, faults)))
