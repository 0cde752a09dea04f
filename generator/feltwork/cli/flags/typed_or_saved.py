"""An argument that holds a list or a range itself, or else names the file that does."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from ...formats.cells import as_pasted
from ...formats.errors import located
from ...formats.lists.reader import Listed, read_bounties, read_prizes, read_stacks, what_was_read
from ...formats.text import decode, encoding_of, read_bytes, read_text
from ..output import errors

# No list of amounts and no range ends like these.
_SPREADSHEETS = (".csv", ".tsv")
_FILES = (*_SPREADSHEETS, ".txt", ".rng")


def stacks(argument: str, flag: str = "stacks") -> Listed:
    return _listed(argument, flag, read_stacks)


def prizes(argument: str) -> Listed:
    return _listed(argument, "payouts", read_prizes)


def bounties(argument: str) -> Listed:
    return _listed(argument, "bounties", read_bounties)


def _listed(argument: str, flag: str, read: Callable[..., Listed]) -> Listed:
    if not argument.lower().endswith(_FILES):
        with located(flag):
            return read(argument)
    with located(file=argument):
        data = read_bytes(Path(argument))
        listed = read(decode(data), is_csv=argument.lower().endswith(".csv"))
    if "".join(listed.names).isascii() or "utf" in (encoding := encoding_of(data)).lower():
        return listed
    note = f"The file is read as {encoding}. If a name looks wrong, save it as UTF-8."
    return replace(listed, notes=(*listed.notes, note))


def tell(lists: Mapping[str, Listed]) -> None:
    """Say on standard error what was read, for a command whose report does not."""
    for line in what_was_read(lists):
        errors.print(f"Note: {line}")


def hands(argument: str) -> str:
    """The range, as it would be typed."""
    from ...cards.cells import range_cells
    from ...cards.ranges import parse_range

    if not argument.lower().endswith(_FILES):
        return argument
    with located(file=argument):
        text = read_text(Path(argument))
        text = range_cells(as_pasted(text) if argument.lower().endswith(_SPREADSHEETS) else text)
        parse_range(text)
    return text
