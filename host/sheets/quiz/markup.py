"""HTML in a cell, as the text that a reader would see."""

import html
import re
from html.entities import html5
from html.parser import HTMLParser

from host.sheets.grid import clean

_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_SURELY_HTML = re.compile(r"(?i)<(\w+)\b[^<>]*>[^<]*</\1>|\S ?<br ?/?> ?\S|<img [^<>]*src=")
_BREAKS = frozenset({"br", "div", "p", "li", "tr", "td", "hr", "ul", "ol", "h1", "h2", "h3"})
_HIDDEN = frozenset({"script", "style", "rt"})
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._inside = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._inside = tag
        if tag == "hr" and ("id", "answer") in attrs:
            # What stands above this line of Anki's is the question again.
            self.parts.clear()
        elif tag in _BREAKS:
            self.parts.append(" ")

    def handle_endtag(self, tag: str) -> None:
        self._inside = ""
        if tag in _BREAKS:
            self.parts.append(" ")

    def handle_data(self, data: str) -> None:
        if self._inside == "sup" and data.isdigit():
            self.parts.append(data.translate(_RAISED))
        elif self._inside not in _HIDDEN:
            self.parts.append(data)


def is_html(cell: str) -> bool:
    """A question that only names a tag is not."""
    return "<" in cell and bool(_SURELY_HTML.search(cell))


def has_picture(cell: str) -> bool:
    return bool(re.search(r"(?i)<img\b[^<>]*src=", cell))


def _in_its_case(entity: re.Match[str]) -> str:
    """Text that was put in capitals has "&NBSP;" and "&EACUTE;", which HTML does not know."""
    name = entity[0][1:]
    ways = (name, name.capitalize(), name[:2] + name[2:].lower(), name.lower())
    return "&" + next((way for way in ways if way in html5), name)


def without_tags(cell: str) -> str:
    parser = _Text()
    # The parser fails on a marked section, and holds back what follows a last ampersand.
    parser.feed(_ENTITY.sub(_in_its_case, cell).replace("<![", "&lt;![") + " ")
    parser.close()
    return clean("".join(parser.parts))


def without_entities(cell: str) -> str:
    """Only those with their semicolon, so that "R&D" and "this&not" stay."""
    if "&" not in cell:
        return cell
    return clean(_ENTITY.sub(lambda found: html.unescape(_in_its_case(found)), cell))


def plain(cell: str) -> str:
    return without_tags(cell) if is_html(cell) else without_entities(cell)
