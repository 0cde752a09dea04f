"""What the chart browser must know beside the library's files. It is asked at build time."""

from ...cards.deck import COMBO_NAMES
from ...cards.ranges import CLASS_COMBOS
from ...solver.preflop.library import checksums, file_name
from ...solver.preflop.solution import WHOLE
from ...solver.preflop.tables import STACKS, TABLES

__all__ = ["catalogue"]

_LABELS = {8: "8-max, 1 bb ante", 3: "3-max", 2: "Heads-up"}


def catalogue() -> dict[str, object]:
    """The tables, each with a file for each stack, and the hands of the grid."""
    digests = checksums()

    def address(name: str) -> str:
        """Changes with the file, so that no browser keeps an old copy."""
        return f"solver/preflop/library/{name}?{digests[name][:12]}"

    return {
        "whole": WHOLE,
        "tables": [
            {
                "players": players,
                "label": _LABELS[players],
                "files": {str(stack): address(file_name(players, stack)) for stack in STACKS},
            }
            for players in TABLES
        ],
        "hands": [
            {"name": name, "combos": [COMBO_NAMES[combo] for combo in reversed(combos)]}
            for name, combos in CLASS_COMBOS.items()
        ],
    }
