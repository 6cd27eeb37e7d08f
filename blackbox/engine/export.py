"""A chronicle as Markdown, or as one HTML page that needs nothing else."""

import re
from collections.abc import Callable
from html import escape as escape_markup

from blackbox.engine.chronicle import Chronicle
from blackbox.engine.names import printable

_MARKUP = re.compile(r"[\\`*_\[\]<>|&#~$]|^[-+=]|(?<=^\d)[.)]")

_STYLE = """
:root { color-scheme: dark; }
body { margin: 0 auto; padding: 4rem 1.5rem; max-width: 52rem; background: #090a0b; color: #d9d0bc;
       font: 16px/1.6 ui-monospace, "DejaVu Sans Mono", Menlo, Consolas, monospace; }
h1 { color: #ffb347; font-weight: 400; letter-spacing: .1em; margin-bottom: 0; }
table { border-collapse: collapse; width: 100%; margin: 2.5rem 0; }
th { text-align: left; font-weight: 400; font-size: .75rem; letter-spacing: .2em;
     text-transform: uppercase; white-space: nowrap; }
th, td { padding: .5rem 1.2rem .5rem 0; border-bottom: 1px solid #26251f; vertical-align: top; }
td:first-child { color: #ffb347; white-space: nowrap; }
h1 + p, th, td:last-child, footer { color: #968e7b; }
h1, p, td { overflow-wrap: anywhere; }
td:last-child { overflow-wrap: normal; }
footer { margin-top: 4rem; font-size: .8rem; }
"""


def escape(text: str) -> str:
    """For HTML. Control characters go too, since an old recording may hold them."""
    return escape_markup(printable(text))


def markdown(chronicle: Chronicle) -> str:
    def plain(text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))

    table = [
        f"| {plain(chronicle.when_heading)} | What happened | Known to |",
        "|---|---|---|",
        *(
            f"| {plain(line.when)} | {plain(line.text)} | {plain(line.known_to)} |"
            for line in chronicle.lines
        ),
    ]
    blocks = [
        f"# {plain(chronicle.title)}",
        plain(chronicle.subtitle),
        "\n".join(table),
        *map(plain, chronicle.closing),
        f"*{plain(chronicle.credit)}*",
    ]
    return "\n\n".join(blocks) + "\n"


def html(chronicle: Chronicle) -> str:
    rows = "\n".join(
        f"<tr><td>{escape(line.when)}<td>{escape(line.text)}<td>{escape(line.known_to)}"
        for line in chronicle.lines
    )
    closing = "\n".join(f"<p>{escape(paragraph)}</p>" for paragraph in chronicle.closing)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(chronicle.title)}</title>
<style>{_STYLE}</style>
<h1>{escape(chronicle.title)}</h1>
<p>{escape(chronicle.subtitle)}</p>
<table>
<tr><th>{escape(chronicle.when_heading)}<th>What happened<th>Known to
{rows}
</table>
{closing}
<footer>{escape(chronicle.credit)}</footer>
</html>
"""


FORMATS: dict[str, Callable[[Chronicle], str]] = {"md": markdown, "html": html}
