"""A game's state as a JSON document, and the changes that lead from one document to the next.

Documents are never altered in place, and share what did not change, so keeping old ones for
undo is cheap.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from msgspec import Struct

Document: TypeAlias = dict[str, Any]


class Change(Struct, frozen=True, omit_defaults=True):
    path: tuple[str, ...]
    value: Any = None
    removed: bool = False


def between(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    if old is new:
        return
    if not (isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new)):
        yield Change(path, new)
        return
    for key in old:
        if key not in new:
            yield Change((*path, key), removed=True)
    for key, value in new.items():
        if key not in old:
            yield Change((*path, key), value)
        elif isinstance(value, dict) or old[key] != value:  # Equal dicts can differ in order.
            yield from between(old[key], value, (*path, key))


def _keeps_order(old: Document, new: Document) -> bool:
    """A change can only add keys at the end, and the order of units matters."""
    kept = [key for key in old if key in new]
    return list(new)[: len(kept)] == kept


def changed(old: Document, changes: Iterable[Change]) -> Document:
    for change in changes:
        old = _with(old, change.path, change)
    return old


def _with(node: Any, path: tuple[str, ...], change: Change) -> Any:
    if not path:
        return change.value
    if not isinstance(node, dict):
        raise LookupError(change.path)
    key, copy = path[0], dict(node)
    if change.removed and len(path) == 1:
        del copy[key]
    else:
        copy[key] = _with(node.get(key), path[1:], change)
    return copy
