"""JSON to frozen dataclasses and back, led by their type hints.

A dataclass is the whole description of a stored format. Its hints say what each key holds, its
defaults which keys may be left out, and its `__post_init__` what must hold between them. A field
named for a Python keyword ends in an underscore, which its key does not have.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from .errors import InputError, located, quoted, suggestion, too_new
from .numbers import decimal_text, exact_number

_Record = TypeVar("_Record")
_LINE_WIDTH = 100
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


@dataclass(frozen=True)
class Parsed:
    """Marks a hint whose value has a notation: `Annotated[Size, Parsed(parse_size)]`.

    The JSON is first read as `written_as`, and that goes to `read`. `write` is the way back.
    """

    read: Callable[[Any], object]
    write: Callable[[Any], object] = str
    written_as: object = str


def _not_negative(number: Fraction) -> Fraction:
    if number < 0:
        raise InputError(f"{decimal_text(number)} is negative")
    return number


def _positive(number: Fraction) -> Fraction:
    if _not_negative(number) == 0:
        raise InputError("must be more than 0")
    return number


Amount = Annotated[Fraction, Parsed(_not_negative, str, Fraction)]
PositiveAmount = Annotated[Fraction, Parsed(_positive, str, Fraction)]


def load(cls: type[_Record], data: object) -> _Record:
    """Check parsed JSON against a dataclass, and build it.

    >>> @dataclass(frozen=True)
    ... class Seats:
    ...     stacks: tuple[Amount, ...]
    >>> load(Seats, {"stacks": [100, -5]})
    Traceback (most recent call last):
    feltwork.formats.errors.InputError: stacks[1]: -5 is negative
    """
    record: _Record = _load(cls, data)
    return record


def _load(hint: Any, data: object) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        parsed = _notation(hint)
        return parsed.read(_load(parsed.written_as, data)) if parsed else _load(arguments[0], data)
    if origin in (Union, UnionType):
        return _load_union(arguments, data)
    if origin is Literal:
        return _load_choice(arguments, data)
    if origin is tuple:
        return _load_tuple(arguments, data)
    if origin in (Mapping, dict):
        return _load_mapping(arguments, data)
    if is_dataclass(hint):
        return _load_dataclass(hint, data)
    if issubclass(hint, Enum):
        return hint(_load_choice([member.value for member in hint], data))
    return _load_scalar(hint, data)


def _load_scalar(hint: type, data: object) -> object:
    if hint is Fraction:
        return exact_number(data)
    if hint is float:
        return float(exact_number(data))
    if hint is int:
        number = exact_number(data)
        if number.denominator != 1:
            raise InputError(f"{decimal_text(number)} is not a whole number")
        return int(number)
    if not isinstance(data, hint):
        raise InputError("must be true or false" if hint is bool else "must be text, in quotes")
    if isinstance(data, str) and any("\ud800" <= c <= "\udfff" for c in data):
        raise InputError(f"{quoted(data)} holds half of a Unicode character")
    return data


def _load_choice(choices: Sequence[object], data: object) -> object:
    names = [str(choice) for choice in choices]
    word = "null" if data is None else str(data)
    if word not in names:
        raise InputError(f"{quoted(word)} is unknown; {suggestion(word, names)}")
    return choices[names.index(word)]


def _load_union(options: Sequence[Any], data: object) -> Any:
    if data is None and NoneType in options:
        return None
    options = [option for option in options if option is not NoneType]
    shape = list if isinstance(data, list | tuple) else dict if isinstance(data, dict) else None
    *others, last = [option for option in options if _shape(option) is shape] or options[:1]
    for option in others:
        try:
            return _load(option, data)
        except InputError:
            continue
    return _load(last, data)


def _shape(hint: Any) -> type | None:
    """The JSON container that a hint is written as, if any."""
    if parsed := _notation(hint):
        return _shape(parsed.written_as)
    if get_origin(hint) is tuple:
        return list
    return dict if is_dataclass(hint) or get_origin(hint) in (Mapping, dict) else None


def _load_tuple(hints: Sequence[Any], data: object) -> tuple[Any, ...]:
    if not isinstance(data, list | tuple):
        raise InputError("must be a list, in square brackets")
    if hints[-1] is Ellipsis:
        hints = [hints[0]] * len(data)
    if len(data) != len(hints):
        raise InputError(f"must hold {len(hints)} items, not {len(data)}")
    items = []
    for index, (hint, item) in enumerate(zip(hints, data, strict=True)):
        with located(f"[{index}]"):
            items.append(_load(hint, item))
    return tuple(items)


def _members(data: object) -> dict[str, object]:
    if not isinstance(data, dict):
        raise InputError("must be an object, in curly brackets")
    return data


def _load_mapping(hints: Sequence[Any], data: object) -> dict[Any, Any]:
    mapping = {}
    for key, value in _members(data).items():
        with located(quoted(key)[1:-1]):
            mapping[_load(hints[0], key)] = _load(hints[1], value)
    return mapping


def _load_dataclass(cls: Any, data: object) -> Any:
    members = _members(data)
    known = {field.name.removesuffix("_"): field for field in fields(cls) if field.init}
    if "format" in known and "format" in members:
        _check_format(_hints(cls)["format"], members["format"])
    for key in members:
        if key not in known:
            raise InputError(f"is an unknown key; {suggestion(key, known)}", quoted(key)[1:-1])
    values = {}
    for key, field in known.items():
        with located(key):
            if key in members:
                values[field.name] = _load(_hints(cls)[field.name], members[key])
            elif field.default is MISSING and field.default_factory is MISSING:
                raise InputError("is missing")
    return cls(**values)


def _check_format(hint: Any, version: object) -> None:
    """Refuse a later format before its new keys can be reported as mistakes."""
    versions = get_args(hint)
    if get_origin(hint) is Literal and isinstance(version, int) and version > max(versions):
        cause = too_new(version, max(versions))
        raise InputError(cause, "format")


@cache
def _hints(cls: Any) -> dict[str, Any]:
    return get_type_hints(cls, include_extras=True)


def _notation(hint: Any) -> Parsed | None:
    return next((m for m in getattr(hint, "__metadata__", ()) if isinstance(m, Parsed)), None)


def dump(value: object, hint: Any = None) -> Any:
    """A record as plain JSON data, with exact amounts as fraction strings.

    >>> dump({"pots": (Fraction(75, 2), Fraction(12))})
    {'pots': ['75/2', '12']}
    """
    if hint is not None and value is not None:
        if get_origin(hint) in (Union, UnionType):
            options = [option for option in get_args(hint) if option is not NoneType]
            hint = options[0] if len(options) == 1 else None
        if parsed := _notation(hint):
            return dump(parsed.write(value))
    if value is None or type(value) in (str, int, float, bool):
        return value
    if type(value) is Fraction:
        return str(value)
    if is_dataclass(value):
        cls: Any = type(value)
        return {key: dump(getattr(value, name), hint) for key, name, hint in _written_fields(cls)}
    inner = get_args(hint) if hint else ()
    if isinstance(value, Mapping):
        key_hint, item_hint = inner if len(inner) == 2 else (None, None)
        return {dump(key, key_hint): dump(item, item_hint) for key, item in value.items()}
    if isinstance(value, list | tuple):
        if len(inner) != len(value) or Ellipsis in inner:
            inner = (inner[0] if inner else None,) * len(value)
        return [dump(item, item_hint) for item, item_hint in zip(value, inner, strict=True)]
    return value.value if isinstance(value, Enum) else value


@cache
def _written_fields(cls: Any) -> list[tuple[str, str, Any]]:
    """Each field's key and name, and its hint if a notation hides in that."""
    hints = {name: hint for name, hint in _hints(cls).items() if _holds_notation(hint)}
    return [(f.name.removesuffix("_"), f.name, hints.get(f.name)) for f in fields(cls)]


def _holds_notation(hint: Any) -> bool:
    return _notation(hint) is not None or any(map(_holds_notation, get_args(hint)))


def json_text(record: object) -> str:
    """A record's canonical JSON: keys in their order, short containers on one line, a last LF."""
    return _layout(dump(record), "", 0) + "\n"


def _layout(data: object, indent: str, lead: int) -> str:
    flat = _encode(data)
    if not data or len(indent) + lead + len(flat) < _LINE_WIDTH:
        return flat
    deeper = indent + "  "
    if isinstance(data, dict):
        keys = [_encode(str(key)) + ": " for key in data]
        lines = [k + _layout(v, deeper, len(k)) for k, v in zip(keys, data.values(), strict=True)]
    elif isinstance(data, list) and any(isinstance(item, dict | list) for item in data):
        lines = [_layout(item, deeper, 0) for item in data]
    else:
        return flat
    return f"{flat[0]}\n{deeper}" + f",\n{deeper}".join(lines) + f"\n{indent}{flat[-1]}"
