"""A course's own kind: kinds/NAME/sheet.py, whose `build` turns givens into questions.

Its record is one of the kind `questions`. So a worksheet of it is drawn, published and verified
without the course's code, which runs only here.
"""

import inspect
import json
import runpy
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field, fields, make_dataclass, replace
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from ..formats.errors import InputError, located
from ..formats.numbers import decimal_text
from ..formats.records import Parsed, load
from .kind import Fixture, Kind, Topic, WithAttachments
from .kinds.questions.fixture import Questions, given_number
from .kinds.questions.results import compute
from .kinds.questions.sheet import KIND as QUESTIONS
from .notations import one_line

BUILT = "built.json"
_Number = Annotated[Fraction, Parsed(lambda n: given_number(n).value, str, str | Fraction)]
_TYPES = "Fraction, int, str, bool, a Literal, or a list of one of those"


@dataclass(frozen=True)
class _Head:
    TITLE: Annotated[str, one_line(80)]
    SUMMARY: Annotated[str, one_line(400)]
    TOPIC: Topic
    EXAMPLE: Mapping[str, object]


def course_kind(path: Path) -> Kind[Any]:
    return _read(path, path.resolve(), path.stat().st_mtime_ns)


@lru_cache(maxsize=32)
def _read(path: Path, place: Path, changed: int) -> Kind[Any]:
    with _running(path):
        names = runpy.run_path(str(path))
        build = names.get("build")
        hints = get_type_hints(build) if inspect.isfunction(build) else {}
    with located(file=path):
        head = load(
            _Head, {key.name: names[key.name] for key in fields(_Head) if key.name in names}
        )
        if not inspect.isfunction(build):
            raise InputError("is missing: the function that makes the questions", "build")
        keys = [_key(each, hints) for each in inspect.signature(build).parameters.values()]
    fixture = make_dataclass("Givens", keys, bases=(Fixture,), frozen=True, kw_only=True)

    def built(givens: Fixture) -> WithAttachments:
        with _running(path):
            sheet = build(**{name: _as_lists(getattr(givens, name)) for name, _, _ in keys})
            written = json.loads(
                json.dumps(sheet, default=_written, allow_nan=False), parse_float=str
            )
        with located("what build() gave", path):
            if not isinstance(written, dict) or written.keys() & {
                each.name for each in fields(Fixture)
            }:
                raise InputError('must be a dict of "numbers", "questions" and the like')
            whole = {"format": 1, "kind": "questions"} | written
            results = compute(load(Questions, whole))
        wording = {"title": head.TITLE, "summary": head.SUMMARY, "topic": head.TOPIC}
        return WithAttachments(results, {BUILT: whole | wording})

    return replace(
        QUESTIONS,
        title=head.TITLE,
        summary=head.SUMMARY,
        topic=head.TOPIC,
        example=head.EXAMPLE,
        fixture=fixture,
        compute=built,
        recorded_as="questions",
    )


def _key(parameter: inspect.Parameter, hints: Mapping[str, Any]) -> tuple[str, Any, Any]:
    """A parameter of `build` is a key of the fixture."""
    with located(f"build({parameter.name})"):
        if parameter.name in (each.name for each in fields(Fixture)):
            raise InputError("is a key of every fixture; choose another name")
        hint = _hint(hints.get(parameter.name))
    is_needed = parameter.default is parameter.empty
    return (
        parameter.name,
        hint,
        field() if is_needed else field(default_factory=lambda: parameter.default),
    )


def _hint(hint: Any) -> Any:
    origin, inner = get_origin(hint), get_args(hint)
    if origin is list and inner:
        return tuple[_hint(inner[0]), ...]  # type: ignore[misc]
    if origin in (Union, UnionType) and inner[1:] == (NoneType,):
        return _hint(inner[0]) | None
    if hint not in (Fraction, int, str, bool) and origin is not Literal:
        raise InputError(f"needs one of these types: {_TYPES}")
    return _Number if hint is Fraction else hint


def _as_lists(value: object) -> object:
    return list(map(_as_lists, value)) if isinstance(value, tuple | list) else value


def _written(value: object) -> str:
    if not isinstance(value, Fraction):
        raise TypeError(f"build() gave a {type(value).__name__}, which JSON cannot hold")
    return min(decimal_text(value), str(value), key=lambda text: len(text) > 20)


@contextmanager
def _running(path: Path) -> Iterator[None]:
    """A fault in the coach's code is named by its line. What he prints stays out of the JSON."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        line = error.lineno if isinstance(error, SyntaxError) else lines[-1] if lines else None
        cause = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
        raise InputError(cause, f"line {line}" if line else "", str(path)) from None
