"""A sheet of a course's own kind: the questions that its code built, and that kind's checker.

The checker is somebody's program. It runs only inside `running_checkers`, and only from there.
"""

import inspect
import re
import runpy
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from fractions import Fraction
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

from ...audit import Audit
from ...claims import listed
from ...reading import UnreadableError, read_json
from .values import given_number, named_values

GIVENS = ("numbers", "cards", "ranges", "words")
_KINDS: ContextVar[Path | None] = ContextVar("the course's kinds/", default=None)


@contextmanager
def running_checkers(kinds: Path) -> Iterator[None]:
    """Let the checkers in a course's `kinds` folder run."""
    if not kinds.is_dir():
        raise UnreadableError(f"{kinds}: is not here; run this in the folder of your course")
    if any((above / "inputs.json").exists() for above in kinds.resolve().parents):
        raise UnreadableError(f"{kinds}: lies in a worksheet's folder, whose code is never run")
    token = _KINDS.set(kinds)
    try:
        yield
    finally:
        _KINDS.reset(token)


def as_built(inputs: dict[str, Any], audit: Audit) -> dict[str, Any]:
    """The fixture of the kind `questions` that stands for this one."""
    kind = inputs["kind"]
    if not re.fullmatch(r"kinds/[\w-]+", kind):
        raise UnreadableError(f"inputs.json is of kind {kind!r}, which is no folder of kinds/")
    built = read_json("built.json", audit.attachment("built.json"), exact=True)
    values = named_values(built).values
    trusted = [
        name
        for key in GIVENS
        for name in built.get(key, {})
        if not _is_given(inputs.get(name), values[name])
    ]
    how = f"that {kind} makes these questions of inputs.json"
    if kinds := _KINDS.get():
        expected = _run(kinds / kind.removeprefix("kinds/") / "check.py", inputs)
        for name, value in expected.items():
            due = tuple(value) if isinstance(value, list) else value
            found = values.get(name, "missing")
            audit.require(found == due, f"{name} is {found}, but {kind}/check.py gives {due}")
        trusted = [name for name in trusted if name not in expected]
        audit.recomputed(f"{listed(expected)}, by the course's own {kind}/check.py")
    else:
        how += "; in its course, `feltwork verify --run-checkers` runs that kind's checker"
    audit.cannot_check(f"the values of {listed(trusted)}, and {how}" if trusted else how)
    wording = ("title", "summary", "topic", "credit")
    own = {key: inputs[key] for key in wording if inputs.get(key) is not None}
    return built | own | {"kind": "questions"}


def _is_given(written: Any, value: Any) -> bool:
    """Whether a value is simply the fixture's of the same name."""
    if isinstance(value, tuple):
        is_alike = isinstance(written, list) and len(written) == len(value)
        return is_alike and all(map(_is_given, written, value))
    try:
        return bool(value == (written if isinstance(value, str) else given_number(written)))
    except ValueError:
        return False


def _run(path: Path, inputs: dict[str, Any]) -> dict[str, Any]:
    if not path.is_file():
        raise UnreadableError(f"{path} is missing")
    try:
        with redirect_stdout(sys.stderr):
            check = runpy.run_path(str(path))["check"]
            hints, wanted = get_type_hints(check), inspect.signature(check).parameters
            expected = check(
                **{k: _read(hints.get(k), v) for k, v in inputs.items() if k in wanted}
            )
    except (Exception, SystemExit) as error:
        raise UnreadableError(
            f"{path}: check() broke off ({type(error).__name__}: {error})"
        ) from None
    if not isinstance(expected, dict) or not expected:
        raise UnreadableError(f"{path}: check() must return a dict of values, by name")
    return expected


def _read(hint: Any, written: Any) -> Any:
    """A key of the fixture, as the checker's own type hint wants it."""
    inner = get_args(hint)
    if written is None:
        return None
    if get_origin(hint) is list:
        return [_read(inner[0], item) for item in written]
    if type(None) in inner:
        return _read(inner[0], written)
    return hint(given_number(written)) if hint in (Fraction, int) else written
