"""A sentence that both screens show is written once, in a `words.py`."""

import re
from string import Formatter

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
