"""The solver on the table's turn or river, and what the engine loses against it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from ...engine.grading.grade import grade_solved
from ...engine.grading.solves import OnProgress, graded_spot
from ...engine.postflop.line import PostflopLine
from ...engine.postflop.sizes import offered_wagers
from ...engine.replay import replay_hand
from ...formats.errors import InputError
from ...formats.records import json_text
from ...solver.postflop import solve as solver
from ...solver.postflop.record import SolveRecord, solve_record
from ...solver.postflop.solution import Solution
from ...solver.postflop.solver import Progress
from ...solver.postflop.wording import accuracy, line_warning
from ...table.setup import IP, OOP, SPOT_SEATS
from ...table.sizes import Size, Unit
from ...table.state import Action, Move, State, Street
from ...tree.postflop import SideSizes, StreetSizes
from ...tree.spot import Spot
from ..link.hand import Keys, read_keys
from ..views.grading import Figure, LossView, ProgressView, SolvedStreetView
from ..views.parts.actions import sized_action_view
from ..views.parts.proof import proof
from ..views.parts.strategy import ComboFigures, solved_combos, strategy_view

__all__ = ["loss", "solve"]

_Tell = Callable[[ProgressView], None]

_TARGET_PCT = {Street.TURN: 0.5, Street.RIVER: 0.1}

# The last solve, so that the other decisions of its street cost nothing.
_solved: dict[str, Solution] = {}


@dataclass(frozen=True)
class _Street:
    start: PostflopLine
    now: PostflopLine
    spot: Spot

    @property
    def target_pct(self) -> float:
        return _TARGET_PCT[self.spot.street]


def solve(state: Keys, tree: str, progress: _Tell) -> SolvedStreetView:
    """The solver's strategy at the table's decision. A "full" tree has every size on the turn."""
    street = _street(state, tree)
    solution, line = _solution(street, progress), street.now.street_line
    record = solve_record(solution, line, timed=False)
    actions = [sized_action_view(token, street.now.situation.state) for token in record.actions]
    gap, effort = f"{record.exploitability_pct:.2f}%", f"{record.iterations} iterations"
    flags = {"target": repr(street.target_pct), "line": line}
    return SolvedStreetView(
        proof=proof(record, ["solve", "spot.json", "--untimed"], flags, {"spot.json": street.spot}),
        figures=[Figure("Exploitability", gap, f"of the pot, {effort}")],
        warning=line_warning(solution.at(line)),
        strategy=strategy_view(actions, _combos(record, street)) if record.hands else None,
        method=(
            f"The solver starts the {street.spot.street.label} from the engine's ranges and plays "
            f"it its own way, so after an action the two grids differ in range too. "
            f"{accuracy(solution)}"
        ),
    )


def loss(state: Keys, tree: str, progress: _Tell) -> LossView:
    """What each player loses on this street by following the engine."""
    street = _street(state, tree)
    report = _reporter("Measuring the engine's loss", street.target_pct, progress)
    grade = grade_solved(street.start, _solution(street, progress), street.target_pct, report)
    names = street.start.situation.state.names
    figures = [
        Figure(
            label=f"The engine loses as {name}",
            value=f"{max(grade.loss[seat], 0):.2f} bb",
            note=f"± {grade.error:.2f}, over this street",
        )
        for name, seat in zip(names, SPOT_SEATS, strict=True)
    ]
    method = "A loss is against an opponent who knows the engine's play on this street."
    return LossView(figures, method)


def _street(state: Keys, tree: str) -> _Street:
    linked = read_keys(state)
    now = replay_hand(linked.shown).postflop
    if not now or not now.decision or now.situation.state.street < Street.TURN:
        raise InputError("must end at a decision on the turn or the river", "line")
    dealt = replace(linked, at=linked.at - len(now.street_line.split()))
    start = replay_hand(dealt.shown).postflop or now
    every_size = tree == "full" or now.situation.on_river
    wagers = list(_wagers(start, now, every_size))
    sides = (_side([w for w in wagers if w[0].actor == seat], start) for seat in (OOP, IP))
    spot = graded_spot(start.street_spot, start.situation.assumptions)
    sizes = replace(spot.sizes, **{spot.street.label: StreetSizes(*sides)})
    return _Street(start, now, replace(spot, sizes=sizes))


def _wagers(
    start: PostflopLine, now: PostflopLine, every_size: bool
) -> Iterator[tuple[State, Action]]:
    """What the tree must hold: the bets that the engine makes, and all that was played."""
    checked = start.after(start.situation.state.passive)
    for view in (start, checked, now):
        if decision := view.decision:
            state = view.situation.state
            offered = offered_wagers(state, view.situation.assumptions)
            taken = [wager.action for wager in decision.taken if decision.takes(wager.action)]
            if every_size or state.top_bet:
                taken += offered
            # A player who only checks still has one size, or else the solver could not disagree.
            yield from ((state, a) for a in taken or offered[len(offered) // 3 :][:1])
    for narrowing in now.narrowings:
        if narrowing.before.board == now.situation.board and narrowing.action.is_wager:
            yield narrowing.before.state, narrowing.action


def _side(wagers: list[tuple[State, Action]], start: PostflopLine) -> SideSizes:
    bets, raises = set(), {Size(Unit.MULTIPLE, start.situation.assumptions.raise_multiple)}
    for state, action in wagers:
        if action.move is Move.BET:
            bets.add(Size(Unit.CHIPS, action.to))
        elif action.all_in and action not in offered_wagers(state, start.situation.assumptions):
            raises.add(Size(Unit.CHIPS, action.to))
        elif not action.all_in:
            raises.add(Size(Unit.MULTIPLE, Fraction(action.to, state.top_bet)))
    return SideSizes(*(tuple(sorted(sizes, key=str)) for sizes in (bets, raises)))


def _solution(street: _Street, progress: _Tell) -> Solution:
    key = json_text(street.spot)
    if key not in _solved:
        _solved.clear()
        report = _reporter("Solving", street.target_pct, progress)
        _solved[key] = solver.solve(street.spot, street.target_pct, report=report)
    return _solved[key]


def _reporter(task: str, target_pct: float, progress: _Tell) -> OnProgress:
    def report(state: Progress) -> bool:
        gap = f", within {state.gap:.1%} of the pot" if state.measured_at else ""
        done = state.share_done(target_pct / 100, solver.DEFAULT_ITERATIONS)
        progress(ProgressView(f"{task}: {state.iterations} iterations{gap}", done))
        return True

    return report


def _combos(record: SolveRecord, street: _Street) -> dict[str, ComboFigures]:
    """In the engine's units: weights as it holds them, and prizes scaled to big blinds."""
    situation = street.start.situation
    heaviest = float(situation.ranges[street.now.situation.hero].max())
    in_bb = float(street.spot.pot / street.spot.bb) / record.pot_worth[record.actor or ""]
    return solved_combos(record, heaviest, in_bb)
