"""Tell the commas and slashes inside a number from those that part a list."""

import re
from itertools import pairwise

from host.language.en.numbers import in_words
from host.language.en.written.quantities import FRACTION, fraction_ways
from host.language.en.written.units import BY_SYMBOL

_RUN = re.compile(r"(?<![0-9.])[0-9]+(?:,[0-9]+)+")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+")
_RATES = re.compile(rf"(?<![A-Za-z])({'|'.join(s for s in BY_SYMBOL if '/' in s)})\b")


def _fraction(found: re.Match[str]) -> str:
    return in_words(fraction_ways(found[1], int(found[2]), int(found[3]))[0])


def unparted(text: str) -> str:
    """With no slash or comma inside a number: "3/4" and "1,000" are not two things each."""
    text = _RUN.sub(
        lambda run: run[0].replace(",", "") if _GROUPED.fullmatch(run[0]) else run[0], text
    )
    text = _RATES.sub(lambda rate: f" {BY_SYMBOL[rate[0]].many}", text).replace("  ", " ")
    return re.sub(FRACTION, _fraction, text)


def doubtful_commas(text: str, *, is_list: bool) -> str | None:
    """Figures that could as well be one number as several. `is_list` if several are expected."""
    for run in _RUN.findall(text):
        groups = run.split(",")
        has_zeros = any(len(group) == 3 and group.startswith("0") for group in groups[1:])
        if not _GROUPED.fullmatch(run):
            if has_zeros:
                return str(run)
        elif run == text.strip() and not has_zeros:
            values = list(map(int, groups))
            steps = {later - earlier for earlier, later in pairwise(values)}
            is_series = len(steps) == 1 < len(values) - 1 or not any(n % 10 for n in values)
            if is_list or is_series or (len(groups) == 2 and len(groups[0]) < 3):
                return str(run)
    return None
