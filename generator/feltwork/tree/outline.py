"""A whole tree in little memory: each shape that a street's betting takes is built once.

Millions of nodes repeat a few thousand shapes. Sizes that are shares of the pot make a street
the same at every scale, and the same over a whole span of stack depths, until some size becomes
all-in. So the builder is asked once for each span, and later streets are found by arithmetic.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import NamedTuple

from ..formats.errors import InputError
from ..table.sizes import Size, Unit
from ..table.state import ZERO, Action, Street
from .builder import Node
from .estimate import HOPELESS, VAST, rough_text, sampled_size
from .postflop import StreetSizes
from .sizing import turning_depths
from .spec import street_start
from .story import Story

MAX_LINE = 150
MAX_EFFORT = 250_000
_BRIEF_EFFORT = 5_000
_ENDS_PER_DECISION = 20  # to add up so many ends of a street costs as much as one decision
_SAMPLE_MARGIN = 4
_TRIM = "use fewer sizes, a lower raise cap, fewer limpers, or a cap on the players who enter"
_ONE, _NONE = Fraction(1), Fraction(-1)


class _OutOfEffortError(Exception):
    def __init__(self) -> None:
        self.at_least = Count(0, 0)  # the part of the tree that was finished


@dataclass(frozen=True, eq=False)
class End:
    """A way for a street to finish with two or more players who have chips left."""

    seats: tuple[int, ...]  # those players, in acting order; preflop, the first with such a stack
    invested: Fraction  # by each of them on this street
    pot: Fraction
    initiative: int | None  # a place in `seats`
    three_bet_pot: bool  # made so by this street; both types of pot may share a later shape
    edited: Node | None  # the deal itself, if overrides lie beyond it


@dataclass(frozen=True, eq=False)
class Shape:
    """The betting from a node to the end of its street."""

    branches: tuple[tuple[int, Shape], ...] = ()  # each with its action's label
    end: End | None = None
    nodes: int = 1
    decisions: int = 0


class Start(NamedTuple):
    """The start of a street. Where scale does not matter, the pot is 1 and the big blind 0."""

    street: Street
    pot: Fraction
    stacks: tuple[Fraction, ...]
    big_blind: Fraction
    initiative: int | None = None
    three_bet_pot: bool = False
    edited: Node | None = None


class Count(NamedTuple):
    """Decisions and ends of the hand are nodes. Deals are not: the tree holds no cards."""

    nodes: int
    decisions: int


class _Span(NamedTuple):
    """A shape, and the effective stacks strictly between which it holds, or the one at which."""

    low: float
    high: float
    shape: Shape


class Outline:
    def __init__(self, root: Node, label: Callable[[Node, Action], int] = lambda *_: 0) -> None:
        state = root.state
        self.root = Start(state.street, state.pot, state.depths, state.big_blind, edited=root)
        self.effort = 0.0  # the decisions that the builder was asked for, and like work
        self._most_effort = inf
        self._root_node, self._rules = root, root.rules
        self._label = label
        self._spans: defaultdict[Hashable, list[_Span]] = defaultdict(list)
        self._first_spans: defaultdict[Hashable, list[_Span]] = defaultdict(list)
        self._leaves: dict[Hashable, Shape] = {None: Shape()}
        self._ends: dict[Shape, Counter[End]] = {}
        self._counts: dict[Start, Count] = {}
        self._first_as_deep = [state.depths.index(depth) for depth in state.depths]
        named = root.rules.preflop.named_seats | {"SB", "BB"}
        self._roles = [
            (name if name in named else "", self._first_as_deep[seat], bool(state.bets[seat]))
            for seat, name in enumerate(state.names)
        ]
        pots = (root.rules.postflop.single_raised, root.rules.postflop.three_bet)
        streets = [pot.on(street) for pot in pots for street in tuple(Street)[1:]]
        self._sizes_alike = [streets.index(sizes) for sizes in streets]
        self._scale_free_pot = _scale_free_pot(streets) if state.big_blind else None

    def count(self, start: Start) -> Count:
        """The size of the tree from the start of a street to the end of the hand."""
        if start.street is Street.RIVER:
            return self._own_count(start)
        if (known := self._counts.get(start)) is None:
            if self.effort >= self._most_effort:
                raise _OutOfEffortError
            *_, known = self._running_counts(start)
            self.effort += len(self.ends(self.shape(start))) / _ENDS_PER_DECISION
            self._counts[start] = known
        return known

    def count_so_far(self, effort: float) -> tuple[Count, bool]:
        """The whole tree's size and True, or else a lower bound and False.

        It stops once the builder has been asked for `effort` new decisions. What was learned is
        kept, so asking again goes further.
        """
        self._most_effort, count = self.effort + effort, Count(0, 0)
        try:
            for running in self._running_counts(self.root):
                count = running
        except _OutOfEffortError as stop:
            return max(count, stop.at_least), False
        finally:
            self._most_effort = inf
        return count, True

    @cached_property
    def sampled(self) -> int:
        """The tree's size, as a few random lines estimate it."""
        return sampled_size(self._root_node)

    @property
    def hopeless_size(self) -> int | None:
        """A sampled estimate, if it says that the tree is far too large to finish counting."""
        return self.sampled if self.sampled > HOPELESS else None

    def count_briefly(self) -> tuple[Count, bool]:
        """As `count_so_far`, within a few seconds. A vast tree gets less, as it will not finish."""
        count, whole = self.count_so_far(_BRIEF_EFFORT / 2)
        if whole or self.sampled > VAST:
            return count, whole
        return self.count_so_far(1.5 * _BRIEF_EFFORT)

    @property
    def is_worth_going_on(self) -> bool:
        """Whether a count that is not yet whole may still be finished."""
        return self.effort < _BRIEF_EFFORT or (self.effort < MAX_EFFORT and not self.hopeless_size)

    def count_within(self, limit: int, purpose: str) -> Count:
        """The whole tree's size, refused past a limit with what to trim."""
        count, whole = self.count_so_far(_BRIEF_EFFORT)
        is_far_past = not whole and self.sampled > min(_SAMPLE_MARGIN * limit, HOPELESS)
        while not (whole or is_far_past) and count.nodes <= limit and self.is_worth_going_on:
            count, whole = self.count_so_far(_BRIEF_EFFORT)
        size = f"{'' if whole else 'at least '}{count.nodes:,} nodes"
        if is_far_past:
            size += f" ({rough_text(self.sampled)}, by sampling)"
        if is_far_past or count.nodes > limit:
            raise InputError(f"the tree has {size}, and {purpose} holds {limit:,}; {_TRIM}")
        if not whole:
            raise InputError(
                f"the tree has {size}, of more than the {MAX_EFFORT:,} different decisions that "
                f"{purpose} works out; use equal stacks, or {_TRIM}"
            )
        return count

    def _own_count(self, start: Start) -> Count:
        shape = self.shape(start)
        return Count(shape.nodes, shape.decisions)

    def _running_counts(self, start: Start) -> Iterator[Count]:
        nodes, decisions = self._own_count(start)
        yield Count(nodes, decisions)
        if start.street is not Street.RIVER:
            for end, times in self.ends(self.shape(start)).items():
                later = self.count(self.after(start, end))
                nodes += times * (later.nodes - 1)
                decisions += times * later.decisions
                yield Count(nodes, decisions)

    def ends(self, shape: Shape) -> Counter[End]:
        """The ways in which a shape leads to another street, each with how many lines do."""
        if shape not in self._ends:
            self._ends[shape] = found = Counter([shape.end] if shape.end else [])
            for _, child in shape.branches:
                found.update(self.ends(child))
        return self._ends[shape]

    def after(self, start: Start, end: End) -> Start:
        """The next street's start."""
        street = Street(start.street + 1)
        rest = end.initiative, start.three_bet_pot or end.three_bet_pot
        if end.edited:
            node = end.edited.next_street()
            return Start(street, end.pot, node.state.stacks, start.big_blind, *rest, node)
        if not start.big_blind:
            depth = (start.stacks[0] - end.invested) / end.pot
            return Start(street, _ONE, (depth,) * len(end.seats), ZERO, *rest)
        # Chips that nobody can match change nothing.
        depth = sorted(start.stacks[seat] for seat in end.seats)[-2]
        stacks = tuple(min(start.stacks[seat], depth) - end.invested for seat in end.seats)
        least = self._scale_free_pot
        if least is not None and end.pot >= least * start.big_blind and min(stacks) == max(stacks):
            return Start(street, _ONE, (stacks[0] / end.pot,) * len(stacks), ZERO, *rest)
        return Start(street, end.pot, stacks, start.big_blind, *rest)

    def shape(self, start: Start) -> Shape:
        """The betting of the street that a start begins."""
        if start.big_blind:
            return self._span(start.edited or self._node(start)).shape
        sizes = self._sizes_id(start.street, start.three_bet_pot)
        spans = self._first_spans[sizes, len(start.stacks), start.initiative]
        if not (span := _holding(spans, _near(start.stacks[0]))):
            spans.append(span := self._span(self._node(start)))
        return span.shape

    def _node(self, start: Start) -> Node:
        state = street_start(start.street, start.pot, start.stacks, start.big_blind)
        story = Story(initiative=start.initiative, three_bet_pot=start.three_bet_pot)
        return Node(self._rules, state, story)

    def _sizes_id(self, street: Street, three_bet_pot: bool) -> int:
        return self._sizes_alike[3 * three_bet_pot + street - Street.FLOP]

    def _span(self, node: Node) -> _Span:
        if node.state.actor is None:
            return _Span(-inf, inf, self._leaf(node))
        depths = {seat: _near(node.state.depths[seat]) for seat in node.state.live}
        depth = sorted(depths.values())[-2]
        deep = {seat for seat in depths if depths[seat] >= depth}
        spans = self._spans[node if node.edit else self._key(node, deep, depth)]
        if not (span := _holding(spans, depth)):
            spans.append(span := self._built(node, deep, depth))
        return span

    def _built(self, node: Node, deep: set[int], depth: float) -> _Span:
        if self.effort >= self._most_effort:
            raise _OutOfEffortError
        if len(node.path) > MAX_LINE:
            cause = f"a line runs past {MAX_LINE} actions; use larger raises, or a raise cap"
            raise InputError(cause)
        state = node.state
        seat = state.actor or 0
        bounds = [-inf, inf]
        branches: list[tuple[int, Shape]] = []
        # A tree has one preflop, so its stacks never vary.
        if state.street is not Street.PREFLOP and state.min_raise_to is not None:
            wanted = self._rules.wanted(state, node.story, seat)
            bounds += map(_near, turning_depths(wanted, state, self._rules.limits(state)))
        for action in node.actions:
            child = node.child(action)
            try:
                span = self._span(child)
            except _OutOfEffortError as stop:
                done = [(shape.nodes, shape.decisions) for _, shape in branches]
                stop.at_least = Count(*map(sum, zip(stop.at_least, (1, 1), *done, strict=True)))
                raise
            branches.append((self._label(node, action), span.shape))
            # A fold can leave a shorter stack as the effective one, and the key holds that.
            if len(deep.intersection(child.state.live)) > 1:
                bounds += span.low, span.high
        self.effort += 1
        shape = Shape(
            tuple(branches),
            nodes=1 + sum(shape.nodes for _, shape in branches),
            decisions=1 + sum(shape.decisions for _, shape in branches),
        )
        if _near(state.top_bet) >= depth:
            return _Span(-inf, inf, shape)
        return _Span(
            max(b for b in bounds if b <= depth), min(b for b in bounds if b >= depth), shape
        )

    def _key(self, node: Node, deep: set[int], depth: float) -> Hashable:
        """All that a shape depends on, but for the effective stack."""
        state, story = node.state, node.story
        if _near(state.top_bet) >= depth and story.raiser is not None:
            # Nobody can raise, so each player left folds or calls, if he may still enter.
            turn = sorted(
                state.with_chips, key=lambda s: (s - (state.actor or 0)) % len(state.names)
            )
            waiting = [seat for seat in turn if state.bets[seat] < state.top_bet]
            if state.street is Street.PREFLOP and self._rules.preflop.max_entering:
                return len(story.entered), *(seat in story.entered for seat in waiting)
            return len(waiting)
        chips = [state.pot, state.big_blind, state.top_bet, state.full_raise]
        for seat in state.live:
            answered = state.answered[seat]
            chips += state.bets[seat], _NONE if seat in deep else state.depths[seat]
            chips.append(_NONE if answered is None else answered)
        amounts = tuple(map(Fraction.as_integer_ratio, chips))  # which hash much faster
        if state.street is Street.PREFLOP:
            return amounts, self._preflop_roles(node)
        sizes = self._sizes_id(state.street, story.three_bet_pot)
        leader = story.raiser if state.top_bet else story.initiative
        street = state.street if state.big_blind else None
        return amounts, state.live, state.actor, state.order, sizes, street, story.level, leader

    def _preflop_roles(self, node: Node) -> Hashable:
        """The players left, as far as the rules can tell them apart. Most seats they cannot."""
        state, story = node.state, node.story
        last_caller = story.callers[-1] if story.callers else None
        roles = tuple(
            (
                self._roles[seat],
                seat == state.actor,
                seat == story.raiser,
                seat == last_caller,
                seat in story.entered,
            )
            for seat in state.live
        )
        entered = len(story.entered) if self._rules.preflop.max_entering else None
        return roles, story.level, len(story.callers), story.cold_raise, story.cold_calls, entered

    def _leaf(self, node: Node) -> Shape:
        state, story = node.state, node.story
        if len(state.with_chips) < 2:
            return self._leaves[None]
        seats = tuple(seat for seat in state.order if seat in state.with_chips)
        initiative = seats.index(story.raiser) if story.raiser in seats[1:] else None
        if state.street is Street.PREFLOP:
            seats = tuple(self._first_as_deep[seat] for seat in seats)
        edited = node if node.edit and node.edit.below else None
        three_bet_pot = story.three_bet_pot and state.street is Street.PREFLOP
        end = seats, state.top_bet, state.pot, initiative, three_bet_pot, edited
        if end not in self._leaves:
            self._leaves[end] = Shape(end=End(*end))
        return self._leaves[end]


def _near(amount: Fraction) -> float:
    """For quick comparisons. The rounding is correct, so equal amounts stay equal."""
    return amount.numerator / amount.denominator


def _holding(spans: list[_Span], depth: float) -> _Span | None:
    for span in spans:
        if span.low < depth < span.high or span.low == depth == span.high:
            return span
    return None


def _scale_free_pot(streets: list[StreetSizes]) -> Fraction | None:
    """The pot, in big blinds, from which no bet is lifted; None if a size is not a ratio."""
    bets: list[Size] = []
    raises: list[Size] = []
    for side in (side for street in streets for side in (street.oop, street.ip)):
        bets += *side.bet, *(side.donk or ())
        raises += side.raise_
    if any(size.unit not in (Unit.POT, Unit.MULTIPLE, Unit.ALL_IN) for size in bets + raises):
        return None
    # Less half a point, since an export may round a size down to a whole percentage.
    shares = [max(size.number - _ONE / 2, size.number / 2) for size in bets if size.number]
    return 100 / min(shares, default=Fraction(100))
