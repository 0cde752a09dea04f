"""The one door through which the browser, and the build's examples, call this package.

A call is named `module.function`, for a function in the `__all__` of a module of calls/. Its
arguments are JSON values, passed by keyword, and it returns a view. A function that takes a
`progress` parameter gets a callable, whose argument is passed on to the page, and which ends the
call if the page has cancelled it.
"""

import importlib
import inspect
import json
import pkgutil
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from ..formats.errors import InputError
from . import calls
from .views.encoding import Json, view_json

Progress = Callable[[object], None]


class _CancelledError(Exception):
    """The page no longer wants this call's result."""


@dataclass(frozen=True)
class _Failure:
    """What `CallError` in static/python/client.js is made from."""

    kind: Literal["input", "fault"]
    message: str
    field: str | None = None
    cause: str | None = None
    traceback: str | None = None


def call(name: str, arguments: Mapping[str, object], progress: Progress | None = None) -> Json:
    """The result of the named function, as a page gets it."""
    result: Json = json.loads(view_json(_view(name, arguments, progress)))
    return result


def answer(name: str, arguments: str, report: Callable[[str], bool | None]) -> str:
    """`call` for the worker: JSON text in and out, with every failure as part of the reply.

    `report` passes progress on, and returns True once the call is cancelled.
    """

    def progress(value: object) -> None:
        if report(view_json(value)):
            raise _CancelledError

    try:
        return view_json({"result": _view(name, json.loads(arguments), progress)})
    except _CancelledError:
        return "{}"
    except InputError as error:
        return view_json({"error": _Failure("input", str(error), error.field, error.cause)})
    except Exception as error:
        message = f"Feltwork failed on this input, which is a bug: {error!r}"
        failure = _Failure("fault", message, traceback=traceback.format_exc())
        # If the site has the library that is missing, the worker loads it and calls again.
        needs = error.name if isinstance(error, ModuleNotFoundError) else None
        return view_json({"error": failure, "needs": needs})


def _view(name: str, arguments: Mapping[str, object], progress: Progress | None) -> object:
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


def _find(name: str) -> Callable[..., object]:
    module_name, _, function_name = name.partition(".")
    if module_name in {found.name for found in pkgutil.iter_modules(calls.__path__)}:
        module = importlib.import_module(f".{module_name}", calls.__name__)
        if function_name in getattr(module, "__all__", ()):
            function: Callable[..., object] = getattr(module, function_name)
            return function
    raise InputError(f'there is no call named "{name}"')
