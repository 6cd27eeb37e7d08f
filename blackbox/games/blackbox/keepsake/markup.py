"""HTML, in which a player's words stay words."""

from collections.abc import Iterable
from html import escape


def group(tag: str, kind: str, parts: Iterable[str], more: str = "") -> str:
    """Markup around markup. With nothing to hold, there is none."""
    inside = "\n".join(filter(None, parts))
    return inside and f"<{tag}{_class(kind)}{more}>\n{inside}\n</{tag}>"


def text(tag: str, words: str, kind: str = "", more: str = "") -> str:
    return f'<{tag}{_class(kind)} dir="auto"{more}>{escape(words)}</{tag}>'


def _class(kind: str) -> str:
    return kind and f' class="{kind}"'
