"""The files that are served, before any script runs."""

import re
import tomllib

import pytest

from host.games.four_pictures import deck
from host.screen import assets

WORDS = tomllib.loads(assets.WORDING.read_text("utf-8"))
GAMES = assets.PAGES.parents[1] / "games"
TOO_NEW = {
    ".js": (
        r"\?\.(?!\d)|\?\?|\|\|=|&&=|\(\?<|\d_\d|^await |^\s+(static |#\w)",
        r"\.(replaceChildren|replaceAll|matchAll|flatMap|flat|at|findLast|toSorted)\(",
        r"\.(toggleAttribute|showModal|requestSubmit|animate|hasOwn|fromEntries|allSettled)\(",
        r"\b(globalThis|structuredClone|queueMicrotask|ResizeObserver|ListFormat)\b",
    ),
    ".css": (
        r":(is|where|has)\(|:not\([^)]*[, ]|@(container|layer)|&",
        r"\b(color-mix|clamp|min|max)\(|\d[dsl]v[hw]|: anywhere",
        r"[{;] *(gap|row-gap|column-gap|inset|aspect-ratio|translate|rotate|scale):",
        r"display: (inline-)?flex[^}]*gap:|(margin|padding)-(inline|block)",
    ),
    ".html": ("<dialog|popover",),
}


def test_the_pages_use_every_word_and_ask_for_no_other():
    used = set()
    for path in assets.PAGES.iterdir():
        pattern = r"\$\{([a-z-]+)\}" if path.suffix == ".html" else r'worded\("([a-z-]+)"'
        used |= set(re.findall(pattern, path.read_text("utf-8")))
    assert used == WORDS.keys()


def test_words_are_escaped_in_the_html(tmp_path, monkeypatch):
    (path := tmp_path / "pages.toml").write_text("".join(f"{i} = '<b>\"&$x'\n" for i in WORDS))
    monkeypatch.setattr(assets, "WORDING", path)
    for route in ("/", "/pad"):
        page = assets.load()[route].text
        assert "<title>&lt;b&gt;&quot;&amp;$x</title>" in page
        assert '<b>"' not in page


def test_both_pages_link_the_games_stylesheets_after_their_own(tmp_path):
    sheets = [tmp_path / "a.css", tmp_path / "b.css"]
    for sheet in sheets:
        sheet.write_text(f".{sheet.stem} {{}}")
    served = assets.load(sheets)
    assert served["/games.css"] == ("text/css", ".a {}\n.b {}")
    for route in ("/", "/pad"):
        assert re.findall(r'"stylesheet" href="(.*)"', served[route].text)[-1] == "/games.css"


def test_every_stylesheet_and_picture_that_a_page_names_is_served():
    served = assets.load()
    text = "".join(each.text for each in served.values())
    assert set(re.findall(r'"stylesheet" href="(.*)"', text)) == {
        route for route in served if route.endswith(".css")
    }
    pictures = re.findall(r"/pictures/([0-9A-F-]+)\.svg", text)
    assert pictures
    assert all(map(assets.picture, pictures))


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_the_pages_keep_to_what_chrome_68_and_safari_12_have(suffix):
    paths = [*assets.PAGES.glob(f"*{suffix}"), *GAMES.glob(f"*/page{suffix}")]
    assert paths
    found = [
        (path.name, each[0])
        for path in paths
        for pattern in TOO_NEW[suffix]
        for each in re.finditer(pattern, path.read_text("utf-8"), re.MULTILINE)
    ]
    assert found == []


def test_every_module_that_a_script_imports_is_served():
    served = assets.load()
    imported = {name for each in served.values() for name in re.findall('from "(.*)";', each.text)}
    assert "/words.js" in imported
    assert imported <= served.keys()


def test_every_picture_of_our_cards_is_drawn():
    pictures = {each for card in deck.bundled().cards for each in card.pictures.values()}
    assert len(pictures) > 100
    code_points = {each: "-".join(f"{ord(part):X}" for part in each) for each in pictures}
    assert [each for each in pictures if not assets.picture(code_points[each])] == []
