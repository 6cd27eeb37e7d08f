"""Writes the types of what the relay sends into `wire/`, for tsc to check the page against.

They are made from the structs that the relay encodes, which also say what each field means.
./check runs this, and git keeps none of what it writes.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from msgspec import inspect

from blackbox.engine.table import map as maps
from blackbox.engine.table.screen.script import Script
from blackbox.engine.table.view import View
from blackbox.games.blackbox import audience, keepsake, tape
from blackbox.games.blackbox.editor import desk
from blackbox.games.blackbox.script import parts
from net import protocol

FILES = {
    "script": (parts.Script, parts.Headset, audience.Spectacle),
    "editor": (desk.OpenedDraft, desk.Checked),
    "keepsake": (keepsake.Keepsake, tape.Piece, tape.Clip),
    "film": (resolve_name("ui.blackbox.moments.film:Film"),),
    "table": (View, Script, maps.Surveyed),
    "protocol": (protocol.Door, protocol.Knock),
}
"""Each has those structs, and all that they hold."""

_COMMAND = "export type Command = { type: string; [field: string]: any };"
_PLAIN = {
    inspect.StrType: "string",
    inspect.BytesType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.AnyType: "any",
}


def declarations(roots: tuple[type, ...]) -> Iterator[str]:
    structs: list[Any] = list(inspect.multi_type_info(roots))

    def spelt(kind: inspect.Type, may_be_null: bool = True) -> str:
        match kind:
            case inspect.StructType(tag=None):
                if all(each.cls is not kind.cls for each in structs):
                    structs.append(kind)
                return kind.cls.__name__
            case inspect.StructType():  # The page only sends a command back.
                return "Command"
            case inspect.UnionType():
                kinds = [e for e in kind.types if may_be_null or e != inspect.NoneType()]
                return " | ".join(dict.fromkeys(map(spelt, kinds)))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.CollectionType():
                return f"Array<{spelt(kind.item_type)}>"
            case inspect.TupleType():
                return f"[{', '.join(map(spelt, kind.item_types))}]"
            case inspect.DictType():
                return f"Record<string, {spelt(kind.value_type)}>"
        return _PLAIN[type(kind)]

    yield _COMMAND
    for struct in structs:  # It grows as they name others.
        yield f"export type {struct.cls.__name__} = {{"
        for field in struct.fields:
            left_off = struct.cls.__struct_config__.omit_defaults and not field.required
            kind = spelt(field.type, may_be_null=not (left_off and field.default is None))
            yield f"  {field.encode_name}{'?' if left_off else ''}: {kind};"
        yield "};"


if __name__ == "__main__":
    (folder := Path(__file__).with_name("wire")).mkdir(exist_ok=True)
    for name, roots in FILES.items():
        (folder / f"{name}.d.ts").write_text("\n".join(declarations(roots)), encoding="utf-8")
