"""The files that are served, before any script runs."""

import re
import tomllib

from host.screen import assets

WORDS = tomllib.loads(assets.WORDING.read_text("utf-8"))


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


def test_every_module_that_a_script_imports_is_served():
    served = assets.load()
    imported = {name for each in served.values() for name in re.findall('from "(.*)";', each.text)}
    assert "/words.js" in imported
    assert imported <= served.keys()
