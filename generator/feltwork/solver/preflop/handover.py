"""From the end of a preflop line to a flop: each player's range there, and the spot."""

from ...formats.errors import InputError, located, quoted, suggestion
from ...table.line import play
from ...table.state import Street
from ...tree.spot import Ranges, Spot
from .classes import Floats
from .export import class_range
from .outline import Ending
from .solution import Point, Solution


def to_the_flop(solution: Solution, line: str) -> tuple[Point, tuple[int, ...]]:
    """The point of a line that may end with the flop's cards, and those cards."""
    played, point = play(solution.root.state, line), solution.root
    for step in played.steps:
        if step.before.street is not Street.PREFLOP:
            raise InputError("goes on after the flop's cards, where a preflop solution ends")
        if step.action:
            point = point.after(step.action)
    return point, played.board


def flop_spot(point: Point, board: tuple[int, ...]) -> Spot:
    """The heads-up spot at the end of a line, in big blinds.

    A hand's weight is the product of its shares of its player's actions, scaled so that the
    heaviest is 1.
    """
    state = point.state
    if point.ending is not Ending.FLOP:
        raise InputError("must end where the preflop betting does, with chips still to play for")
    if len(state.live) > 2:
        raise InputError(f"brings {len(state.live)} players to the flop, and a spot is heads-up")
    if not board:
        raise InputError(f'must end with the flop, as in "{point.line} Ks7h2d"')
    oop, ip = sorted(state.live, key=state.order.index)
    played = play(point.solution.root.state, point.line)
    raisers = [step.before.actor for step in played.steps if step.action and step.action.is_wager]
    ranges = (class_range(point.reach[seat] / point.reach[seat].max()) for seat in (oop, ip))
    return Spot(
        board=board,
        pot=state.pot,
        stack=min(state.stacks[oop], state.stacks[ip]),
        ranges=Ranges(*ranges),
        pot_type="3bet" if len(raisers) > 1 else "raised" if raisers else "limped",
        initiative=("oop" if raisers[-1] == oop else "ip") if raisers else None,
        rake=point.solution.summary.spec.table.rake,
    )


def seat_range(solution: Solution, line: str, seat: str = "") -> tuple[str, Floats, str]:
    """A seat's name, its weight for each class after `line`, and any warning about the line.

    The default seat is the last to act.
    """
    with located("line"):
        point = solution.at(line)
        if not (point.path or seat):
            raise InputError('is empty; give the actions up to the one to export, as "f f r2"')
    names = point.state.names
    name, last = seat.upper(), solution.at(" ".join(point.path[:-1]))
    if not name:
        name = names[last.state.actor or 0]
        if len(last.tokens) == 1:
            raise InputError(f"ends where {name} has no choice: {last.left_out}", "line")
    if name not in names:
        raise InputError(f"{quoted(seat)} is not at the table; {suggestion(name, names)}", "seat")
    return name, point.reach[names.index(name)], point.warning
