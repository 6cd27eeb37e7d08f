"""Which parts of a game's state are the GM's alone: the fields that it declares `Secret[...]`.

A state that declares none keeps the first release's rule, on which other people's games rely:
whatever stands under the key `secret`, at any depth, is secret.
"""

from collections.abc import Iterator
from typing import Annotated, Any, Protocol, TypeAlias, TypeVar

from msgspec import Meta, Struct, inspect

Value = TypeVar("Value")
Secret: TypeAlias = Annotated[Value, Meta(extra={"secret": True})]
"""Marks a field of a struct. The players are given its default in its place."""

Path: TypeAlias = tuple[str, ...]
Pattern: TypeAlias = tuple[str | None, ...]
"""The way to a secret field. `None` stands for every entry of a dict or list."""

_SPELLING = "secret"


class Secrecy(Protocol):
    def hides(self, path: Path) -> bool:
        """Whether that place in a document is a secret, or lies within one."""

    def public(self, node: Any, path: Path = ()) -> Any:
        """What the players may know of a document, or of the part of it at `path`."""


def secrecy_of(state_type: type[Struct]) -> Secrecy:
    """Raises `TypeError` for a declaration that could let a secret slip."""
    state = inspect.type_info(state_type)
    if not _holds_a_secret(state):
        return _Spelled()
    for kind in _all_within(state):
        for field in getattr(kind, "fields", ()):
            if field.encode_name == _SPELLING and not _is_secret(field.type):
                raise TypeError(f"declare the field `{field.name}` as Secret, or rename it")
    return _Declared(list(_patterns(state, ())))


class _Declared:
    def __init__(self, patterns: list[Pattern]) -> None:
        self._patterns = patterns

    def hides(self, path: Path) -> bool:
        return any(not rest for rest in self._beyond(path))

    def public(self, node: Any, path: Path = ()) -> Any:
        for rest in self._beyond(path):
            node = _without(node, rest)
        return node

    def _beyond(self, path: Path) -> Iterator[Pattern]:
        """What is left of each pattern that runs the same way as the path."""
        for pattern in self._patterns:
            if all(step in (key, None) for step, key in zip(pattern, path, strict=False)):
                yield pattern[len(path) :]


class _Spelled:
    def hides(self, path: Path) -> bool:
        return _SPELLING in path

    def public(self, node: Any, path: Path = ()) -> Any:
        if isinstance(node, dict):
            return {key: self.public(value) for key, value in node.items() if key != _SPELLING}
        if isinstance(node, list):
            return [self.public(value) for value in node]
        return node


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
