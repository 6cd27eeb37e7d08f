"""The page uses nothing newer than the oldest browsers that it names. tsc checks the language."""

import re

import pytest

from ui.web.site import HERE

# Of Safari 16.4, Chrome 111 and Firefox 113, at least one lacks each of these.
TOO_NEW = {
    "*.js": r"\.aria[A-Z]|:has\(|\.checkVisibility\(|AbortSignal\.any|URL\.(canParse|parse)\("
    r"|[pP]opover|startViewTransition|requestIdleCallback|Intl\.Segmenter|userActivation\.",
    "*.css": r":has\(|^\s*&|@(scope|property|starting-style)|light-dark\(|subgrid|\dr?lh\b",
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_the_page_uses_nothing_too_new(kind):
    for path in HERE.rglob(kind):
        assert not re.search(TOO_NEW[kind], path.read_text(encoding="utf-8"), re.M), path


def test_old_browsers_show_what_a_stylesheet_draws():
    """They drop `content` that has an alternative text, and Chrome needs `mask` prefixed."""
    rules = "".join(path.read_text(encoding="utf-8") for path in HERE.rglob("*.css"))
    assert {each.strip() for each in re.findall(r'content: "(.*)" /', rules)} <= {"●"}
    assert rules.count(" mask:") == rules.count("-webkit-mask:")
