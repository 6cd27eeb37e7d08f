"""Reading what a later relay may have added to, and leaving out only what cannot be read.

A value that does not fit its type is dropped from its list or dict, or gives way to its field's
default. A struct that cannot do without it is dropped in its turn.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from msgspec import Raw, Struct, ValidationError, convert, json, structs


def decode(data: bytes | Raw, kind: Any) -> Any:
    """Raises `msgspec.DecodeError` if nothing of that kind is left."""
    try:
        return json.decode(data, type=kind)
    except ValidationError:
        return convert(_readable(json.decode(data), kind), kind)


def _readable(value: Any, kind: Any) -> Any:
    """As much of the value as converts to that kind. Raises `ValidationError`."""
    if not _fits(value, kind):
        value = _pruned(value, kind)
        convert(value, kind)
    return value


def _pruned(value: Any, kind: Any) -> Any:
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        for member in inner:
            with suppress(ValidationError):
                return _readable(value, member)
        return None if NoneType in inner else value
    if isinstance(value, list) and (origin in (list, Sequence) or inner[1:] == (...,)):
        return list(_keep(dict(enumerate(value)), lambda _: inner[0]).values())
    if isinstance(value, dict) and origin is dict:
        return _keep(value, lambda _: inner[1])
    if isinstance(value, dict) and isinstance(kind, type) and issubclass(kind, Struct):
        fields = {field.encode_name: field.type for field in structs.fields(kind)}
        return _keep(value, lambda name: fields.get(name, Any))
    return value


def _keep(values: dict[Any, Any], kind_of: Callable[[Any], Any]) -> dict[Any, Any]:
    kept = {}
    for key, value in values.items():
        with suppress(ValidationError):
            kept[key] = _readable(value, kind_of(key))
    return kept


def _fits(value: Any, kind: Any) -> bool:
    try:
        convert(value, kind)
    except ValidationError:
        return False
    return True
