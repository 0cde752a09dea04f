"""The solver tool: `feltwork solve` on a turn or a river, with any decision as a grid."""

import re
from collections.abc import Callable, Mapping

from ..cards.cells import ranges_by_field
from ..cards.deck import CARD_NAMES
from ..formats.errors import InputError, located
from ..formats.numbers import decimal_text, parse_number
from ..formats.records import json_text, load
from ..formats.text import parse_json
from ..solver.postflop.record import ClassPlay, SolveRecord, check_line, solve_record
from ..solver.postflop.solution import Solution
from ..solver.postflop.solve import DEFAULT_ITERATIONS, solve
from ..solver.postflop.solver import Progress
from ..solver.postflop.wording import SMALLEST_CLASS, accuracy, amount_text, line_warning
from ..table.sizes import split_sizes
from ..table.state import Street
from ..tree.spot import Spot
from .proof import proof
from .strategy import action_view, solved_plays, story, strategy_view

__all__ = ["show"]

# The last solve, so that walking its tree costs nothing.
_solved: dict[tuple[str, float], Solution] = {}


def show(
    board: str,
    pot: str,
    stack: str,
    oop: str,
    ip: str,
    progress: Callable[[object], None],
    bets: str = "",
    raises: str = "",
    target: str = "0.1",
    more: str = "",
    line: str = "",
) -> dict[str, object]:
    """Solve a spot, and show the decision at `line`. `more` is JSON with further keys of a spot."""
    sizes = {"bet": split_sizes(bets), "raise": split_sizes(raises)}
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
    return (
        _summary(solution, record)
        | _decision(solution, record)
        | proof(record, ["solve", "spot.json", "--untimed"], flags)
        | {"files": {"spot.json": spot_text}}
    )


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


def _summary(solution: Solution, record: SolveRecord) -> dict[str, object]:
    short = f"It stopped short of the target, at {DEFAULT_ITERATIONS:,} iterations."
    players = [
        {"name": f"{seat.upper()} EV", "ev": amount_text(value * worth, solution), "share": value}
        for (seat, worth), value in zip(record.pot_worth.items(), solution.values, strict=True)
    ]
    return {
        "players": players,
        "exploitability": f"{record.exploitability_pct:.3f}%",
        "iterations": record.iterations,
        "decisions": record.decision_nodes,
        "unit": record.ev_unit,
        "accuracy": accuracy(solution) + ("" if record.converged else f" {short}"),
    }


def _decision(solution: Solution, record: SolveRecord) -> dict[str, object]:
    view = solution.at(record.line)

    def leading_to(token: str) -> str:
        return f"{view.line} {token}".lstrip()

    hands = solved_plays(record)
    return {
        "board": record.board,
        "story": story(solution.spot, view.line),
        "pot": decimal_text(view.state.pot),
        "to_call": decimal_text(view.state.to_call),
        "actor": record.actor,
        "warning": line_warning(view),
        "moves": [action_view(token) | {"line": leading_to(token)} for token in view.tokens],
        "cards": {CARD_NAMES[card]: leading_to(CARD_NAMES[card]) for card in view.next_cards},
        "undo": view.line.rpartition(" ")[0] if view.line else None,
        "strategy": strategy_view(view.tokens, hands) if hands else None,
        "made": _classes(record.made, solution),
        "draws": _classes(record.draws, solution),
    }


def _classes(plays: Mapping[str, ClassPlay], solution: Solution) -> list[dict[str, object]]:
    return [
        {
            "name": name.capitalize(),
            "share": each.share,
            "equity": each.equity,
            "ev": None if each.ev is None else amount_text(each.ev, solution),
            "shares": list(each.actions.values()),
        }
        for name, each in plays.items()
        if each.share >= SMALLEST_CLASS
    ]
