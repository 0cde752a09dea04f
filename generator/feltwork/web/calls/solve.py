"""The solver tool: `feltwork solve` on a turn or a river, with any decision as a grid."""

import re
from collections.abc import Callable

from ...cards.cells import ranges_by_field
from ...formats.errors import InputError, located
from ...formats.numbers import parse_number
from ...formats.records import json_text, load
from ...formats.text import parse_json
from ...solver.postflop.record import check_line, solve_record
from ...solver.postflop.solution import Solution
from ...solver.postflop.solve import solve
from ...solver.postflop.solver import Progress
from ...table.sizes import Unit, split_sizes
from ...table.state import Street
from ...tree.spot import Spot
from ..views.parts.proof import proof
from ..views.solve import SolveView, solve_view

__all__ = ["show"]

# The last solve, so that walking its tree costs nothing.
_solved: dict[tuple[str, float], Solution] = {}


def show(
    board: str,
    pot: str,
    stack: str,
    oop: str,
    ip: str,
    progress: Callable[[str], None],
    bets: str = "",
    raises: str = "",
    target: str = "0.1",
    more: str = "",
    line: str = "",
) -> SolveView:
    """Solve a spot, and show the decision at `line`. `more` is JSON with further keys of a spot."""
    with located("bets"):
        sizes = {"bet": split_sizes(bets, Unit.POT)}
    with located("raises"):
        sizes["raise"] = split_sizes(raises, Unit.POT)
    streets = {street: {"oop": sizes, "ip": sizes} for street in ("turn", "river")}
    ranges = ranges_by_field({"oop": oop, "ip": ip})
    written: dict[str, object] = {"board": board, "pot": pot, "stack": stack, "ranges": ranges}
    spot = _spot(written | {"sizes": streets}, more)
    with located("target"):
        gap = float(parse_number(target.removesuffix("%")))
    check_line(spot, line)

    def report(state: Progress) -> bool:
        so_far = f", {state.gap:.2%} of the pot" if state.measured_at else ""
        progress(f"Solving: {state.iterations:,} iterations{so_far}")
        return True

    spot_text = json_text(spot)
    if (spot_text, gap) not in _solved:
        _solved.clear()
        try:
            _solved[spot_text, gap] = solve(spot, gap, report=report)
        except InputError as error:
            if error.field.startswith(("locks", "tournament")):
                raise InputError(str(error), "more") from None
            raise
    solution = _solved[spot_text, gap]
    record = solve_record(solution, line, timed=False)
    flags = {"target": repr(gap), "line": record.line}
    checked = proof(record, ["solve", "spot.json", "--untimed"], flags, {"spot.json": spot})
    return solve_view(solution, record, checked)


def _spot(written: dict[str, object], more: str) -> Spot:
    """A spot from the form, whose errors name the form's fields."""
    with located("more"):
        further = parse_json(more) if more.strip() else {}
        if not isinstance(further, dict):
            raise InputError('must be a JSON object, such as {"rake": {"percent": 5, "cap": 3}}')
    try:
        spot = load(Spot, written | further)
    except InputError as error:
        key = re.split(r"[.\[]", error.field)[0]
        if key in further or key not in written:
            raise InputError(str(error), "more") from None
        if key == "sizes":
            raise InputError(error.cause, "raises" if ".raise" in error.field else "bets") from None
        raise
    if spot.street is Street.FLOP:
        raise InputError("a flop takes minutes, so solve it with feltwork solve", "board")
    return spot
