"""The river tool: `feltwork advise` on a spot that is typed into a form."""

import json
from collections.abc import Mapping

from ...cards.cells import ranges_by_field
from ...engine.advice import advise
from ...engine.config import DEFAULT
from ...formats.errors import InputError, located
from ...formats.lists.reader import Listed, read_prizes, read_stacks, what_was_read
from ...formats.numbers import decimal_text
from ...formats.records import dump, load
from ...table.setup import SPOT_SEATS
from ...tree.spot import Spot
from ..views.parts.proof import proof
from ..views.river import RiverView, river_view

__all__ = ["show"]

_SPOT_FILE = "spot.json"


def show(line: str = "", oop_profile: str = "", ip_profile: str = "", **fields: str) -> RiverView:
    """The engine's strategy after `line`, in the spot that the other fields describe."""
    lists = _lists(fields)
    written = _spot_file(fields, lists)
    spot = load(Spot, written)
    styles = zip(SPOT_SEATS, (oop_profile, ip_profile), strict=True)
    profiles = [f"{seat}={style}" for seat, style in styles if style]
    advice = advise(spot, line, profiles)
    flags = [word for profile in profiles for word in ("--profile", profile)]
    words = ["advise", _SPOT_FILE, *flags]
    checked = proof(advice, words, {"line": advice["line"]}, {_SPOT_FILE: written})
    solver = _solver_fields(fields, written, advice["line"])
    return river_view(spot, advice, solver, what_was_read(lists), checked)


def _lists(fields: Mapping[str, str]) -> dict[str, Listed]:
    lists = {}
    for name, read in (("payouts", read_prizes), ("others", read_stacks)):
        if name in fields:
            with located(name):
                lists[name] = read(fields[name])
    return lists


def _spot_file(fields: Mapping[str, str], lists: Mapping[str, Listed]) -> dict[str, object]:
    """The JSON of a spot file, from the text of a form's fields."""
    given = {name: text for name, text in fields.items() if name not in lists}
    ranges = ranges_by_field({seat: given.pop(seat) for seat in SPOT_SEATS if seat in given})
    tournament = {name: dump(listed.amounts) for name, listed in lists.items()}
    if unknown := given.keys() - {"board", "pot", "stack", "initiative"}:
        raise InputError("is no field of a spot", min(unknown))
    return {"format": 1, **given, "ranges": ranges} | (
        {"tournament": tournament} if tournament else {}
    )


def _solver_fields(
    fields: Mapping[str, str], written: dict[str, object], line: str
) -> dict[str, str]:
    """The same spot for the solver's page, in a tree of the engine's sizes."""
    bets = [f"{decimal_text(100 * size)}%" for size in DEFAULT.shared.bet_sizes]
    raises = f"{decimal_text(DEFAULT.shared.raise_multiple)}x"
    more = {key: value for key, value in written.items() if key in ("initiative", "tournament")}
    more["limits"] = {"add_all_in_spr": decimal_text(DEFAULT.shared.all_in_spr)}
    sizes = {"river": {seat: {"bet": bets, "raise": [raises]} for seat in SPOT_SEATS}}
    try:
        load(Spot, written | more | {"sizes": sizes}).tree().follow(line)
    except InputError:
        line = ""
    shared = {name: fields[name] for name in ("board", "pot", "stack", *SPOT_SEATS)}
    return shared | {
        "bets": ", ".join(bets),
        "raises": raises,
        "more": json.dumps(more),
        "line": line,
    }
