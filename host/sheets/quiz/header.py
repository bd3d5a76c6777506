"""Find a quiz's header, and what each of its columns holds."""

from host.language.en.sheets import quiz_headings
from host.language.en.sheets.quiz_headings import Heading, Role
from host.language.en.sheets.quiz_words import is_question
from host.sheets.grid import Row

ANSWERING: frozenset[Role] = frozenset({"answer", "choice", "choices", "wrong", "wrongs"})
_ROWS_SEARCHED = 20  # For the header: more than anyone fills with titles.
_ROWS_SAMPLED = 20  # Under it, to see what a column holds.


def _columns(found: dict[int, Heading], role: Role) -> list[int]:
    return [at for at, each in found.items() if each.role == role]


def _sample(rows: list[Row], column: int) -> list[str]:
    return [row.cells[column] for row in rows[1 : 1 + _ROWS_SAMPLED] if column in row.cells]


def _has_questions(rows: list[Row], column: int) -> bool:
    cells = _sample(rows, column)
    return 2 * sum(map(is_question, cells)) > len(cells)


def _rivals(rows: list[Row], columns: list[int]) -> list[int]:
    """Of columns that are headed alike, those that give way: "Q#" or "Term" beside "Question"."""
    if len(columns) < 2:
        return []
    filled = [at for at in columns if any(c.strip("Qq#.)0123456789") for c in _sample(rows, at))]
    if quiz_headings.heading(rows[0].cells[columns[0]]) != Heading("question"):
        filled = columns
    outright = [at for at in filled if quiz_headings.is_outright(rows[0].cells[at])]
    return [at for at in columns if at not in (outright or filled or columns)]


def _names_the_answers(top: Row, found: dict[int, Heading]) -> bool:
    return any(quiz_headings.is_outright(top.cells[at]) for at in _columns(found, "answer"))


def headings(rows: list[Row]) -> dict[int, Heading]:
    """By column. The first row is the header."""
    top = rows[0]
    found = {at: each for at, cell in top.cells.items() if (each := quiz_headings.heading(cell))}
    for role in ("question", "answer"):
        for at in _rivals(rows, _columns(found, role)):
            del found[at]
    if len(choices := _columns(found, "choice")) == 1:
        if _columns(found, "answer"):
            # "Answer 2" beside "Answer".
            found[choices[0]] = Heading("also")
        elif quiz_headings.may_be_the_answer(top.cells[choices[0]]):
            found[choices[0]] = Heading("answer")
    if not _columns(found, "question") and _names_the_answers(top, found):
        others = [at for at in top.cells if at not in found]
        asking = [at for at in others if len(others) == 1 or _has_questions(rows, at)]
        found |= dict.fromkeys(asking[:1], Heading("question"))
    return found


def _is_title(above: list[Row]) -> bool:
    """Whether all that is above is one line, which its commas have cut."""
    return len(above) == 1 and above[0].prose


def find(rows: list[Row]) -> int | None:
    """The first row that heads questions and their answers, or that plainly heads one of them."""
    for at, row in enumerate(rows[:_ROWS_SEARCHED]):
        table = rows[at : at + 1 + _ROWS_SAMPLED]
        found = headings(table)
        asking = _columns(found, "question")
        if len(row.cells) == 1 and any(len(each.cells) > 1 for each in rows[at : at + 3]):
            continue
        if asking and len(table) > 1 and _has_questions(table, asking[0]):
            return at
        above = [each for each in rows[:at] if len(each.cells) >= len(row.cells)]
        # Straight under a full row, it is one of a theme's.
        if above and above[-1].number == row.number - 1 and not _is_title(rows[:at]):
            continue
        has_answers = any(each.role in ANSWERING for each in found.values())
        if (asking and has_answers) or (not above and _names_the_answers(row, found)):
            return at
    return None
