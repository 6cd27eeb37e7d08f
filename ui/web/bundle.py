"""Joins the page's ES modules into a few scripts, so that a phone makes a few requests.

Each module becomes a function that loader.js runs once. Only the forms of `import` and `export`
below are understood, as the formatter lays them out, and no module may import itself in a circle.
"""

import posixpath
import re
from collections.abc import Iterable, Mapping

_IMPORT = re.compile(
    r'^(?P<verb>import|export) (?:(?P<names>\{[^}]*\}|\* as \w+) from )?"(?P<path>[^"]+)";', re.M
)
_DECLARATION = re.compile(
    r"^export (?=(?:async )?(?:function\*?|class|const) (?P<names>\w+|\{[^}]*\}|\[[^]]*\]))", re.M
)
_EXPORT_LIST = re.compile(r"^export (?P<names>\{(?![^}]* as )[\w\s,]*\});", re.M)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.M)
_COMMENT_LINES = re.compile(r"^ *(?://.*|/\*\*(?:[^*]|\*(?!/))*\*/)\n", re.M)


class Module:
    def __init__(self, name: str, source: str) -> None:
        self.name = name
        self.imports: list[str] = []
        self.exports: list[str] = []
        body = _IMPORT.sub(self._import, _COMMENT_LINES.sub("", source))
        body = _EXPORT_LIST.sub(self._export, _DECLARATION.sub(self._export, body))
        if other := _OTHER_FORM.search(body):
            raise ValueError(f"{name} cannot be bundled: {other[0]}")
        self._body = body.replace("import.meta.url", f'loader.address("{name}")')

    def definition(self) -> str:
        exports = ", ".join(self.exports)
        return f'loader.define("{self.name}", () => {{\n{self._body}return {{{exports}}};\n}});\n'

    def _import(self, found: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self.name), found["path"]))
        self.imports.append(path)
        if found["verb"] == "export":
            self._export(found)
        names = (found["names"] or "{}").removeprefix("* as ").replace(" as ", ": ")
        return f'const {names} = loader.valuesOf("{path}");'

    def _export(self, found: re.Match[str]) -> str:
        self.exports += re.findall(r"(?:\w+ as |\w+: )?(\w+)", found["names"])
        return ""


def with_imports(entries: Iterable[str], modules: Mapping[str, Module]) -> list[str]:
    """Each entry that exists, and all that it imports."""
    found = [name for name in entries if name in modules]
    for name in found:
        found += [each for each in dict.fromkeys(modules[name].imports) if each not in found]
    return found
