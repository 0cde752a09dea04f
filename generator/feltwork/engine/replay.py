"""Playing a line: of a whole hand, through the preflop library and on; or of a postflop spot."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from ..cards.deck import cards_text
from ..cards.evaluator import live_combos
from ..formats.errors import InputError, located, quoted
from ..solver.preflop.classes import CLASS_OF_COMBO
from ..solver.preflop.handover import flop_spot
from ..solver.preflop.library import library_solution
from ..solver.preflop.outline import Ending
from ..solver.preflop.solution import Point, Solution
from ..solver.preflop.tables import TableFormat
from ..table.line import Played
from ..table.setup import SPOT_SEATS
from ..tree.spot import Spot
from .config import Config
from .edits import NO_EDIT, Edit
from .hand import Hand
from .postflop.editing import Tokens, follow_edited, line_key, with_amounts
from .postflop.line import PostflopLine
from .postflop.situation import first_situation
from .preflop.charts import ChartEdit, chart_edits
from .preflop.decision import PreflopDecision, PreflopSituation, decide_preflop, situation_at
from .preflop.players import Players, TreePath, painted_classes
from .preflop.translation import point_at, translate
from .profiles import parse_profiles
from .shares import Floats


@dataclass(frozen=True, eq=False)
class Replay:
    """A hand at the end of its line. Seats index the whole table."""

    played: Played  # at the tree's sizes, and only as far as the engine can follow
    preflop: PreflopSituation  # the last before the flop
    notes: tuple[str, ...]  # on where the hand departs from what was asked
    table: TableFormat | None  # None under a solution that is not the library's
    postflop: PostflopLine | None = None  # from the flop on
    is_stopped: bool = False  # with betting still to come that the engine cannot play
    is_translated: bool = False  # F5: with a raise that is played at another size

    @cached_property
    def preflop_decision(self) -> PreflopDecision | None:
        """The decision, while it is one before the flop."""
        point = self.preflop.point
        return None if point.ending else decide_preflop(self.preflop.players, point.path)

    @property
    def seats(self) -> tuple[int, ...]:
        """Those who are left after the preflop betting, as they act on the flop."""
        return _in_order(self.preflop.point)

    @property
    def spot(self) -> Spot | None:
        """The flop's."""
        return self.postflop.start.conditions.spot if self.postflop else None

    @property
    def actor(self) -> int | None:
        return None if self.is_stopped else self.played.state.actor

    @property
    def vs(self) -> tuple[int, ...]:
        """A3: the opponents that the decision has adapted to."""
        if self.preflop_decision:
            return self.preflop_decision.vs
        rivals = () if self.actor is None else (s for s in self.seats if s != self.actor)
        return tuple(seat for seat in rivals if self.preflop.players.profiles[seat].traits)

    def weights(self, seat: int) -> Floats:
        """A live seat's range, by combo."""
        if self.postflop:
            return self.postflop.situation.ranges[self.seats.index(seat)]
        weights: Floats = self.preflop.reach[seat, CLASS_OF_COMBO] * live_combos(self.played.board)
        return weights


def replay_hand(hand: Hand, solution: Solution | None = None) -> Replay:
    """Play a hand's line, by the library or else by a `solution` for the same seats."""
    table = None if solution else hand.game
    notes = [table.stack_note(hand.stack)] if table else []
    solution = solution or library_solution(hand.game, hand.stack)
    if solution.event and (hand.tournament or set(hand.seat_classes) != {"average"}):
        cause = "cannot be changed: this solution has its own stacks and prizes"
        raise InputError(cause, "tournament" if hand.tournament else "stack_classes")
    if solution.event:
        notes.append(solution.event.words(solution.summary.spec.table))
    if not hand.tournament and set(hand.seat_classes) != {"average"}:
        notes.append("Stack classes count only in a tournament.")
    with located("line"):
        found = translate(solution, hand.line, hand.config.shared.nearest_size)
    path, played = found.point.path, found.played
    notes += found.notes
    edits = _with_charts(_edits(hand, solution), hand, table, solution)
    notes += [
        edit.note for line, edit in edits.items() if line == path and isinstance(edit, ChartEdit)
    ]
    before_the_flop = [(line, edits[line]) for line in sorted(edits) if _is_preflop(line)]
    players = Players(
        solution, hand.seat_profiles, hand.pressure, hand.config.shared, (*before_the_flop,)
    )
    situation, later = situation_at(players, path), played.steps[len(path) :]
    if situation.unreached:
        notes.append(situation.as_played.warning)
    said = tuple(filter(None, notes))
    replay = Replay(played, situation, said, table, is_translated=bool(found.notes))
    if not later or situation.point.ending is not Ending.FLOP:
        return replay

    on_the_flop = Played(played.steps[: len(path) + 1], later[0].after, later[0].cards)
    if len(replay.seats) > 2:
        cut = ("The rest of the line is not played.",) * (len(later) > 1)
        return replace(replay, played=on_the_flop, notes=replay.notes + cut, is_stopped=True)
    if not (start := _flop(situation.players, path, later[0].cards, hand.config)):
        flop = cards_text(later[0].cards)
        empty = f"{flop} leaves no deal in which both hold a hand of their ranges, so it stops."
        return replace(replay, played=on_the_flop, notes=(*replay.notes, empty), is_stopped=True)
    if solution.event and solution.event.bounties:
        replay = replace(
            replay, notes=(*said, "After the flop the prizes count, but not the bounties.")
        )
    tokens, flop_line = line_key(played), line_key(on_the_flop)
    depth = len(flop_line)
    on_this_flop = {k[depth:]: edit for k, edit in edits.items() if k[:depth] == flop_line}
    return replace(replay, postflop=follow_edited(start, tokens[depth:], on_this_flop))


def replay_spot(
    spot: Spot,
    line: str,
    profiles: Sequence[str],
    config: Config,
    *,
    seats: tuple[str, str] = SPOT_SEATS,
) -> PostflopLine:
    """Play any legal line, narrowing a range at each action. `seats` are the players' names."""
    start = first_situation(spot, parse_profiles(profiles, SPOT_SEATS), config.shared, seats)
    return PostflopLine(config.policy, start, start, start).then(line)


def _is_preflop(line: Tokens) -> bool:
    return all(token[0] in "fxcra" for token in line)


def _edits(hand: Hand, solution: Solution) -> dict[Tokens, Edit]:
    """By their lines as `line_key` spells them."""
    edits: dict[Tokens, Edit] = {}
    for line, edit in hand.edits.items():
        with located(f"edits[{quoted(line)}]"):
            found = translate(solution, line, hand.config.shared.nearest_size)
            if (key := line_key(found.played)) in edits:
                raise InputError("is the decision of an earlier edit")
            edits[key] = with_amounts(edit, found.played.state)
            if _is_preflop(key):
                _check_paint(edits[key], found.point)
    return {line: edit for line, edit in edits.items() if edit}


def _with_charts(
    edits: dict[Tokens, Edit], hand: Hand, table: TableFormat | None, solution: Solution
) -> dict[Tokens, Edit]:
    """A course's chart holds until its player gets a profile, or its decision a slider."""
    charted: dict[Tokens, Edit] = {}
    for path, chart in chart_edits(table, hand.stack).items():
        own, seat = edits.get(path, NO_EDIT), point_at(solution, path).state.actor or 0
        if not (own.has_sliders or hand.seat_profiles[seat].traits):
            charted[path] = chart.under(own) if own else chart
    return edits | charted


def _check_paint(edit: Edit, point: Point) -> None:
    for token in painted_classes(edit):
        if token not in point.tokens:
            cause = f"is not in the tree; {point.seat} has {', '.join(point.tokens)}"
            raise InputError(cause, f"paint.{token}")


def _in_order(point: Point) -> tuple[int, ...]:
    return tuple(sorted(point.state.live, key=point.state.order.index))


@lru_cache(maxsize=2)
def _flop(
    players: Players, path: TreePath, board: tuple[int, ...], config: Config
) -> PostflopLine | None:
    """F3: the start of the flop, with the ranges that got there. None if those leave no deal."""
    situation = situation_at(players, path)
    point = situation.as_played
    oop, ip = _in_order(point)
    try:
        spot = flop_spot(point, board)
    except InputError:
        return None
    if pressure := players.pressure or situation.pressure:
        spot = replace(spot, tournament=pressure.tournament((oop, ip), point.state))
    sides = zip(SPOT_SEATS, (oop, ip), strict=True)
    profiles = [f"{side}={players.profiles[seat]}" for side, seat in sides]
    names = point.state.names[oop], point.state.names[ip]
    return replay_spot(spot, "", profiles, config, seats=names)
