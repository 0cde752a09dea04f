"""The job that plays one hand through the engine, and notes the figures of each decision."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from ...cards.deck import COMBO_NAMES, parse_board
from ...cards.ranges import Range
from ...engine.config import DEFAULT
from ...engine.margins import PLACES, best_of, engine_margin
from ...engine.postflop.conventions import checks_to_aggressor
from ...engine.postflop.decision import Decision
from ...engine.postflop.line import PostflopLine
from ...engine.replay import replay_spot
from ...engine.shares import mean
from ...formats.errors import InputError
from ...formats.numbers import trimmed_text
from ...formats.records import json_text, load
from ...formats.text import parse_json
from ...solver.preflop.handover import flop_spot
from ...solver.preflop.library import library_solution
from ...table.line import parse_action, play
from ...table.setup import SPOT_SEATS
from ...table.state import Action
from .decision import UnfairError
from .spots import postflop_spot

# After an action that less of a range takes, the engine's EVs are at their least sure.
RARE = 0.02
# The most that his bet may differ, as a factor, from the engine's size that stands for it.
SIZE_APART = 2
# The weight at which his cards stay in a range that lacks them, so that they still get EVs.
_TRACE = Fraction(1, 1000)


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    """Amounts are in big blinds. It holds no name, and no number of a hand."""

    table: str
    stack: int
    preflop: str  # the library's line
    library: str = ""  # the checksum of its file
    pot: Fraction
    behind: Fraction
    line: str  # from the flop's cards on
    side: int  # 0 out of position, and 1 in it
    cards: str


@dataclass(frozen=True)
class Found:
    at: int  # how many tokens of the line come before it
    spot: str
    pot: float
    played: str
    size: tuple[float, float] | None  # his bet or raise, and the engine's that stands for it
    strategy: Mapping[str, float]
    ev: Mapping[str, float]
    best: str
    margin: float


@dataclass(frozen=True)
class Findings:
    decisions: tuple[Found | str, ...]  # his first ones, each graded or with the cause why not
    cause: str  # why any later ones are not graded


def grade(inputs: str) -> bytes:
    """From a `Question` to its `Findings`, both as JSON."""
    decisions, cause = [], ""
    try:
        for found in _decisions(load(Question, parse_json(inputs))):
            decisions.append(found)
    except UnfairError as unfair:
        cause = str(unfair)
    except InputError:
        cause = "the engine cannot play the line: a bet is below the least, or a range is empty"
    return json_text(Findings(tuple(decisions), cause)).encode()


def _decisions(question: Question) -> Iterator[Found | str]:
    board, *tokens = question.line.split()
    combo, side = COMBO_NAMES.index(question.cards), question.side
    postflop = _start(question, parse_board(board), combo)
    is_raiser = postflop.situation.initiative == side
    last = _last_turn(postflop, tokens, side)
    for at, token in enumerate(tokens[: last + 1]):
        state = postflop.situation.state
        if state.actor is None:
            postflop = _holding(postflop, side, combo).then(token)
            continue
        action = parse_action(token, state)
        if state.actor == side and postflop.decision:
            try:
                spot = postflop_spot(state, is_raiser)
                yield _found(postflop.decision, combo, action, at + 1, spot)
            except UnfairError as unfair:
                yield str(unfair)
        if at < last:
            postflop = _followed(postflop, action)


def _start(question: Question, board: tuple[int, ...], combo: int) -> PostflopLine:
    point = library_solution(question.table, question.stack).at(question.preflop)
    spot, side = flop_spot(point, board), SPOT_SEATS[question.side]
    weights = list(getattr(spot.ranges, side).weights)
    weights[combo] = max(weights[combo], _TRACE)
    ranges = replace(spot.ranges, **{side: Range(tuple(weights))})
    spot = replace(spot, pot=question.pot, stack=question.behind, ranges=ranges)
    oop, ip = (point.state.names[seat] for seat in point.state.order if seat in point.state.live)
    return replay_spot(spot, "", (), DEFAULT, seats=(oop, ip))


def _last_turn(start: PostflopLine, tokens: list[str], side: int) -> int:
    """The place of his last action, after which nothing need be solved."""
    steps = play(start.situation.state, " ".join(tokens), lenient=True).steps
    return max(at for at, step in enumerate(steps) if step.before.actor == side)


def _holding(postflop: PostflopLine, side: int, combo: int) -> PostflopLine:
    """With his cards back in his range, if the engine would not have played them so."""
    oop, ip = ranges = [weights.copy() for weights in postflop.situation.ranges]
    ranges[side][combo] = max(ranges[side][combo], float(_TRACE) * ranges[side].max())
    return replace(postflop, situation=replace(postflop.situation, ranges=(oop, ip)))


def _followed(postflop: PostflopLine, action: Action) -> PostflopLine:
    after = postflop.after(action)
    narrowing = after.narrowings[-1]
    is_read = narrowing.expected or action.is_wager
    if not is_read or mean(narrowing.kept, narrowing.before.hero_deals) < RARE:
        raise UnfairError("an earlier action is one that the engine all but never takes")
    return after


def _found(decision: Decision, combo: int, action: Action, at: int, spot: str) -> Found:
    situation = decision.situation
    pot, stand_in = float(situation.state.pot), _offered(decision, action, combo)
    ev = {_short(a): round(float(evs[combo]), PLACES) + 0.0 for a, evs in decision.ev.items()}
    best = best_of(ev, map(_short, decision.played))
    shares = {_short(a): round(float(of[combo]), PLACES) for a, of in decision.strategy.items()}
    strategy = {token: share for token, share in shares.items() if share}
    if not situation.ranges[situation.hero][combo]:
        strategy = {best: 1.0}  # the engine has no play for cards that it never brings here
    size = None
    if action.is_wager and not action.all_in:
        size = round(float(action.to), 2), round(float(stand_in.to), 2)
    return Found(at, spot, pot, _short(stand_in), size, strategy, ev, best, engine_margin(pot))


def _offered(decision: Decision, action: Action, combo: int) -> Action:
    """The engine's action for his. An all-in stays an all-in.

    The engine bets one size with its whole range, and knows less of the others. So a bet is charged
    only what it loses both at the nearest size and at that one.
    """
    if action.is_wager and checks_to_aggressor(decision.situation):
        raise UnfairError("you lead into the last aggressor, which the engine never does")
    if not action.is_wager or (action.all_in and action in decision.ev):
        return action
    if action.all_in:
        raise UnfairError("the engine has no all-in that large")
    apart = {a: max(a.to / action.to, action.to / a.to) for a in decision.ev if a.is_wager}
    if not apart or min(apart.values()) > SIZE_APART:
        raise UnfairError("a bet is of a size too far from the engine’s")
    own = (each for each in decision.played if each.is_wager and not each.all_in)
    return max([min(apart, key=apart.__getitem__), *own], key=lambda a: decision.ev[a][combo])


def _short(action: Action) -> str:
    """Its token, to a hundredth of a big blind."""
    is_sized = action.is_wager and not action.all_in
    return action.move.value + trimmed_text(action.to) if is_sized else action.token
