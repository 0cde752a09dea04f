"""Exact all-in results for weighted ranges, by visiting every showdown that differs."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from math import comb, gcd, prod

import numpy as np
from numpy.typing import NDArray

from .matchups import WEIGHT_BITS, Ints, Matchups, compatible_weight, compiled_tally, has_numba
from .runouts import SuitMap, complete_boards, distinct_boards, renamed, suit_symmetries
from .small_counts import count_showdowns
from .tables import tables

MAX_SHOWDOWNS = 1_100_000_000
"""The most showdowns to visit, after suit symmetry. Heads-up, a combo on a board counts as one."""

Weights = Sequence[int]
Report = Callable[[float], None]
Outcomes = dict[int, int]
"""The weight of the showdowns that each set of players wins. Player p is bit p of the key."""

_BATCHES = 32
_SEARCH_STEPS = 100_000_000


def enumerate_outcomes(
    ranges: Sequence[Weights], board: Sequence[int], dead: Sequence[int], report: Report
) -> Outcomes | None:
    """Every showdown of ranges that avoid `board` and `dead`, or None if there are too many."""
    if len(ranges) == 2 and board:
        return _after_the_flop(ranges[0], ranges[1], Matchups(board, dead))
    if not has_numba():
        return count_showdowns(ranges, board, dead, report)
    if len(ranges) == 2:
        return _before_the_flop(ranges[0], ranges[1], dead, report)
    return _multiway(ranges, board, dead, report)


def _after_the_flop(hero: Weights, villain: Weights, matchups: Matchups) -> Outcomes:
    wanted = np.array(hero, dtype=np.bool_)
    wins = ties = total = 0
    for scale, part in _in_parts(villain):
        tally = matchups.showdown(part, wanted)
        wins += scale * _weigh(hero, tally.wins)
        ties += scale * _weigh(hero, tally.ties)
        total += scale * _weigh(hero, tally.total)
    return {0b01: wins, 0b11: ties, 0b10: total - wins - ties}


def _before_the_flop(
    hero: Weights, villain: Weights, dead: Sequence[int], report: Report
) -> Outcomes | None:
    symmetries = suit_symmetries([dead], [villain])
    if len(suit_symmetries([dead], [hero])) > len(symmetries):
        turned = _before_the_flop(villain, hero, dead, report)
        return turned and {0b01: turned[0b10], 0b11: turned[0b11], 0b10: turned[0b01]}
    # A range that treats suits alike cannot tell AsKd from AKo, and AKo needs far fewer boards.
    hero = [sum(images) for images in zip(*(renamed(hero, s) for s in symmetries), strict=True)]
    wanted = np.array(hero, dtype=np.bool_)
    combos = np.count_nonzero(wanted | np.array(villain, dtype=np.bool_))
    # A board blocks about a fifth of the combos.
    if comb(52 - len(dead), 5) * int(combos) * 4 // 5 > MAX_SHOWDOWNS * len(symmetries):
        return None
    parts = list(_in_parts(villain))
    wins = ties = 0
    for boards, repeats in _batches((), dead, symmetries, report):
        for scale, part in parts:
            # One board stands for its family only in the sum over a range with the same symmetry.
            won, tied = compiled_tally(boards, repeats, part, wanted)
            wins += scale * _weigh(hero, won)
            ties += scale * _weigh(hero, tied)
    deals = sum(scale * _weigh(hero, compatible_weight(part)) for scale, part in parts)
    return {0b01: wins, 0b11: ties, 0b10: deals * comb(48 - len(dead), 5) - wins - ties}


def _multiway(
    ranges: Sequence[Weights], board: Sequence[int], dead: Sequence[int], report: Report
) -> Outcomes | None:
    from .kernels import count_deals, count_multiway

    held = [[combo for combo, weight in enumerate(weights) if weight] for weights in ranges]
    # The kernel is quickest over its last player, so the widest range goes there.
    order = sorted(range(len(ranges)), key=lambda player: len(held[player]))
    combos = np.array([combo for player in order for combo in held[player]], dtype=np.int64)
    starts = np.array([0, *accumulate(len(held[player]) for player in order)], dtype=np.int64)
    weights = [ranges[player][combo] for player in order for combo in held[player]]

    runouts = comb(52 - len(board) - len(dead) - 2 * len(ranges), 5 - len(board))
    symmetries = suit_symmetries([board, dead], ranges)
    most_deals = MAX_SHOWDOWNS * len(symmetries) // runouts
    # Ranges that overlap heavily leave few deals, but many dead ends on every board.
    deals = count_deals(combos, starts, most_deals, min(4 * most_deals, _SEARCH_STEPS))
    if deals <= 0:
        return None if deals else {}

    bound = runouts * prod(map(sum, ranges))
    moduli = _moduli(bound)
    reduced = [np.array([w % m if m else w for w in weights], dtype=np.int64) for m in moduli]
    residues = np.zeros((len(moduli), 1 << len(ranges)), dtype=np.int64)
    for boards, repeats in _batches(board, dead, symmetries, report):
        for residue, modulus, small in zip(residues, moduli, reduced, strict=True):
            residue += count_multiway(tables(), boards, repeats, combos, starts, small, modulus)
            if modulus:
                residue %= modulus
    return {
        sum(1 << player for at, player in enumerate(order) if winners >> at & 1): total
        for winners, column in enumerate(residues.T.tolist())
        if (total := _from_residues(column, moduli))
    }


def _batches(
    board: Sequence[int], dead: Sequence[int], symmetries: Sequence[SuitMap], report: Report
) -> Iterator[tuple[NDArray[np.uint8], Ints]]:
    """The distinct boards, a few at a time, so that progress shows and Ctrl-C is heard."""
    boards, repeats = distinct_boards(complete_boards(board, dead), symmetries)
    size = len(boards) // _BATCHES + 1
    for start in range(0, len(boards), size):
        report(start / len(boards))
        yield boards[start : start + size], repeats[start : start + size]


def _in_parts(weights: Weights) -> Iterator[tuple[int, Ints]]:
    """Weights of any size as a sum of scale × weights that a tally can take."""
    for shift in range(0, max(weights).bit_length(), WEIGHT_BITS):
        part = [(weight >> shift) % (1 << WEIGHT_BITS) for weight in weights]
        yield 1 << shift, np.array(part, dtype=np.int64)


def _weigh(weights: Weights, counts: Ints) -> int:
    return sum(weight * count for weight, count in zip(weights, counts.tolist(), strict=True))


def _moduli(bound: int) -> list[int]:
    """Coprime moduli that together fix a sum of up to `bound`; just 0 if 63 bits hold it."""
    if bound < 1 << 63:
        return [0]
    moduli: list[int] = []
    candidate = (1 << 31) - 1
    while prod(moduli) <= bound:
        if gcd(candidate, prod(moduli)) == 1:
            moduli.append(candidate)
        candidate -= 2
    return moduli


def _from_residues(residues: Sequence[int], moduli: Sequence[int]) -> int:
    """The Chinese remainder theorem."""
    if moduli == [0]:
        return residues[0]
    whole = prod(moduli)
    pairs = zip(residues, moduli, strict=True)
    return sum(r * (whole // m) * pow(whole // m, -1, m) for r, m in pairs) % whole
