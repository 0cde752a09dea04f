"""Hold results.json against inputs.json, and account for every value in it."""

import importlib
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from .claims import Asked, Field
from .reading import UnreadableError, has_digit, read_json, sizes_of_format

# Of a record, and so of the pages that are drawn from it. A fixture is of format 1.
FORMAT = 2
# A record rounds its inexact numbers to four places.
ROUNDING = 0.000051
TERMS = {
    "licence": "CC BY 4.0",
    "licence_url": "https://creativecommons.org/licenses/by/4.0/",
    "python": "3.10",
}


def walk(key: str, value: Any) -> Iterator[tuple[str, Any]]:
    """`value` and everything inside it, each under its dotted key.

    >>> dict(walk("pots", [60, 40]))
    {'pots': [60, 40], 'pots.0': 60, 'pots.1': 40}
    """
    yield key, value
    if isinstance(value, dict | list | tuple):
        for name, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(f"{key}.{name}", part)


def leaves(key: str, value: Any) -> dict[str, Any]:
    """The numbers, texts, flags and nulls inside `value`, by key."""
    return {k: v for k, v in walk(key, value) if not isinstance(v, dict | list | tuple)}


class Audit:
    """What a checker found in one record. Any value that it does not account for is a fault."""

    def __init__(self, record: dict[str, Any], attached: dict[str, bytes]) -> None:
        self.attached = attached
        self.values = dict(pair for name, part in record.items() for pair in walk(name, part))
        self.open = {key for name, part in record.items() for key in leaves(name, part)}
        self.problems: list[str] = []
        self.recomputed_keys: list[str] = []  # a test changes each, and expects a fault
        self.methods: list[str] = []
        self.cross_checks: list[str] = []
        self.gaps: list[str] = []
        self.questions: list[Asked] = []  # these three are the checker's claims on the views
        self.too_close: list[Asked] = []
        self.worked_key: list[str] = []

    def read(self, key: str) -> Any:
        """What the record holds under a dotted key, such as `results.rows.0.pot`."""
        if key not in self.values:
            raise UnreadableError(f"results.json has no {key}")
        return self.values[key]

    def attachment(self, name: str) -> bytes:
        """A JSON file that lies beside results.json as evidence for it."""
        if name not in self.attached or name not in self.read("attachments"):
            raise UnreadableError(f"{name} is missing")
        self.open.discard(f"attachments.{self.read('attachments').index(name)}")
        return self.attached[name]

    def expect(self, key: str, expected: Any, within: float = 0.0) -> None:
        """The record must hold `expected`: one value, or dicts and lists of them.

        A Fraction must be there as a fraction string. A float in the record may be off by `within`.
        """
        for name, value in leaves(key, expected).items():
            self.open.discard(name)
            self.recomputed_keys.append(name)
            if name not in self.values:
                self.problems.append(f"{name} is missing")
            elif not _agrees(self.values[name], value, within):
                self.problems.append(f"{name} is {self.values[name]}, but should be {value}")

    def require(self, holds: bool, otherwise: str) -> None:
        """Record a fault unless `holds`."""
        if not holds:
            self.problems.append(otherwise)

    def recomputed(self, method: str) -> None:
        """Tell the reader what was derived afresh, and how."""
        if method not in self.methods:
            self.methods.append(method)

    def cross_checked(self, key: str, how: str) -> None:
        """Account for what is left under `key`: tested for consistency, but not derived."""
        self.open.difference_update(leaves(key, self.read(key)))
        self.tested(how)

    def tested(self, how: str) -> None:
        """Tell the reader of a test that derives nothing."""
        if how not in self.cross_checks:
            self.cross_checks.append(how)

    def cannot_check(self, why: str, *keys: str) -> None:
        """Tell the reader what is taken on trust, and account for what is left under `keys`."""
        for key in keys:
            self.open.difference_update(leaves(key, self.read(key)))
        if why not in self.gaps:
            self.gaps.append(why)


def _agrees(found: Any, expected: Any, within: float) -> bool:
    if isinstance(found, float) and isinstance(expected, int | float | Fraction):
        return bool(abs(found - float(expected)) <= within)
    if isinstance(expected, Fraction):
        return bool(found == str(expected))
    return type(found) is type(expected) and bool(found == expected)


def audit_record(inputs_json: bytes, results_json: bytes, *attached: tuple[str, bytes]) -> Audit:
    """Run the checker of the fixture's kind over the record."""
    inputs = read_json("inputs.json", inputs_json, exact=True)
    record = read_json("results.json", results_json, exact=False)
    for name, data, latest in (("inputs.json", inputs, 1), ("results.json", record, FORMAT)):
        if str(data.get("format")) not in map(str, range(1, latest + 1)):
            raise UnreadableError(
                f"{name} has format {data.get('format')}, and this verifier reads format {latest}"
            )
    audit = Audit(record, dict(attached))
    if str(inputs.get("kind")).startswith("kinds/"):  # a course's own
        inputs = _checker("questions").as_built(inputs, audit)
    kind = inputs.get("kind")
    _check_envelope(inputs, audit)
    checker = _checker(kind)
    labels = getattr(checker, "LABELS", ["exact"])
    audit.expect("labels", checker.labels(inputs) if hasattr(checker, "labels") else labels)
    with sizes_of_format(int(record["format"])) as amounts:
        checker.check(inputs, audit)
    if amounts:
        audit.recomputed(
            f"with {', '.join(sorted(amounts))} as an amount, which is how format 1 reads such a "
            "size. Generating the folder again makes it a share of the pot"
        )
    if not audit.problems:
        audit.problems += [f"{key} is accounted for by no check" for key in sorted(audit.open)]
    if not audit.problems:
        results = Field(record["results"], "results")
        for asked in checker.questions(results):
            is_apart = asked.is_too_close and audit.read("format") > 1
            (audit.too_close if is_apart else audit.questions).append(asked)
        audit.worked_key += checker.worked_key(results)
    return audit


def _checker(kind: Any) -> Any:
    if isinstance(kind, str) and re.fullmatch(r"[a-z][a-z0-9-]*", kind):
        name = f"{__package__}.kinds.{kind.replace('-', '_')}"
        try:
            return importlib.import_module(name)
        except ModuleNotFoundError as error:
            if error.name != name:
                raise
    raise UnreadableError(f"inputs.json is of kind {kind!r}, for which there is no checker here")


def _check_envelope(inputs: dict[str, Any], audit: Audit) -> None:
    audit.expect("format", int(audit.read("format")))
    audit.expect("kind", inputs.get("kind"))
    audit.expect("terms", TERMS)
    for key in ("title", "summary", "credit", "topic"):
        if inputs.get(key) is not None:
            audit.expect(key, inputs[key])
        else:
            wording = audit.read(key) or ""
            audit.require(not has_digit(wording), f"{key} holds a number that the inputs do not")
            audit.open.discard(key)
    # These name files and rows, and are checked when the folder's files are.
    for key in ("cover", "tables"):
        audit.open.difference_update(leaves(key, audit.read(key)))
