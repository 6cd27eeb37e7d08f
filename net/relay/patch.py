"""The difference between two JSON values, as a JSON Patch (RFC 6902) of add, remove and replace."""

from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, TypeAlias

Operation: TypeAlias = dict[str, Any]


def patch(old: Any, new: Any, path: str = "") -> Iterator[Operation]:
    if type(old) is type(new) and old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _objects(old, new, path)
    elif isinstance(old, list) and isinstance(new, list):
        yield from _arrays(old, new, path)
    else:
        yield {"op": "replace", "path": path, "value": new}


def _objects(old: dict[str, Any], new: dict[str, Any], path: str) -> Iterator[Operation]:
    for key in old | new:
        within = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
        if key not in new:
            yield {"op": "remove", "path": within}
        elif key not in old:
            yield {"op": "add", "path": within, "value": new[key]}
        else:
            yield from patch(old[key], new[key], within)


def _arrays(old: list[Any], new: list[Any], path: str) -> Iterator[Operation]:
    """From the end, so that each index is still the old one when its turn comes."""
    for kind, start, end, new_start, new_end in reversed(_runs(old, new)):
        if kind == "equal":
            for index, item in enumerate(new[new_start:new_end], start):
                yield from patch(old[index], item, f"{path}/{index}")
            continue
        # Each at the same index, which compresses to next to nothing.
        yield from ({"op": "remove", "path": f"{path}/{start}"} for _ in range(start, end))
        for item in reversed(new[new_start:new_end]):
            yield {"op": "add", "path": f"{path}/{start}", "value": item}


def _runs(old: list[Any], new: list[Any]) -> Sequence[tuple[str, int, int, int, int]]:
    before, after = [*map(_name, old)], [*map(_name, new)]
    if before == after:  # Most arrays, and far quicker to see.
        return [("equal", 0, len(old), 0, len(new))]
    return SequenceMatcher(None, before, after, autojunk=False).get_opcodes()


def _name(item: Any) -> Hashable:
    """An object is known by its first value, which in a view is its id, number or label."""
    first = next(iter(item.values()), None) if isinstance(item, dict) else item
    return None if isinstance(first, dict | list) else first
