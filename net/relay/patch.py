"""The difference between two JSON texts, as a JSON Patch (RFC 6902) of add, remove and replace.

Parts stay as text, and are taken apart only where they differ. Most of a view does not.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, TypeAlias

from msgspec import Raw, json

Operation: TypeAlias = dict[str, Any]

_OBJECT, _ARRAY = json.Decoder(dict[str, Raw]), json.Decoder(list[Raw])


def patch(old: Raw, new: Raw, path: str = "") -> Iterator[Operation]:
    if old == new:
        return
    kinds = bytes(old)[:1] + bytes(new)[:1]
    if kinds == b"{{":
        yield from _objects(_OBJECT.decode(old), _OBJECT.decode(new), path)
    elif kinds == b"[[":
        yield from _arrays(_ARRAY.decode(old), _ARRAY.decode(new), path)
    else:
        yield {"op": "replace", "path": path, "value": new}


def _objects(old: dict[str, Raw], new: dict[str, Raw], path: str) -> Iterator[Operation]:
    for key in old | new:
        if old.get(key) == new.get(key):
            continue
        within = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
        if key not in new:
            yield {"op": "remove", "path": within}
        elif key not in old:
            yield {"op": "add", "path": within, "value": new[key]}
        else:
            yield from patch(old[key], new[key], within)


def _arrays(old: list[Raw], new: list[Raw], path: str) -> Iterator[Operation]:
    """From the end, so that each index is still the old one when its turn comes."""
    for kind, start, end, new_start, new_end in reversed(_runs(old, new)):
        if kind == "equal":
            for index, item in enumerate(new[new_start:new_end], start):
                if item != old[index]:
                    yield from patch(old[index], item, f"{path}/{index}")
            continue
        # Each at the same index, which compresses to next to nothing.
        yield from ({"op": "remove", "path": f"{path}/{start}"} for _ in range(start, end))
        for item in reversed(new[new_start:new_end]):
            yield {"op": "add", "path": f"{path}/{start}", "value": item}


def _runs(old: list[Raw], new: list[Raw]) -> Sequence[tuple[str, int, int, int, int]]:
    before, after = [*map(_name, old)], [*map(_name, new)]
    if before == after:  # Most arrays, and far quicker to see.
        return [("equal", 0, len(old), 0, len(new))]
    return SequenceMatcher(None, before, after, autojunk=False).get_opcodes()


def _name(item: Raw) -> bytes:
    """An item is known by its text up to the first comma: in a view, its id, number or label."""
    return bytes(item).partition(b",")[0]
