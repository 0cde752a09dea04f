"""The one door through which the browser, and the build's examples, call this package.

A call is named `module.function`, for a function in the `__all__` of a module of feltwork.web.
Its arguments are JSON values, passed by keyword, and so is its result. A function that takes a
`progress` parameter gets a callable, whose argument is passed on to the page, and which
ends the call if the page has cancelled it.
"""

import importlib
import inspect
import json
import pkgutil
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path

from ..formats.errors import InputError

Progress = Callable[[object], None]


class _CancelledError(Exception):
    """The page no longer wants this call's result."""


def call(name: str, arguments: Mapping[str, object], progress: Progress | None = None) -> object:
    """The result of the named function."""
    function = _find(name)
    parameters = inspect.signature(function).parameters
    named = {key: each for key, each in parameters.items() if each.kind is not each.VAR_KEYWORD}
    for key in arguments.keys() - named.keys():
        if len(named) == len(parameters):
            raise InputError(f"is no argument of {name}", key)
    given = dict(arguments)
    if "progress" in named:
        given["progress"] = progress or (lambda _: None)
    for key, parameter in named.items():
        if key not in given and parameter.default is parameter.empty:
            raise InputError("is missing", key)
    return function(**given)


def answer(name: str, arguments: str, report: Callable[[str], bool | None]) -> str:
    """`call` for the worker: JSON text in and out, with every failure as part of the reply.

    `report` passes progress on, and returns True once the call is cancelled.
    """

    def progress(value: object) -> None:
        if report(json.dumps(value)):
            raise _CancelledError

    reply: dict[str, object]
    try:
        result = call(name, json.loads(arguments), progress)
        return json.dumps({"result": result}, allow_nan=False)
    except _CancelledError:
        reply = {}
    except InputError as error:
        place = {"field": error.field, "cause": error.cause}
        reply = {"error": {"kind": "input", "message": str(error), **place}}
    except Exception as error:
        message = f"Feltwork failed on this input, which is a bug: {error!r}"
        reply = {
            "error": {"kind": "fault", "message": message, "traceback": traceback.format_exc()}
        }
        if isinstance(error, ModuleNotFoundError):
            # If the site has this library, the worker loads it and calls again.
            reply["needs"] = error.name
    return json.dumps(reply)


def _find(name: str) -> Callable[..., object]:
    module_name, _, function_name = name.partition(".")
    if module_name in {found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)])}:
        module = importlib.import_module(f".{module_name}", __package__)
        if function_name in getattr(module, "__all__", ()):
            function: Callable[..., object] = getattr(module, function_name)
            return function
    raise InputError(f'there is no call named "{name}"')
