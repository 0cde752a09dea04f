"""What the solver's worksheets share: the decisions that are asked about a solved spot."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import isnan
from typing import NamedTuple

import numpy as np

from ...cards.deck import COMBO_NAMES, cards_text, parse_cards
from ...cards.evaluator import live_combos
from ...engine.margins import solver_margin
from ...formats.errors import InputError, located
from ...solver.certificate import check_certifiable, written_strategy
from ...solver.flop_play import FlopPlay, FlopView
from ...solver.flops import pair_weight
from ...solver.postflop.game import Floats
from ...solver.postflop.payoffs import Worth
from ...solver.postflop.solution import Solution, View
from ...table.line import play
from ...table.setup import SPOT_SEATS
from ...table.state import Street
from ...tree.spot import Spot
from ..kind import Fixture
from ..notations import Share
from .evidence import Evidence, Solved, turn_spot
from .grid import Grid, strategy_grid
from .setting import MAX_ACTIONS, Asked, rounded

MAX_DECISIONS = 3
FINEST_TARGET, COARSEST_TARGET = Fraction(1, 100_000), Fraction(1, 200)
FLOP_TARGET, LATER_TARGET = Fraction(1, 1_000), Fraction(1, 5_000)
RAREST_DECISION = 0.01


@dataclass(frozen=True, kw_only=True)
class StudyFixture(Fixture):
    spot: Spot
    target: Share | None = None
    decisions: tuple[Asked, ...]

    def __post_init__(self) -> None:
        check_target(self.aim)
        if self.spot.street is not Street.FLOP:
            with located("spot"):
                check_certifiable(self.spot)
        if not 1 <= len(self.decisions) <= MAX_DECISIONS:
            raise InputError(f"must hold 1 to {MAX_DECISIONS} decisions", "decisions")
        for index, question in enumerate(self.decisions):
            with located(f"decisions[{index}]"):
                check_asked(self.spot, question)

    @property
    def aim(self) -> Fraction:
        usual = FLOP_TARGET if self.spot.street is Street.FLOP else LATER_TARGET
        return usual if self.target is None else self.target


def check_target(target: Fraction) -> None:
    if not FINEST_TARGET <= target <= COARSEST_TARGET:
        raise InputError("must be from 0.001% to 0.5% of the pot", "target")


def check_asked(spot: Spot, question: Asked) -> None:
    """What can be refused before anything is solved."""
    with located("line"):
        node = spot.tree().follow(question.line, spot.board)
        if not 2 <= (count := len(node.actions)) <= MAX_ACTIONS:
            raise InputError(f"must end at a choice of 2 to {MAX_ACTIONS} actions, not {count}")
        deals = [
            s.cards for s in play(spot.start(), question.line, spot.board).steps if not s.action
        ]
        if not all(deals):
            raise InputError("a strategy depends on the card, so name it in place of /")
    actor, seen = node.state.actor or 0, [*spot.board, *(cards[0] for cards in deals)]
    held = (spot.ranges.oop, spot.ranges.ip)[actor].without(seen)
    for combo in question.hands:
        if not held.weights[combo]:
            raise InputError(_cannot_hold(actor, combo), "hands")


def _cannot_hold(actor: int, combo: int) -> str:
    return (
        f"{SPOT_SEATS[actor]} cannot hold {COMBO_NAMES[combo]} here: it is "
        "not in the range, or the board or every opposing hand has one of its cards"
    )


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
    chance: float  # of getting here, given the board; from the turn on, if that is solved anew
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


# From a question's place in its list and a turn spot, to that spot's solution.
Onward = Callable[[int, Spot], Solution]


def onward(evidence: Evidence, name: str) -> Onward:
    """Each turn gets a certificate, which is named for its question."""
    return lambda index, turn: evidence.certified(f"{name}-{'abc'[index]}", turn, LATER_TARGET)


def study(
    solution: Solved, questions: tuple[Asked, ...], target: Fraction, later: Onward | None = None
) -> Study:
    """Without `later`, the questions about a flop must stay on it."""
    decisions: list[SolvedDecision] = []
    answers: list[Answer] = []
    for index, question in enumerate(questions):
        with located(f"decisions[{index}]"):
            with located("line"):
                solved, line, before = solution, question.line, None
                if isinstance(solution, FlopPlay) and later and (way := _to_turn(solution, line)):
                    turn, line, before = way
                    solved = later(index, turn)
                view = solved.at(line)
                check_chance(arrival(solved, view).chance)
            with located("hands"):
                own = _answers(view, index, question.hands)
        decision = _decision(solved, view, question.note, LATER_TARGET if before else target)
        if before:
            steps = (*before, *decision.steps)
            decision = replace(decision, line=" ".join(s.token for s in steps), steps=steps)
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


def _to_turn(flop: FlopPlay, line: str) -> tuple[Spot, str, tuple[Step, ...]] | None:
    """If a line leaves the flop: the turn's spot, the rest of the line, and the way there."""
    steps = play(flop.spot.start(), line, flop.spot.board).steps
    deal = next((index for index, step in enumerate(steps) if not step.action), None)
    if deal is None:
        return None
    end, card = flop.at(" ".join(step.token for step in steps[:deal])), steps[deal].cards
    way = arrival(flop, end)
    check_chance(way.chance)
    rest = " ".join(step.token for step in steps[deal + 1 :])
    return turn_spot(flop.spot, end, *card), rest, (*way.steps, Step(None, cards_text(card)))


def check_chance(chance: float) -> None:
    if chance < RAREST_DECISION:
        cause = f"is reached {chance:.2%} of the time, too seldom for its EVs to be trusted"
        raise InputError(f"{cause}; ask about a line that is played {RAREST_DECISION:.0%} or more")


def _answers(view: View | FlopView, decision: int, combos: tuple[int, ...]) -> list[Answer]:
    equity, answers = view.equity(view.actor or 0), []
    for combo in combos:
        ev = {token: rounded(evs[combo]) for token, evs in view.action_evs.items()}
        if any(map(isnan, ev.values())):
            raise InputError(_cannot_hold(view.actor or 0, combo))
        share = {token: rounded(shares[combo]) for token, shares in view.strategy.items()}
        lost = {token: rounded(max(ev.values()) - ev[token]) for token in ev}
        answers.append(
            Answer(decision, COMBO_NAMES[combo], rounded(equity[combo]), share, ev, lost, {})
        )
    return answers


def _decision(
    solution: Solved,
    view: View | FlopView,
    note: str | None,
    target: Fraction,
) -> SolvedDecision:
    actor, state = view.actor or 0, view.state
    steps, chance, grid = arrival(solution, view)
    worth = float(solution.pot_worth[actor])
    pot = worth * float(state.pot / solution.spot.pot)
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
        margin=solver_margin(pot, float(target) * worth, rounded(chance)),
        grid=grid,
    )


def arrival(solution: Solved, view: View | FlopView) -> Arrival:
    """Follow a line to a decision with the strategy as the certificate holds it."""
    start = [reach * live_combos(view.board) for reach in solution.root.reach]
    ranges, steps = list(start), []
    here: View | FlopView = solution.root
    for token in view.line.split():
        if (actor := here.actor) is not None:
            ranges[actor] = ranges[actor] * _replayed(here)[token]
            here = here.after(token)
        elif isinstance(here, View):
            here = here.dealt(*parse_cards(token))
        steps.append(Step(None if actor is None else SPOT_SEATS[actor].upper(), token))
    strategy = {token: shares.tolist() for token, shares in _replayed(view).items()}
    grid = strategy_grid(ranges[view.actor or 0].tolist(), strategy)
    return Arrival(tuple(steps), pair_weight(*ranges) / (pair_weight(*start) or 1), grid)


def _replayed(view: View | FlopView) -> dict[str, Floats]:
    """A hand that all but never comes here must be drawn, or not, as the certificate has it."""
    written = written_strategy(view) if isinstance(view, View) else view.strategy
    total = np.sum(list(written.values()), axis=0)
    return {token: shares / np.where(total > 0, total, 1) for token, shares in written.items()}


def _needs(solution: Solved, view: View | FlopView) -> float | None:
    actor = view.actor or 0
    if not view.state.to_call or not (called := view.node.follow("c").state).is_over:
        return None
    worth = Worth(solution.spot)
    win, _, lose = worth.ending(called).payoffs[actor]
    return rounded((worth.of_giving_up(view.state, actor) - lose) / ((win - lose) or 1))
