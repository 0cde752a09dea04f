"""The JSON Schema of every kind's fixture, with which an editor completes an inputs.json."""

from ..formats.schema import DRAFT, Schema, object_schema, reference
from .kind import find_kind, kind_names

SCHEMA_FILE = "fixture.schema.json"


def fixture_schema() -> Schema:
    """The `kind` chooses the rest. A fixture that is written into a paper needs no `format`."""
    definitions: dict[str, Schema] = {}
    for name in kind_names():
        own = object_schema(find_kind(name).fixture, definitions)
        own["properties"]["$schema"] = {"type": "string"}
        own["required"].remove("format")
        definitions[f"kind-{name}"] = own | {"description": find_kind(name).summary}
    definitions["fixture"] = {
        "type": "object",
        "properties": {"kind": {"enum": kind_names()}},
        "required": ["kind"],
        "allOf": [
            {
                "if": {"properties": {"kind": {"const": name}}, "required": ["kind"]},
                "then": reference(f"kind-{name}"),
            }
            for name in kind_names()
        ],
    }
    head = {"$schema": DRAFT, "title": "A Feltwork fixture: inputs.json", "required": ["format"]}
    return head | {"allOf": [reference("fixture")], "definitions": definitions}
