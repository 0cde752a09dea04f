"""A page's examples: calls made during the build, so that it has results before Python loads."""

from collections.abc import Mapping

from ..formats.errors import InputError
from ..web.dispatch import call

_SHAPE = "must be a list, each item with a label, a call and a mapping of args"


def computed_examples(listed: object) -> list[dict[str, object]]:
    """The `examples` of a page's front matter, each with its `result`."""
    if not isinstance(listed, list):
        raise InputError(_SHAPE, field="examples")
    return [_computed(example) for example in listed]


def _computed(example: object) -> dict[str, object]:
    match example:
        case {"label": str(label), "call": str(name), "args": Mapping() as args}:
            try:
                result = call(name, args)
            except InputError as error:
                raise InputError(f'"{label}": {error}', field="examples") from error
            except Exception as error:
                raise InputError(f'"{label}" met a bug: {error!r}', field="examples") from error
            return {"label": label, "call": name, "args": args, "result": result}
    raise InputError(_SHAPE, field="examples")
