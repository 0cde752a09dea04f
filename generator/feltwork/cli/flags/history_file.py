"""The hand histories that a command was given."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ...table.history.archives import read_paths
from ...table.history.files import Skipped, readable
from ...table.history.replay import RecordedHand
from ..output import errors, progress


@contextmanager
def open_hands(
    paths: Sequence[Path], keep_names: bool
) -> Iterator[tuple[Iterator[RecordedHand], list[Skipped]]]:
    """A stream of hands, and a list that fills with those not read. These are named at the end."""
    skipped: list[Skipped] = []

    def stream() -> Iterator[RecordedHand]:
        with progress("Reading") as report:
            yield from readable(read_paths(paths, keep_names, report), skipped)

    try:
        yield stream(), skipped
    finally:
        for each in skipped:
            errors.print(f"{each}; this {'hand' if each.line else 'file'} is skipped")
