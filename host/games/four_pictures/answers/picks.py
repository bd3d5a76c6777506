"""Read wagers and picks: several in a breath, with changes of mind."""

from collections.abc import Iterator, Sequence

from host.language.en.choices import BETWEEN_NAMES
from host.language.grammar import CORRECTION, Meaning


def _values(part: Meaning) -> list[str]:
    return part.name[1:].split(BETWEEN_NAMES) if part.name.startswith("=") else []


def _tries(parts: Sequence[Meaning]) -> Iterator[Sequence[Meaning]]:
    """The stretches between changes of mind."""
    cuts = [at for at, part in enumerate(parts) if part in (CORRECTION, Meaning("no"))]
    for start, end in zip([-1, *cuts], [*cuts, len(parts)], strict=True):
        yield parts[start + 1 : end]


def group_answer(names: Sequence[str], needed: int, parts: Sequence[Meaning]) -> Meaning | None:
    """`final` or `bare` with the pictures, or a plain `yes` or `no` to what was said back."""
    picks: list[str] = []
    for attempt in _tries(parts):
        marks = [at for at, part in enumerate(attempt) if part.name in ("all-but", "not")]
        split = marks[0] if marks else len(attempt)
        named, barred = (
            list(dict.fromkeys(name for part in side for name in _values(part)))
            for side in (attempt[:split], attempt[split:])
        )
        so_far = named or picks
        if barred and attempt[split].name == "not" and barred[0] in so_far:
            # "Owl and bat. No, not the owl: the fox."
            picks, named = [name for name in names if (name in so_far) != (name in barred)], []
            # "No, not the owl: the bat and the fox" names the bat again, and keeps it.
            picks = barred[1:] if len(barred) == needed + 1 and len(picks) != needed else picks
        elif barred and not named:
            named = [name for name in names if name not in barred]
            # "Not the owl" is an argument, unless it leaves the right number.
            if attempt[split].name == "not" and (len(barred) > 1 or len(named) != needed):
                return None
        if named:
            # "The owl and the bat, no, the fox" keeps the owl.
            kept = [name for name in picks if name not in named] if len(picks) == needed else []
            picks = kept[: max(0, needed - len(named))] + named
    said = {part.name for part in parts}
    if picks and parts[-1] not in (CORRECTION, Meaning("no")):
        return Meaning(
            "final" if "final" in said else "bare", tuple(n for n in names if n in picks)
        )
    if parts[-1] in (CORRECTION, Meaning("no")):
        return Meaning("no")
    return Meaning("yes") if said & {"yes", "final"} else None


def each_players(parts: Sequence[Meaning]) -> Meaning | None:
    """`each`, with a colour and a value by turns. The colour is "" for the player who was asked."""
    given: dict[str, str] = {}
    who, fresh = "", True
    for part in parts:
        if part.name == "who":
            who, fresh = part.details[0], True
        elif part.name == "for" and given:
            who, given[part.details[0]] = "", given.pop(who, "")
            fresh = True
        elif part in (CORRECTION, Meaning("no")):
            fresh = True
        elif part.name != "yes":
            (value, *more) = _values(part) or part.details or (part.name,)
            if more or not (fresh or given.get(who) == value):
                return None
            given[who], fresh = value, False
    if not given or not all(given.values()) or (fresh and parts[-1].name != "for"):
        return None
    return Meaning("each", tuple(each for pair in given.items() for each in pair))
