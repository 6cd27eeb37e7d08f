"""A sentence that both screens show is written once, in a `words.py`."""

import ast
import re
from string import Formatter

import pytest

from ui.web.site import HERE, shared_facts

WORDS = shared_facts()["words"]
SCRIPTS = {path: path.read_text(encoding="utf-8") for path in HERE.rglob("*.js")}
USE = re.compile(r"\bwords\.(\w+)\.([A-Z][A-Z_\d]*)\b(?:,\s*\{(.*?)\}\s*,?\s*\))?", re.S)


def uses():
    for path, script in SCRIPTS.items():
        if path.name != "facts.js":
            yield from USE.findall(script)


def test_the_page_names_only_sentences_that_exist():
    assert [(area, name) for area, name, _ in uses() if name not in WORDS.get(area, ())] == []


def test_the_page_fills_every_blank():
    for area, name, values in uses():
        if not isinstance(WORDS[area][name], str):  # A table of them.
            continue
        blanks = {blank for _, blank, _, _ in Formatter().parse(WORDS[area][name]) if blank}
        assert blanks <= set(re.findall(r"\w+", values)), name


STRING = re.compile(r'//.*|/\*[\s\S]*?\*/|((?:"(?:[^"\\\n]|\\.)*"(?:\s*\+\s*(?="))?)+|`[^`]*`)')


def sentences(text):
    """Those of three words or more, with each blank as {}. A label of three is not one."""
    for each in re.split(r"(?<=[.?!])\s+", text.strip()):
        count = len(re.findall(r"[^\W\d]+(?:'\w+)?", each := re.sub(r"\$?\{[^}]*\}", "{}", each)))
        if each.count(" ") >= 2 and count >= (3 if each[-1] in ".?!…" else 4):
            yield each.rstrip(".")


def in_javascript():
    for path, script in SCRIPTS.items():
        for literal in filter(None, STRING.findall(script)):
            for each in sentences(re.sub(r'"\s*\+\s*"', "", literal)[1:-1]):
                yield each, path.relative_to(HERE).as_posix()


def in_python():
    root = HERE.parents[1]
    for path in (
        each for name in ("blackbox", "net", "sounds", "ui") for each in (root / name).rglob("*.py")
    ):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            if isinstance(node, ast.JoinedStr | ast.Constant) and node not in docstrings:
                text = "".join(str(p.value) if isinstance(p, ast.Constant) else "{}" for p in parts)
                for each in sentences(text):
                    yield each, path.relative_to(root).as_posix()


@pytest.mark.thorough
def test_no_sentence_is_written_in_both_languages():
    python = dict(in_python())
    twice = [f"{text} ({path}, {python[text]})" for text, path in in_javascript() if text in python]
    assert not twice, "\n".join(["Give each one source, in a words.py:", *twice])
