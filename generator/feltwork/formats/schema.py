"""The JSON Schema of a stored format, read from the type hints that `records.load` reads.

It describes shapes. What a notation or a `__post_init__` demands is left to `load`.
"""

import inspect
import re
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from enum import Enum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from .records import Parsed

Schema = dict[str, Any]
DRAFT = "http://json-schema.org/draft-07/schema#"  # the latest that editors read in full
# A number may also be written in quotes, as "75/2" or "2,500".
_TYPES: dict[object, object] = {
    NoneType: "null",
    bool: "boolean",
    str: "string",
    int: ["integer", "string"],
    float: ["number", "string"],
    Fraction: ["number", "string"],
}


@dataclass(frozen=True)
class Defined:
    """Marks a hint whose schema is one of the definitions, put there by name."""

    name: str


def reference(name: str) -> Schema:
    """In a JSON pointer, a slash that is part of a name is written ~1."""
    return {"$ref": f"#/definitions/{name.replace('/', '~1')}"}


def schema_of(hint: Any, definitions: dict[str, Schema]) -> Schema:
    """Each dataclass that is met goes into `definitions`.

    >>> schema_of(tuple[Literal["oop", "ip"], ...], {})
    {'type': 'array', 'items': {'enum': ['oop', 'ip']}}
    """
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        for mark in arguments[1:]:
            if isinstance(mark, Defined):
                return reference(mark.name)
            if isinstance(mark, Parsed):
                return schema_of(mark.written_as, definitions)
        return schema_of(arguments[0], definitions)
    if origin in (Union, UnionType):
        return {"anyOf": [schema_of(option, definitions) for option in arguments]}
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin is tuple:
        return _array(arguments, definitions)
    if origin in (Mapping, dict):
        return _mapping(*(schema_of(argument, definitions) for argument in arguments))
    if is_dataclass(hint):
        return _dataclass(hint, definitions)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return {"enum": [member.value for member in hint]}
    return {"type": _TYPES[hint]} if hint in _TYPES else {}


def _array(hints: tuple[Any, ...], definitions: dict[str, Schema]) -> Schema:
    if hints[-1] is Ellipsis:
        return {"type": "array", "items": schema_of(hints[0], definitions)}
    items = [schema_of(hint, definitions) for hint in hints]
    return {"type": "array", "items": items, "minItems": len(items), "maxItems": len(items)}


def _mapping(key: Schema, value: Schema) -> Schema:
    if "enum" in key:
        return _object({str(name): value for name in key["enum"]}, [])
    return {"type": "object", "additionalProperties": value}


def _object(properties: Schema, required: list[str]) -> Schema:
    closed = {"type": "object", "properties": properties, "additionalProperties": False}
    return closed | ({"required": required} if required else {})


def _dataclass(cls: Any, definitions: dict[str, Schema]) -> Schema:
    name = f"{cls.__module__}.{cls.__name__}"
    if name not in definitions:
        definitions[name] = {}  # for a class that holds itself
        definitions[name] = object_schema(cls, definitions)
    return reference(name)


def object_schema(cls: Any, definitions: dict[str, Schema]) -> Schema:
    """The comment beside a field is its description, which an editor shows."""
    hints, comments = get_type_hints(cls, include_extras=True), _comments(cls)
    properties, required = {}, []
    for field in (field for field in fields(cls) if field.init):
        key, schema = field.name.removesuffix("_"), schema_of(hints[field.name], definitions)
        if field.name in comments:
            # Whatever stands beside a $ref is ignored.
            schema = {"allOf": [schema]} if "$ref" in schema else schema
            schema |= {"description": comments[field.name]}
        properties[key] = schema
        if field.default is MISSING and field.default_factory is MISSING:
            required.append(key)
    return _object(properties, required)


def _comments(cls: type) -> dict[str, str]:
    found: dict[str, str] = {}
    for each in filter(is_dataclass, reversed(cls.__mro__)):
        try:
            source = inspect.getsource(each)
        except (OSError, TypeError):
            continue  # the class was made by a call
        found |= re.findall(r"(?m)^    (\w+): .*?  # (?!type:|noqa)(.+)$", source)
    return found
