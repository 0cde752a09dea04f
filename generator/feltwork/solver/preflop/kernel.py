"""Counterfactual regret over the 169 classes: one seat's walk through the tree. It loads numba.

Values are conditional on the line and on the seat's own class, so they are in the units of the
payoffs however rare the line is. The kernels share one file because numba's cache does not notice
a change in another, and they allocate nothing. For the same reason, delete `__pycache__` after
changing a constant that this file or `counting.py` imports.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .classes import CLASSES, Floats
from .compiling import entry, part
from .game import EQUITY, SWING, TIES, WIDTH, Game, Ints, Singles
from .realisation import MAX_EDGE

LEARN, MEASURE, EXPLOIT = range(3)
"""A walk updates the seat's strategy, or writes each action's value, or takes the best of them."""

_TREMBLE = np.float32(0.002)  # of each hand that is nearest to an action, in addition to its share
_NEAR = np.float32(0.03)  # in pots: a regret at which a hand trembles a sixteenth as often
_MEMORY = 0.9  # of a decision's usual chance, from one visit to the next
_ZERO, _HALF, _ONE = np.float32(0), np.float32(0.5), np.float32(1)
_FAINT = np.float32(1e-5)
_TINY = np.float32(1e-12)
_EDGE = np.float32(MAX_EDGE)
# A row of the range grid and its column hold every combo with one rank: these many for each card.
_PER_CARD = np.array(
    [
        1.5 if row == column else 1 if row < column else 3
        for row in range(13)
        for column in range(13)
    ],
    dtype=np.float32,
)


# numba pickles the names of these tuples. Renaming one breaks every cache of an earlier release.
class Play(NamedTuple):
    """The strategies, and what is remembered in order to improve them."""

    shares: Singles  # [edge, class]
    taken: Singles  # [edge]: 0 where no hand takes it, so that `shares` is only a belief; else 1
    regret: Singles  # [edge, class]
    total: Singles  # [edge, class]: the sum behind the average strategy
    value: Singles  # [edge, class], from a walk that measures
    usual: Floats  # [decision]: a moving mean of the chance that the other seats lead there
    excess: Singles  # [end, place]: by how much the model last paid that range beyond its equity


class Path(NamedTuple):
    """A walk's working memory. Row d belongs to the d-th action of the line; row 0 to the deal."""

    decision: Ints
    edge: Ints
    holder: Ints  # [row, seat]: the row that has the seat's range
    others: Floats  # the chance that the other seats play this line
    own: Floats  # and that the walking seat does
    played: Singles  # [row, class]: the product of the shares of the actions that a seat took
    spared: Singles  # [row, class]: how likely the third parties are to leave the actor that class
    reach: Singles  # [row, class]: his range, which is the two together, scaled to one combo in all
    left: Singles  # [row, my class]: how much of it my cards leave
    odds: Singles  # [row, my class]: `left` before the scaling
    product: Singles  # [row, matrix, my class]: the matrix's mean over the range
    known: NDArray[np.bool_]  # [row, matrix]: whether that has been computed
    value: Singles  # [row, action, class]
    mixed: Singles  # [row, class]: the opponent's actions so far, weighted by their odds
    weight: Singles  # [row, class]: the sum of those odds
    spare: Singles
    held: Ints  # the classes of the range being multiplied
    rivals: Ints  # the rows of the ranges that meet the seat at an end


class Pace(NamedTuple):
    keep: np.float32  # the discount of positive regrets
    weight: np.float32  # of this iteration in the average
    least: float  # an opponent's action that is rarer than this is skipped


@entry
def walk(game: Game, play: Play, path: Path, seat: int, mode: int, pace: Pace) -> None:
    """Leave each class's value at the start of the hand in `path.value[0, 0]`."""
    path.played[0, :CLASSES] = _ONE
    path.reach[0, :CLASSES] = _ONE
    _settle(path, 0)
    path.holder[0, :] = 0
    path.others[0], path.own[0] = 1.0, 1.0
    row = 1
    _enter(game, path, row, 0, seat)
    while True:
        decision, edge = path.decision[row], path.edge[row]
        actor, first = game.actor[decision], game.first[decision]
        if edge == game.first[decision + 1]:
            row -= 1
            action = path.edge[row] - game.first[path.decision[row]] if row else 0
            _leave(game, play, path, row + 1, seat, mode, pace, path.value[row, action])
            if row:
                _advance(game, path, row, seat)
                continue
            return
        value = path.value[row, edge - first]
        settled = game.settled[edge] >> seat & 1
        if actor != seat or not settled:
            share = _narrow(play, path, row, actor, seat, edge)
            if actor != seat and (share < pace.least or not (play.taken[edge] or mode == MEASURE)):
                path.edge[row] += 1
                continue
        if settled:
            value[:] = game.result[edge, seat]
        elif game.target[edge] < 0:
            _pay(game, play, path, row, ~game.target[edge], seat, value)
        else:
            row += 1
            _enter(game, path, row, game.target[edge], seat)
            continue
        _advance(game, path, row, seat)


@part
def _enter(game: Game, path: Path, row: int, decision: int, seat: int) -> None:
    """Start on a decision. Players who fold hold few aces, so those behind them hold more."""
    path.decision[row], path.edge[row] = decision, game.first[decision]
    path.mixed[row, :] = _ZERO
    path.weight[row, :] = _TINY
    actor, holders, spared = game.actor[decision], path.holder[row - 1], path.spared[row]
    spared[:] = _ONE
    for third in range(len(holders)):
        if holders[third] and third != actor and third != seat and actor != seat:
            left = path.left[holders[third]]
            for hand in range(WIDTH):
                spared[hand] *= left[hand]
    played, combos = path.played[holders[actor]], path.spare[0]
    for hand in range(WIDTH):
        combos[hand] = spared[hand] * game.combos[hand]
    scale = _ONE / _dot(played, combos)
    for hand in range(WIDTH):
        spared[hand] *= scale


@part
def _narrow(play: Play, path: Path, row: int, actor: int, seat: int, edge: int) -> float:
    """Put the actor's range after an action into `row`. Returns the action's share."""
    before, shares = path.played[path.holder[row - 1, actor]], play.shares[edge]
    played, spared, reach = path.played[row], path.spared[row], path.reach[row]
    anyone = False
    for hand in range(WIDTH):
        played[hand] = before[hand] * shares[hand]
        anyone |= played[hand] > _ZERO
    if not anyone:
        # The actor's range here has changed wholly since he last chose which hands tremble.
        for hand in range(WIDTH):
            played[hand] = before[hand] * _FAINT
    for hand in range(WIDTH):
        reach[hand] = played[hand] * spared[hand]
    share = _settle(path, row)
    if not play.taken[edge]:
        path.odds[row, :] = _ZERO
    for other in range(path.holder.shape[1]):
        path.holder[row, other] = row if other == actor else path.holder[row - 1, other]
    path.others[row] = path.others[row - 1] * (1.0 if actor == seat else share)
    path.own[row] = path.own[row - 1] * (share if actor == seat else 1.0)
    return share


@part
def _settle(path: Path, row: int) -> float:
    """Scale a row's range to one combo, and remove my cards from it. Returns its size before."""
    reach, odds, left, cards = path.reach[row], path.odds[row], path.left[row], path.spare[0]
    weighted, size = path.spare[1], _ZERO
    for hand in range(CLASSES):
        weighted[hand] = reach[hand] * _PER_CARD[hand]
    for rank in range(13):
        across, down = _ZERO, _ZERO
        for other in range(13):
            across += weighted[rank * 13 + other]
            down += weighted[other * 13 + rank]
        cards[rank] = across + down
        size += cards[rank] + cards[rank]
    for rank in range(13):
        rest = size - cards[rank]
        for other in range(13):
            odds[rank * 13 + other] = rest - cards[other]
    scale = _ONE / size
    for hand in range(WIDTH):
        odds[hand] += reach[hand]
        left[hand] = odds[hand] * scale if odds[hand] else _ONE  # the padding has no odds
        reach[hand] *= scale
    path.known[row, :] = False
    return float(size)


@part
def _advance(game: Game, path: Path, row: int, seat: int) -> None:
    """Take in the value of the action just walked, and turn to the next."""
    decision = path.decision[row]
    if game.actor[decision] != seat:
        value, odds = path.value[row, path.edge[row] - game.first[decision]], path.odds[row]
        mixed, weight = path.mixed[row], path.weight[row]
        for hand in range(WIDTH):
            mixed[hand] += odds[hand] * value[hand]
            weight[hand] += odds[hand]
    path.edge[row] += 1


@part
def _leave(
    game: Game, play: Play, path: Path, row: int, seat: int, mode: int, pace: Pace, out: Singles
) -> None:
    """A decision's value, now that each of its actions has one."""
    decision, mixed, weight = path.decision[row], path.mixed[row], path.weight[row]
    first, values = game.first[decision], path.value[row]
    actions = game.first[decision + 1] - first
    if game.actor[decision] == seat:
        for action in range(actions):
            shares, value, taken = (
                play.shares[first + action],
                values[action],
                play.taken[first + action],
            )
            for hand in range(WIDTH):
                mixed[hand] += taken * shares[hand] * value[hand]
                weight[hand] += taken * shares[hand]
    for hand in range(WIDTH):
        out[hand] = mixed[hand] / weight[hand]
    if game.actor[decision] != seat:
        return
    if mode == LEARN:
        _learn(game, play, path, row, seat, pace, out)
        return
    reach = path.reach[path.holder[row - 1, seat]]
    for action in range(actions):
        for hand in range(WIDTH):
            if mode == MEASURE:
                play.value[first + action, hand] = values[action, hand]
            # A hand that never comes here would play on as well as it could.
            if mode == EXPLOIT or not reach[hand]:
                out[hand] = max(out[hand], values[action, hand])


@part
def _learn(
    game: Game, play: Play, path: Path, row: int, seat: int, pace: Pace, mean: Singles
) -> None:
    """Discounted CFR's update, with the line's chance measured against what it usually is.

    A line that was common in the first iterations and is rare now would otherwise go on answering
    those first, random ranges.
    """
    decision, chance = path.decision[row], path.others[row - 1]
    first, last = game.first[decision], game.first[decision + 1]
    play.usual[decision] = _MEMORY * play.usual[decision] + (1 - _MEMORY) * chance
    step = np.float32(chance / play.usual[decision])
    reach, positive = path.reach[path.holder[row - 1, seat]], path.spare[0]
    counted = np.float32(pace.weight * path.own[row - 1])
    positive[:] = _ZERO
    for edge in range(first, last):
        regret, total, shares = play.regret[edge], play.total[edge], play.shares[edge]
        value = path.value[row, edge - first]
        for hand in range(WIDTH):
            total[hand] += counted * reach[hand] * shares[hand]
            kept = regret[hand] * (pace.keep if regret[hand] > _ZERO else _HALF)
            fresh = kept + step * (value[hand] - mean[hand])
            # Halving would soon make a subnormal number, and those are slow.
            regret[hand] = fresh if abs(fresh) > _TINY else _ZERO
            positive[hand] += max(regret[hand], _ZERO) + _TINY
    for edge in range(first, last):
        regret, shares = play.regret[edge], play.shares[edge]
        _tremble(regret, reach, _NEAR * game.pot[decision], path.spare[1], shares)
        for hand in range(WIDTH):
            own = (max(regret[hand], _ZERO) + _TINY) / positive[hand]
            shares[hand] += own if own > _FAINT else _ZERO


@part
def _tremble(
    regret: Singles, reach: Singles, near: np.float32, spare: Singles, out: Singles
) -> None:
    """A little of the hands that lose least by an action, so that every line has a sane range."""
    for hand in range(WIDTH):
        closeness = near / (near - min(regret[hand], _ZERO))
        out[hand] = closeness * closeness * (closeness * closeness)
        spare[hand] = out[hand] * reach[hand]
    # Floats that are not negative sort as their bits do, and whole numbers compare in vectors.
    bits, reach_bits = spare.view(np.int32), reach.view(np.int32)
    nearest, fullest = np.int32(0), np.int32(0)
    for hand in range(WIDTH):
        nearest, fullest = max(nearest, bits[hand]), max(fullest, reach_bits[hand])
    bits[0], bits[1] = nearest, fullest
    scale = spare[1] / max(spare[0], _TINY * _TINY)
    for hand in range(WIDTH):
        weight = min(out[hand] * scale, _ONE)
        out[hand] = _TREMBLE * weight if weight > np.float32(0.03) else _ZERO


@part
def _multiply(game: Game, path: Path, row: int, matrix: int) -> None:
    """Fill in `path.product[row, matrix]`, skipping the classes that the range lacks."""
    out, reach, rows, held = (
        path.product[row, matrix],
        path.reach[row],
        game.matrices[matrix],
        path.held,
    )
    if path.known[row, matrix]:
        return
    path.known[row, matrix] = True
    count = 0
    for his in range(CLASSES):
        held[count] = his
        count += reach[his] > _ZERO
    out[:] = _ZERO
    for at in range(0, count - 3, 4):
        a, b, c, d = rows[held[at]], rows[held[at + 1]], rows[held[at + 2]], rows[held[at + 3]]
        p, q, r, s = reach[held[at]], reach[held[at + 1]], reach[held[at + 2]], reach[held[at + 3]]
        for hand in range(WIDTH):
            out[hand] += (p * a[hand] + q * b[hand]) + (r * c[hand] + s * d[hand])
    for at in range(count & ~3, count):
        a, p = rows[held[at]], reach[held[at]]
        for hand in range(WIDTH):
            out[hand] += p * a[hand]
    left = path.left[row]
    for hand in range(WIDTH):
        out[hand] /= left[hand]


@part
def _pay(game: Game, play: Play, path: Path, row: int, end: int, seat: int, out: Singles) -> None:
    """The seat's value at a flop or a showdown."""
    players, payoff, tie = game.players[end], game.payoff[end, seat], game.tie[end, seat]
    count, place = 0, 0
    while count < len(players) and players[count] >= 0:
        place = count if players[count] == seat else place
        count += 1
    rivals, weights, chance = path.rivals[: count - 1], path.spare[2], path.spare[0]
    for at in range(count - 1):
        rivals[at] = path.holder[row, players[at + (at >= place)]]
        for matrix, needed in ((EQUITY, True), (SWING, count > 2), (TIES, tie != 0)):
            if needed:
                _multiply(game, path, rivals[at], matrix)
    if game.curve[end, 0] >= 0 or players[place] != seat:
        reach, left = path.reach[path.holder[row, players[place]]], path.left[rivals[0]]
        for hand in range(WIDTH):
            weights[hand] = reach[hand] * game.combos[hand]
        scale = _ONE / _dot(weights, left)
        for hand in range(WIDTH):
            weights[hand] *= left[hand] * scale
    out[:] = payoff[0]
    for beaten in range(1, 1 << count - 1):
        gain = payoff[beaten] - payoff[0]
        if gain:
            _beat(game, path, rivals, beaten, chance)
            if game.curve[end, 0] >= 0:
                _realise(game, play, path, end, place, rivals, weights, chance)
            for hand in range(WIDTH):
                out[hand] += gain * chance[hand]
    if tie:
        ties = path.product[rivals[0], TIES]
        for hand in range(WIDTH):
            out[hand] += tie * ties[hand]
    if players[place] != seat:
        out[:] = _dot(out, weights)


@part
def _beat(game: Game, path: Path, rivals: Ints, beaten: int, out: Singles) -> None:
    """The chance of beating just the rivals whose bits are set, as `Matchups.equity_against`."""
    if len(rivals) == 1:
        equity = path.product[rivals[0], EQUITY]
        for hand in range(WIDTH):
            out[hand] = equity[hand]
        return
    if_weak, strong = path.spare[1], game.strong
    for hand in range(WIDTH):
        out[hand], if_weak[hand] = strong[hand], _ONE - strong[hand]
    for at in range(len(rivals)):
        equity, swing = path.product[rivals[at], EQUITY], path.product[rivals[at], SWING]
        base, sign = (_ZERO, _ONE) if beaten >> at & 1 else (_ONE, -_ONE)
        for hand in range(WIDTH):
            weak = equity[hand] - strong[hand] * swing[hand]
            if_weak[hand] *= base + sign * weak
            out[hand] *= base + sign * (weak + swing[hand])
    for hand in range(WIDTH):
        out[hand] += if_weak[hand]


@part
def _realise(
    game: Game,
    play: Play,
    path: Path,
    end: int,
    place: int,
    rivals: Ints,
    weights: Singles,
    share: Singles,
) -> None:
    """Turn each class's equity into its share of a flop's pot, as `Realisation.shares`.

    Multiway, a hand realises the same part of its equity as against its average rival. All shares
    are then scaled so that together the ranges win one pot.
    """
    single, gain = path.spare[3], path.spare[1]
    single[:] = _ZERO
    each = _ONE / np.float32(len(rivals))
    for rival in rivals:
        against = path.product[rival, EQUITY]
        for hand in range(WIDTH):
            single[hand] += each * against[hand]
    edge = min(max(_dot(single, weights) - _HALF, -_EDGE), _EDGE)
    curve = game.curves[game.curve[end, place]]
    for hand in range(WIDTH):
        lead = single[hand] - _HALF
        higher = lead * (curve[2, hand] + lead * curve[3, hand])
        linear = curve[1, hand] + edge * curve[5, hand] + higher
        won = single[hand] + curve[0, hand] + edge * curve[4, hand] + lead * linear
        gain[hand] = share[hand] * (max(won, _ZERO) / (single[hand] + _TINY) - _ONE)
    play.excess[end, place] = _dot(gain, weights)
    paid = _ONE
    for at in range(len(rivals) + 1):
        paid += play.excess[end, at]
    scale = _ONE / paid
    for hand in range(WIDTH):
        share[hand] = (share[hand] + gain[hand]) * scale


@part
def _dot(first: Singles, second: Singles) -> np.float32:
    # Four sums at a time, since each addition waits for the one before it.
    a, b, c, d = _ZERO, _ZERO, _ZERO, _ZERO
    for hand in range(0, CLASSES, 4):
        a += first[hand] * second[hand]
        b += first[hand + 1] * second[hand + 1]
        c += first[hand + 2] * second[hand + 2]
        d += first[hand + 3] * second[hand + 3]
    return (a + b) + (c + d)
