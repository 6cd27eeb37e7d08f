"""Which parts of a game's state are the GM's alone: the fields that it declares `Secret[...]`."""

from collections.abc import Iterator
from typing import Annotated, Any, TypeAlias, TypeVar

from msgspec import Meta, Struct, inspect, json

Value = TypeVar("Value")
Secret: TypeAlias = Annotated[Value, Meta(extra={"secret": True})]
"""Marks a field of a struct. The players are given its default in its place."""

Path: TypeAlias = tuple[str, ...]
Pattern: TypeAlias = tuple[str | None, ...]
"""The way to a secret field. `None` stands for every entry of a dict or list."""

UNDECLARED = (
    "`secret` is only a name, and hides nothing. Declare what the players must not see as a field "
    "of a struct, as in `secret: Secret[Plans] = field(default_factory=Plans)`, with Secret from "
    "blackbox.engine.table.secrecy. Move whatever is under a dict's key `secret` to such a field."
)


class Secrecy:
    def __init__(self, state_type: type[Struct]) -> None:
        """Raises `TypeError` for a declaration that could let a secret slip."""
        state = inspect.type_info(state_type)
        fields = (field for kind in _all_within(state) for field in getattr(kind, "fields", ()))
        if any(each.encode_name == "secret" and not _is_secret(each.type) for each in fields):
            raise TypeError(UNDECLARED)
        self._patterns = list(_patterns(state, ()))

    def check(self, node: Any, path: Path = ()) -> None:
        """A game that declares no `Secret` and has a key `secret` expects that key to be hidden."""
        if not self._patterns and ("secret" in path or b'"secret":' in json.encode(node)):
            raise TypeError(UNDECLARED)

    def hides(self, path: Path) -> bool:
        """Whether that place in a document is a secret, or lies within one."""
        return any(not rest for rest in self._beyond(path))

    def public(self, node: Any, path: Path = ()) -> Any:
        """What the players may know of a document, or of the part of it at `path`."""
        self.check(node, path)
        for rest in self._beyond(path):
            node = _without(node, rest)
        return node

    def _beyond(self, path: Path) -> Iterator[Pattern]:
        """What is left of each pattern that runs the same way as the path."""
        for pattern in self._patterns:
            if all(step in (key, None) for step, key in zip(pattern, path, strict=False)):
                yield pattern[len(path) :]


def _without(node: Any, pattern: Pattern) -> Any:
    step, rest = pattern[0], pattern[1:]
    match node:
        case dict() if not rest:
            return {key: value for key, value in node.items() if key != step}
        case dict():
            return {
                key: _without(value, rest) if step in (key, None) else value
                for key, value in node.items()
            }
        case list() if step is None:
            return [_without(value, rest) for value in node]
    return node


def _patterns(kind: inspect.Type, around: tuple[inspect.Type, ...]) -> Iterator[Pattern]:
    if not _holds_a_secret(kind):
        return
    if any(kind is each for each in around):
        raise TypeError("a type that contains itself cannot hold a Secret")
    around = (*around, kind)
    match kind:
        case inspect.StructType(array_like=False) | inspect.DataclassType():
            for field in kind.fields:
                if not _is_secret(field.type):
                    yield from ((field.encode_name, *way) for way in _patterns(field.type, around))
                elif field.required:
                    raise TypeError(f"the Secret field `{field.name}` needs a default")
                else:
                    yield (field.encode_name,)
        case inspect.DictType() | inspect.CollectionType():
            yield from ((None, *way) for part in _parts(kind) for way in _patterns(part, around))
        case inspect.UnionType() | inspect.Metadata() if not _is_secret(kind):
            yield from (way for part in _parts(kind) for way in _patterns(part, around))
        case _:
            raise TypeError(
                "Secret marks a whole field of a struct, within structs, dicts or lists"
            )


def _is_secret(kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.UnionType):
        return any(map(_is_secret, kind.types))
    return isinstance(kind, inspect.Metadata) and "secret" in (kind.extra or ())


def _holds_a_secret(kind: inspect.Type) -> bool:
    return any(map(_is_secret, _all_within(kind)))


def _all_within(kind: inspect.Type) -> list[inspect.Type]:
    found = [kind]
    for each in found:
        found += [part for part in _parts(each) if not any(part is old for old in found)]
    return found


def _parts(kind: inspect.Type) -> tuple[inspect.Type, ...]:
    match kind:
        case inspect.Metadata():
            return (kind.type,)
        case inspect.UnionType():
            return kind.types
        case inspect.DictType():
            return (kind.value_type,)
        case inspect.CollectionType():
            return (kind.item_type,)
        case inspect.TupleType():
            return kind.item_types
    return tuple(field.type for field in getattr(kind, "fields", ()))
