"""What the solver's worksheets share: a spot solved and certified, and decisions asked about it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import isnan
from typing import NamedTuple

import numpy as np

from ...cards.deck import COMBO_NAMES, cards_text, parse_cards
from ...cards.evaluator import live_combos
from ...formats.errors import InputError, located
from ...solver.certificate import Certificate, certify, check_certifiable, written_strategy
from ...solver.flops import pair_weight
from ...solver.postflop.game import Floats
from ...solver.postflop.solution import Solution, View
from ...solver.postflop.solve import DEFAULT_ITERATIONS, solve
from ...table.setup import SPOT_SEATS
from ...tree.spot import Spot
from ..kind import Fixture
from ..notations import Share
from .grid import Grid, strategy_grid
from .setting import LEAST_MARGIN, MAX_ACTIONS, PLAYED, Asked, rounded

MAX_DECISIONS = 3
FINEST_TARGET, COARSEST_TARGET = Fraction(1, 100_000), Fraction(1, 200)
RAREST_DECISION = 0.01


@dataclass(frozen=True, kw_only=True)
class StudyFixture(Fixture):
    spot: Spot
    target: Share = Fraction(1, 5_000)
    decisions: tuple[Asked, ...]

    def __post_init__(self) -> None:
        if not FINEST_TARGET <= self.target <= COARSEST_TARGET:
            raise InputError("must be from 0.001% to 0.5% of the pot", "target")
        with located("spot"):
            check_certifiable(self.spot)
        if not 1 <= len(self.decisions) <= MAX_DECISIONS:
            raise InputError(f"must hold 1 to {MAX_DECISIONS} decisions", "decisions")


@dataclass(frozen=True)
class Step:
    """An action, or with no seat a card."""

    seat: str | None
    token: str


class Arrival(NamedTuple):
    steps: tuple[Step, ...]
    chance: float
    grid: Grid

    @property
    def frequencies(self) -> tuple[float, ...]:
        return tuple(action.share for action in self.grid.actions)


@dataclass(frozen=True)
class SolvedDecision:
    line: str
    note: str | None
    steps: tuple[Step, ...]
    board: str
    actor: str
    pot: Fraction
    to_call: Fraction
    needs: float | None  # the equity at which a call that ends the betting equals a fold
    chance: float  # of getting here, given the board
    margin: float  # the loss of EV that is still marked right
    grid: Grid


@dataclass(frozen=True)
class Answer:
    """One hand at one decision. Each mapping is by token."""

    decision: int
    cards: str
    equity: float
    share: dict[str, float]
    ev: dict[str, float]
    lost: dict[str, float]
    right: dict[str, bool]


@dataclass(frozen=True)
class Study:
    """Pairs are (oop, ip). Values are shares of the pot; EVs are in `pot_worth`'s units."""

    values: tuple[float, ...]
    pot_worth: tuple[float, ...]
    exploitability: float
    decisions: tuple[SolvedDecision, ...]
    answers: tuple[Answer, ...]


def certified(spot: Spot, target: Fraction) -> tuple[Solution, Certificate]:
    with located("spot"):
        solution = solve(spot, float(100 * target))
    if not solution.converged:
        cause = f"was not reached in {DEFAULT_ITERATIONS:,} iterations; ask for less"
        raise InputError(cause, "target")
    return solution, certify(solution)


def study(solution: Solution, questions: tuple[Asked, ...], target: Fraction) -> Study:
    decisions: list[SolvedDecision] = []
    answers: list[Answer] = []
    for index, question in enumerate(questions):
        with located(f"decisions[{index}]"):
            with located("line"):
                view = _choice(solution, question.line)
            with located("hands"):
                own = _answers(view, index, question.hands)
        decision = _decision(solution, view, question.note, own, target)
        decisions.append(decision)
        answers += [
            replace(answer, right={t: lost <= decision.margin for t, lost in answer.lost.items()})
            for answer in own
        ]
    return Study(
        values=tuple(rounded(value, 6) for value in solution.values),
        pot_worth=tuple(rounded(worth, 6) for worth in solution.pot_worth),
        exploitability=rounded(solution.score.exploitability, 6),
        decisions=tuple(decisions),
        answers=tuple(answers),
    )


def _choice(solution: Solution, line: str) -> View:
    view = solution.at(line)
    if not 2 <= len(view.tokens) <= MAX_ACTIONS:
        raise InputError(
            f"must end at a choice of 2 to {MAX_ACTIONS} actions, not {len(view.tokens)}"
        )
    if (chance := arrival(solution, view).chance) < RAREST_DECISION:
        cause = f"is reached {chance:.2%} of the time, too seldom for its EVs to be trusted"
        raise InputError(f"{cause}; ask about a line that is played {RAREST_DECISION:.0%} or more")
    return view


def _answers(view: View, decision: int, combos: tuple[int, ...]) -> list[Answer]:
    equity, answers = view.equity(view.actor or 0), []
    for combo in combos:
        ev = {token: rounded(evs[combo]) for token, evs in view.action_evs.items()}
        if any(map(isnan, ev.values())):
            raise InputError(
                f"{SPOT_SEATS[view.actor or 0]} cannot hold {COMBO_NAMES[combo]} here: it is "
                "not in the range, or the board or every opposing hand has one of its cards"
            )
        share = {token: rounded(shares[combo]) for token, shares in view.strategy.items()}
        lost = {token: rounded(max(ev.values()) - ev[token]) for token in ev}
        answers.append(
            Answer(decision, COMBO_NAMES[combo], rounded(equity[combo]), share, ev, lost, {})
        )
    return answers


def _decision(
    solution: Solution, view: View, note: str | None, answers: list[Answer], target: Fraction
) -> SolvedDecision:
    actor, state = view.actor or 0, view.state
    steps, chance, grid = arrival(solution, view)
    # Both players' errors could all lie at this one decision.
    doubt = max(
        LEAST_MARGIN * float(state.pot / solution.spot.pot), 2 * float(target) / rounded(chance)
    )
    played = [a.lost[token] for a in answers for token in a.share if a.share[token] >= PLAYED]
    return SolvedDecision(
        line=view.line,
        note=note,
        steps=steps,
        board=cards_text(view.board),
        actor=SPOT_SEATS[actor].upper(),
        pot=state.pot,
        to_call=state.to_call,
        needs=_needs(solution, view),
        chance=rounded(chance),
        margin=max(rounded(doubt * solution.pot_worth[actor]), *played),
        grid=grid,
    )


def arrival(solution: Solution, view: View) -> Arrival:
    """Follow a line to a decision with the strategy as the certificate holds it."""
    start = [reach * live_combos(view.board) for reach in solution.root.reach]
    here, ranges, steps = solution.root, list(start), []
    for token in view.line.split():
        if (actor := here.actor) is None:
            here = here.dealt(*parse_cards(token))
        else:
            ranges[actor] = ranges[actor] * _replayed(here)[token]
            here = here.after(token)
        steps.append(Step(None if actor is None else SPOT_SEATS[actor].upper(), token))
    strategy = {token: shares.tolist() for token, shares in _replayed(view).items()}
    grid = strategy_grid(ranges[view.actor or 0].tolist(), strategy)
    return Arrival(tuple(steps), pair_weight(*ranges) / (pair_weight(*start) or 1), grid)


def _replayed(view: View) -> dict[str, Floats]:
    """A hand that all but never comes here must be drawn, or not, as the certificate has it."""
    written = written_strategy(view)
    total = np.sum(list(written.values()), axis=0)
    return {token: shares / np.where(total > 0, total, 1) for token, shares in written.items()}


def _needs(solution: Solution, view: View) -> float | None:
    actor = view.actor or 0
    if not view.state.to_call or not (called := view.node.follow("c").state).is_over:
        return None
    worth = solution.holdem.worth
    win, _, lose = worth.ending(called).payoffs[actor]
    return rounded((worth.of_giving_up(view.state, actor) - lose) / ((win - lose) or 1))
