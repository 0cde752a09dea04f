"""An argument that holds a list or a range itself, or else names the file that does."""

from pathlib import Path

from ...formats.cells import as_pasted
from ...formats.columns import column
from ...formats.errors import located
from ...formats.text import read_text
from ..output import errors

# No list of amounts and no range ends like these.
_SPREADSHEETS = (".csv", ".tsv")
_FILES = (*_SPREADSHEETS, ".txt", ".rng")


def amounts(argument: str) -> str:
    """The list, as it would be typed. What a file holds beside it is noted on standard error."""
    if not argument.lower().endswith(_FILES):
        return argument
    from ...icm.record import parse_amounts

    with located(file=argument):
        text = read_text(Path(argument))
        is_table = argument.lower().endswith(_SPREADSHEETS) and (
            "\n" in text.strip() or '"' in text
        )
        found = column(as_pasted(text) if is_table else text)
        listed = parse_amounts(found.text)
    for note in found.notes:
        errors.print(f"Note: {argument}: {note}")
    return "; ".join(map(str, listed))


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
