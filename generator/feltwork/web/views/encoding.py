"""The one place where a view becomes JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from typing import TypeAlias

Json: TypeAlias = "Mapping[str, Json] | Sequence[Json] | str | float | bool | None"


class Inline:
    """Marks a view whose fields are written among those of the view that holds it."""


def view_json(view: object) -> str:
    """Each dataclass as an object of its fields, without the underscore that ends a keyword.

    >>> from dataclasses import make_dataclass
    >>> Pot = make_dataclass("Pot", ["pot"], bases=(Inline,))
    >>> view_json(make_dataclass("Spot", ["class_", "head"])("AKs", Pot("6")))
    '{"class":"AKs","pot":"6"}'
    """
    return json.dumps(view, default=_members, allow_nan=False, separators=(",", ":"))


def _members(view: object) -> dict[str, object]:
    members: dict[str, object] = {}
    cls: type = type(view)
    for name, key in _keys(cls):
        value = getattr(view, name)
        if isinstance(value, Inline):
            members |= _members(value)
        else:
            members[key] = value
    return members


@cache
def _keys(cls: type) -> list[tuple[str, str]]:
    if not is_dataclass(cls):
        raise TypeError(f"a view cannot hold a {cls.__name__}")
    return [(field.name, field.name.removesuffix("_")) for field in fields(cls)]
