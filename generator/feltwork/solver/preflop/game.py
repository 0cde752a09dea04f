"""An outline as the kernel's arrays: who is paid what at each ending."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...formats.errors import InputError
from ...table.pots import Rake
from ...table.state import FOLD, State
from .classes import CLASSES, COMBO_COUNTS, unblocked
from .flop_model.realisation import CONTEXT, Realisation, Stance
from .flop_model.traits import hand_terms, shape_traits
from .matchups import matchups
from .outline import Ending, FlatTree
from .payoffs import Payer
from .tournament.event import Prizes

Singles = NDArray[np.float32]
Ints = NDArray[np.int32]

WIDTH = 176
"""The classes, padded to whole vector registers."""
MAX_AT_END = 5
"""Four who chose to enter, and a blind who checks or was all-in from the start."""
EQUITY, SWING, TIES, SQUARES, BUNCHING = range(5)

# What the modelled equities of four ranges add up to on the library's flops (from 1.06 to 1.11).
# Uncorrected, such a flop would pay out more than its pot. Those of three add up to 1.00.
_FOUR_WAY_TOTAL = 1.09


class Game(NamedTuple):
    """An edge is an action. An end is a flop or a showdown. A place counts an end's players."""

    actor: Ints  # [decision]
    first: Ints  # [decision]: its first edge
    pot: Singles  # [decision]
    target: Ints  # [edge]: the next decision with a choice, or ~end
    folds: Ints  # [edge]: 1 for a fold
    settled: Ints  # [edge]: a bit for each seat whose result no longer depends on anything
    result: Singles  # [edge, seat]: that result
    players: Ints  # [end, place]: seats, then -1
    curve: Ints  # [end, place]: a row of `curves` at a flop, -1 at a showdown
    payoff: Singles  # [end, seat, a bit for each rival beaten]; who folded has place 0's rivals
    tie: Singles  # [end, seat]: what a split pot between two is worth beyond a coin flip
    curves: Singles  # [curve, context, term]: `Realisation.coefficients`
    traits: Singles  # [term, class]
    measures: Ints  # [term]: the one of MEASURES that multiplies the trait
    sorts: Singles  # [class, shape]: its combos of each sort
    matrices: Singles  # [EQUITY and so on, his class, mine], times his combos left
    strong: Singles  # [class]
    combos: Singles  # [class]


def build_game(flat: FlatTree, model: Realisation, rake: Rake, prizes: Prizes | None) -> Game:
    """Payoffs are final stacks, or their `prizes`, less what they were at the start."""
    payer = Payer(flat.states[0], rake, prizes)
    edges, seats = len(flat.actions), len(flat.states[0].names)
    target, settled = np.zeros(edges, np.int32), np.zeros(edges, np.int32)
    result = np.zeros((edges, seats), np.float32)
    ends: list[tuple[State, int | None]] = []
    raisers = _raisers(flat)
    for edge in range(edges):
        last = edge
        while flat.targets[last] >= 0 and len(flat.edges(flat.targets[last])) == 1:
            last = flat.first[flat.targets[last]]
        state, target[edge] = flat.after[last], flat.targets[last]
        if target[edge] == Ending.FOLDED:
            settled[edge], result[edge] = -1, payer.uncontested(state)
            continue
        if prizes is None:
            settled[edge] = ~sum(1 << seat for seat in state.live)
            result[edge] = payer.given_up(state)
        if target[edge] < 0:
            target[edge] = ~len(ends)
            ends.append((state, raisers[last]))
    players, curve = np.full((2, len(ends), MAX_AT_END), -1, np.int32)
    payoff = np.zeros((len(ends), seats, 1 << MAX_AT_END - 1), np.float32)
    tie = np.zeros((len(ends), seats), np.float32)
    stances: dict[Stance, int] = {}
    for end, (state, raiser) in enumerate(ends):
        if len(state.live) > MAX_AT_END:
            cause = f"forced bets bring more than {MAX_AT_END} players to a showdown, the limit"
            raise InputError(cause, "stacks")
        # Whoever has folded follows the fate of place 0, so that is the shortest stack's.
        live = sorted(state.live, key=lambda seat: payer.start[seat])
        players[end, : len(live)] = live
        payoff[end, :, : 1 << len(live) - 1], tie[end] = payer.showdown(state, live)
        if len(state.with_chips) == len(live):
            curve[end, : len(live)] = [
                stances.setdefault(_stance(state, seat, raiser), len(stances)) for seat in live
            ]
            lost = payoff[end, :, :1].copy()
            payoff[end] = lost + (payoff[end] - lost) * np.float32(_paid_out(state, model, rake))
    traits, measures = zip(*hand_terms().values(), strict=True)
    curves = np.array([model.coefficients(stance) for stance in stances], np.float32)
    counts = matchups()
    matrices = np.array(
        [counts.equity, counts.swing, counts.tie_chance, counts.equity_squared, counts.bunching]
    )
    matrices *= unblocked()
    return Game(
        np.array([state.actor for state in flat.states], np.int32),
        np.array(flat.first, np.int32),
        np.array([float(state.pot) for state in flat.states], np.float32),
        target,
        np.array([action == FOLD for action in flat.actions], np.int32),
        settled,
        result,
        players,
        curve,
        payoff,
        tie,
        curves.reshape(-1, len(CONTEXT), len(traits)),
        padded(np.array(traits)),
        np.array(measures, np.int32),
        np.ascontiguousarray((shape_traits() * COMBO_COUNTS).T, np.float32),
        *map(padded, (matrices.swapaxes(1, 2), counts.strong_chance, COMBO_COUNTS)),
    )


def blank(*shape: int) -> Singles:
    """Zeros, with a last axis of WIDTH whose rows start on cache lines."""
    size = WIDTH * int(np.prod(shape))
    room = np.zeros(size + 16, np.float32)
    start = -room.ctypes.data % 64 // 4
    return room[start : start + size].reshape(*shape, WIDTH)


def padded(by_class: NDArray[Any]) -> Singles:
    wide = blank(*by_class.shape[:-1])
    wide[..., :CLASSES] = by_class
    return wide


def _paid_out(state: State, model: Realisation, rake: Rake) -> float:
    """The part of a flop's pot, after its own rake, that the players' shares divide."""
    behind = sorted(state.stacks[seat] for seat in state.live)[-2]
    raked = float(state.pot - rake.of(state.pot))
    kept = 1 - model.later_rake(state.pot, behind, rake) / (raked or 1)
    return kept / _FOUR_WAY_TOTAL if len(state.live) >= 4 else kept


def _raisers(flat: FlatTree) -> list[int | None]:
    """[edge]: the seat that has raised last, once that action is taken."""
    after: list[int | None] = []
    before: dict[int, int | None] = {}
    for decision, state in enumerate(flat.states):
        for edge in flat.edges(decision):
            after.append(state.actor if flat.actions[edge].is_wager else before.get(decision))
            before[flat.targets[edge]] = after[-1]
    return after


def _stance(state: State, seat: int, raiser: int | None) -> Stance:
    rivals = [other for other in state.live if other != seat]
    behind = min(state.stacks[seat], max(state.stacks[other] for other in rivals))
    before = sum(state.acts_after(seat, other) for other in rivals)
    initiative = 0 if raiser is None else 1 if raiser == seat else -1
    return Stance(float(behind / state.pot), 2 * before / len(rivals) - 1, initiative)
