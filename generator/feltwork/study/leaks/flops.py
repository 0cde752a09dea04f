"""A hand from the flop on, kept until its turn comes to be graded.

The ranges are those of the library's nearest line. The pot, the stack and the bets are the hand's.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from ...cards.deck import COMBO_NAMES
from ...formats.errors import InputError
from ...formats.numbers import rounded_text
from ...formats.records import json_text, load
from ...formats.text import parse_json
from ...solver.preflop.library import checksums, library_solution
from ...solver.preflop.outline import Ending
from ...solver.preflop.tables import table_format
from ...table.history.replay import RecordedHand
from ...table.line import Step, deal, play
from ...table.setup import heads_up
from ...table.state import Action, State
from ..marking import blunder_bb
from .decision import AWAY, Decision, Drift, Figures, Pair, UnfairError, Ungraded
from .nearest import Place
from .postflop import Findings, Question
from .statistics import is_raise, preflop_steps

# In pots: the ranges are only the library's, and those of another rake can move a loss this much.
RANGE_DRIFT = 0.1


class Turn(NamedTuple):
    """One of the player's decisions."""

    street: str
    step: int  # of the hand


@dataclass(frozen=True, slots=True)
class Flop:
    hand: str
    seat: str
    question: Question
    turns: tuple[Turn, ...]
    pot_bb: float  # at the last of them
    drift: Drift
    timeouts: tuple[int, ...]  # steps of the hand

    @property
    def inputs(self) -> str:
        """The job's. It names the library's file, so that other ranges are another job."""
        table = table_format(self.question.table)
        library = checksums(table)[table.file_name(self.question.stack)]
        return json_text(replace(self.question, library=library))

    def ungraded(self, cause: str, turns: Sequence[Turn]) -> list[Ungraded]:
        return [Ungraded(self.hand, *turn, cause, self.seat, self.question.cards) for turn in turns]

    def graded(self, result: bytes) -> tuple[list[Decision], list[Ungraded]]:
        """From what `postflop.grade` made of the `inputs`."""
        findings, question = load(Findings, parse_json(result.decode())), self.question
        line, decisions, ungraded = self.table_line(), [], []
        for turn, found in zip(self.turns, findings.decisions, strict=False):
            if isinstance(found, str) or turn.step in self.timeouts:
                ungraded += self.ungraded(found if isinstance(found, str) else AWAY, [turn])
                continue
            figures = Figures(found.strategy, found.ev, found.best, found.margin)
            size = Pair(*found.size) if found.size else None
            drift = replace(self.drift, size=size, ev_bb=round(RANGE_DRIFT * found.pot, 2))
            mark = figures.mark(found.played, drift.ev_bb, blunder_bb(found.pot, is_preflop=False))
            at = len(question.preflop.split()) + found.at
            decision = Decision(
                hand=self.hand,
                street=turn.street,
                loss_bb=mark.loss,
                margin_bb=mark.margin,
                verdict=mark.verdict,
                spot=found.spot,
                seat=self.seat,
                cards=question.cards,
                step=turn.step,
                played=found.played,
                best=found.best,
                strategy=found.strategy,
                ev=found.ev,
                table=question.table,
                stack=question.stack,
                line=" ".join(line[:at]) if at < len(line) else None,
                drift=drift,
            )
            decisions.append(decision)
        return decisions, ungraded + self.ungraded(
            findings.cause, self.turns[len(findings.decisions) :]
        )

    def table_line(self) -> list[str]:
        """The whole hand at the library's table, with each bet the same share of the pot."""
        question = self.question
        start = library_solution(question.table, question.stack).root.state
        return [*question.preflop.split(), *_scaled(question, play(start, question.preflop).state)]


def flop_of(hand: RecordedHand, hero: int, combo: int, place: Place, drift: Drift) -> Flop:
    """For a seat that acts after the flop against one other. `place` is the end of the preflop."""
    first = len(preflop_steps(hand))
    steps = hand.played.steps[first:]
    start, big_blind = steps[0].after, hand.start.big_blind
    if place.point.ending is not Ending.FLOP:
        raise UnfairError("the library’s line is all-in before the flop")
    if not all(step.action or step.cards for step in steps):
        raise UnfairError("the history does not give the board")
    own = [(at, step.before) for at, step in enumerate(steps, first) if step.before.actor == hero]
    question = Question(
        table=place.table.id,
        stack=place.stack,
        preflop=place.point.line,
        pot=start.pot / big_blind,
        behind=start.effective_to / big_blind,
        line=" ".join(_token(step, big_blind) for step in steps),
        side=int(start.actor != hero),
        cards=COMBO_NAMES[combo],
    )
    turns = tuple(Turn(state.street.label, at) for at, state in own)
    last = own[-1][1]
    pot = last.pot - last.top_bet + min(last.top_bet, last.effective_to)
    source, pot_bb = hand.source, float(pot / big_blind)
    return Flop(source.id, start.names[hero], question, turns, pot_bb, drift, source.timeouts)


def _token(step: Step, big_blind: Fraction) -> str:
    """In big blinds, as if the two had equal stacks."""
    action = step.action
    if action is None or not action.is_wager:
        return step.token
    if not is_raise(step):
        return "c"
    is_all_in = action.to >= step.before.effective_to
    return "a" if is_all_in else f"{action.move.value}{action.to / big_blind}"


def _scaled(question: Question, state: State) -> Iterator[str]:
    """It stops where the table's stacks leave no such action."""
    board, _, rest = question.line.partition(" ")
    yield board
    try:
        state = state.next_street()
        for step in play(heads_up(question.pot, question.behind), rest, lenient=True).steps:
            if step.action:
                action = _like(step.before, step.action, state)
                state = state.act(action)
                yield action.token
            else:
                state = deal(state, step.token, ()).after
                yield step.token
    except InputError:
        return


def _like(own: State, action: Action, state: State) -> Action:
    if not action.is_wager:
        return action
    to = state.top_bet + (action.to - own.top_bet) / own.called_pot * state.called_pot
    to = max(Fraction(rounded_text(to, 1)), state.full_raise_to)
    return state.covering(state.wager(state.all_in_to if action.all_in else to))
