"""What the import contracts cannot check: names, wording and the shape of the tree."""

import ast
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

import host
from host.games import registry
from host.language.wording import message_files

HOST = Path(host.__file__).parent
TESTS = Path(__file__).parent
MODULES = {path: ast.parse(path.read_text("utf-8")) for path in sorted(HOST.rglob("*.py"))}
MOST_MODULES = 12


def strings(tree):
    """Every literal but docstrings and lines for the log."""
    skipped = set()
    for node in ast.walk(tree):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        is_log = isinstance(node, ast.Call) and re.match(
            r"_log\.|logging\.", ast.unparse(node.func)
        )
        if is_docstring or is_log:
            skipped.update(map(id, ast.walk(node)))
    literals = (n for n in ast.walk(tree) if isinstance(n, ast.Constant) and id(n) not in skipped)
    return [node.value for node in literals if isinstance(node.value, str)]


@pytest.mark.parametrize("game", registry.games().names)
def test_only_the_registry_names_a_game_outside_its_folder(game):
    name = re.compile(r"(?<![a-z])" + game.replace("-", "[-_ ]?"), re.IGNORECASE)
    files = (p for p in HOST.rglob("*") if p.suffix in (".py", ".js", ".css", ".html"))
    outside = (p for p in files if HOST / "games" / game.replace("-", "_") not in p.parents)
    naming = [path for path in outside if name.search(path.read_text("utf-8"))]
    assert naming == [HOST / "games/registry.py"]


def test_no_english_sentence_is_in_the_code_outside_the_english_package():
    everyday = r"(?:the|a|an|is|are|it|to|of|and|or|no|not|for|with|in|you|cannot|has)"
    prose = re.compile(rf"(?i)\b{everyday} [a-z]{{2}}|[a-z]{{2}} {everyday}\b")
    found = [
        (str(path.relative_to(HOST)), text)
        for path, tree in MODULES.items()
        if HOST / "language/en" not in path.parents
        for text in strings(tree)
        if prose.search(text)
    ]
    assert found == []


def message_ids():
    return [id_ for path in message_files() for id_ in tomllib.loads(path.read_text("utf-8"))]


def test_each_message_is_worded_once_and_used():
    scripts = (ast.parse(p.read_text("utf-8")) for p in HOST.parent.glob("scripts/*.py"))
    used = {text for tree in (*MODULES.values(), *scripts) for text in strings(tree)}
    assert [id_ for id_, times in Counter(message_ids()).items() if times > 1] == []
    unused = [id_ for id_ in message_ids() if id_ not in used]
    assert [id_ for id_ in unused if not id_.startswith(("colour-", "list-"))] == []


def test_each_error_and_message_has_its_wording():
    errors = {"Trouble", "Invalid"}
    classes = [
        n for tree in MODULES.values() for n in ast.walk(tree) if isinstance(n, ast.ClassDef)
    ]
    for _ in range(3):
        errors |= {each.name for each in classes if errors & set(map(ast.unparse, each.bases))}
    takers = errors | {"Message", "worded", "notify"}
    ids = {
        node.args[0].value
        for tree in MODULES.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in takers
        if node.args and isinstance(node.args[0], ast.Constant)
    }
    assert len(ids) > 200
    assert ids - set(message_ids()) == set()


def test_no_object_sets_the_fields_of_another_of_ours():
    libraries = ("stderr", "sheet", "shape")  # Objects of ctypes and of openpyxl.
    ours = {
        node.attr
        for tree in MODULES.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self"
    } | {
        node.target.id
        for tree in MODULES.values()
        for each in ast.walk(tree)
        if isinstance(each, ast.ClassDef)
        for node in each.body
        if isinstance(node, ast.AnnAssign)
    }
    found = [
        f"{path.relative_to(HOST)}: {ast.unparse(node)}"
        for path, tree in MODULES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if ast.unparse(node.value) not in ("self", *libraries) and node.attr in ours
    ]
    assert found == []


def test_no_folder_is_a_heap():
    counts = Counter(path.parent for path in MODULES if path.name != "__init__.py")
    assert {folder: count for folder, count in counts.items() if count > MOST_MODULES} == {}


def test_each_package_says_what_it_is_for():
    folders = {path.parent for path in MODULES}
    assert [f for f in folders if not ast.get_docstring(MODULES[f / "__init__.py"])] == []


def test_the_tests_mirror_the_source():
    folders = {path.parent.relative_to(TESTS) for path in TESTS.rglob("test_*.py")}
    assert {str(each) for each in folders if not (HOST / each).is_dir()} == {
        "end_to_end",
        "scripts",
    }
    parts = {path.parent.name for path in HOST.glob("*/__init__.py")}
    assert parts - {each.parts[0] for each in folders if each.parts} == set()


def test_tests_import_neither_each_other_nor_private_names():
    found = []
    for path in TESTS.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", "")
                found += [
                    (path.name, name)
                    for name in (f"{module}.{alias.name}" for alias in node.names)
                    if re.search(r"\.test_|^host.*\._", name)
                ]
            elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("setattr"):
                names = [each.value for each in node.args[:2] if isinstance(each, ast.Constant)]
                found += [(path.name, n) for n in names if re.search(r"(^|\.)_[^_]", str(n))]
    assert found == []
