"""One seat's walk through the preflop tree, over the 169 classes.

Values are conditional on the line and on the seat's own class, so they are in the units of the
payoffs however rare the line is. The kernels allocate nothing.
"""

import numpy as np

from ..classes import CLASSES
from ..compiling import part
from ..fields import EXPLOIT, LEARN, LEARNING, MEASURE, Pace, Path, Play
from ..flop_model.traits import COVER, LEAD_SCALE, SHAPE_FLOOR, SHAPES, SPREAD
from ..game import BUNCHING, EQUITY, SQUARES, SWING, TIES, WIDTH, Game, Ints, Singles
from ..matchups import HEIGHTS

_TREMBLE = np.float32(-9)  # the least logit of the hand that is nearest to an action
_FORGETTING = np.float32(0.05)  # a walk's weight in the unrest
_CAUTION = np.float32(22)  # at a third of this, or at five times, play no longer settles
_SPRING = np.float32(0.3)  # the part of its depth below the floor that a logit regains in a walk
_BITS_OF_ONE, _LOG_OF_A_BIT = np.int32(127 << 23), np.float32(0.693 / 2**23)
_LEAST_POWER, _HUGE = np.float32(-20), np.float32(1e30)
_ZERO, _HALF, _ONE = np.float32(0), np.float32(0.5), np.float32(1)
_FAINT = np.float32(1e-5)
_NEGLIGIBLE = np.float32(1e-9)  # of a range
_TINY = np.float32(1e-12)
_LEAD, _FLOOR, _SORTS = np.float32(LEAD_SCALE), np.float32(SHAPE_FLOOR), len(SHAPES)
_COVER, _SPREAD = tuple(map(np.float32, COVER)), tuple(map(np.float32, SPREAD))
# In the grid's order, and scaled so that a product with it is the slope of a line along HEIGHTS.
_HIGH = (HEIGHTS - np.mean(HEIGHTS))[::-1]
_SLOPE = (_HIGH / np.sum(_HIGH * _HIGH)).astype(np.float32)
# A row of the range grid and its column hold every combo with one rank: these many for each card.
_PER_CARD = np.array(
    [
        1.5 if row == column else 1 if row < column else 3
        for row in range(13)
        for column in range(13)
    ],
    dtype=np.float32,
)


@part
def walk(game: Game, play: Play, path: Path, seat: int, mode: int, pace: Pace) -> None:
    """Leave each class's value at the start of the hand in `path.value[0, 0]`."""
    path.played[0, :CLASSES] = _ONE
    path.reach[0, :CLASSES] = _ONE
    _settle(path, 0)
    path.holder[0, :] = 0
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
        if mode == LEARN and not play.scope[edge]:
            path.edge[row] += 1
            continue
        value = path.value[row, edge - first]
        if actor == seat and game.folds[edge] and pace.recalls:
            for hand in range(WIDTH):
                value[hand] = play.value[edge, hand]
            _advance(game, path, row, seat)
            continue
        settled = game.settled[edge] >> seat & 1
        if actor != seat or not settled:
            _narrow(play, path, row, actor, seat, edge)
            if actor != seat and mode == EXPLOIT and not play.taken[edge]:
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
def _narrow(play: Play, path: Path, row: int, actor: int, seat: int, edge: int) -> None:
    """Put the actor's range after an action into `row`."""
    before, shares = path.played[path.holder[row - 1, actor]], play.shares[edge]
    played, spared, reach = path.played[row], path.spared[row], path.reach[row]
    anyone = False
    for hand in range(WIDTH):
        product = before[hand] * shares[hand]
        # Much less would soon make subnormal numbers, and those are slow.
        played[hand] = product if product > _TINY * _TINY else _ZERO
        anyone |= played[hand] > _ZERO
    if not anyone:
        # The actor's range here has changed wholly since he last chose which hands tremble.
        for hand in range(WIDTH):
            played[hand] = before[hand] * _FAINT
    for hand in range(WIDTH):
        reach[hand] = played[hand] * spared[hand]
    _settle(path, row)
    if not play.taken[edge]:
        path.odds[row, :] = _ZERO
    for other in range(path.holder.shape[1]):
        path.holder[row, other] = row if other == actor else path.holder[row - 1, other]


@part
def _settle(path: Path, row: int) -> None:
    """Scale a row's range to one combo, and remove my cards from it."""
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
    scale, path.lean[row] = _ONE / size, _ZERO
    for rank in range(13):
        path.lean[row] -= _SLOPE[rank] * cards[rank] * scale
    for hand in range(WIDTH):
        odds[hand] += reach[hand]
        left[hand] = odds[hand] * scale if odds[hand] else _ONE  # the padding has no odds
        reach[hand] *= scale
    path.known[row, :] = False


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
    if mode == LEARN and play.scope[first] == LEARNING:
        _learn(game, play, path, row, seat, pace)
        for hand in range(WIDTH):
            play.value[first, hand] = values[0, hand]
    reach = path.reach[path.holder[row - 1, seat]]
    for action in range(actions):
        for hand in range(WIDTH):
            if mode == MEASURE:
                play.value[first + action, hand] = values[action, hand]
            # A hand that never comes here would play on as well as it could.
            if mode == EXPLOIT or not reach[hand]:
                out[hand] = max(out[hand], values[action, hand])


@part
def _learn(game: Game, play: Play, path: Path, row: int, seat: int, pace: Pace) -> None:
    """Move each action's logit by its lead over the hand's mean, and play by their softmax.

    A logit moves slowly while its lead is restless, which keeps bluffs and calls from chasing each
    other in circles. It cannot sink far below the floor, so a hand soon notices a change.
    """
    decision, mixed, weight = path.decision[row], path.mixed[row], path.weight[row]
    first, last = game.first[decision], game.first[decision + 1]
    best, total, rarity = path.spare[0], path.spare[1], path.spare[2]
    best[:] = -_HUGE
    per_pot, haste, leak = _ONE / game.pot[decision], _ONE / pace.rate, _ONE / pace.sharpness
    for edge in range(first, last):
        logit, before, unrest = play.logit[edge], play.lead[edge], play.unrest[edge]
        value = path.value[row, edge - first]
        for hand in range(WIDTH):
            lead = (value[hand] - mixed[hand] / weight[hand]) * per_pot
            change, before[hand] = lead - before[hand], lead
            unrest[hand] += _FORGETTING * (change * change + _TINY - unrest[hand])
            drag = haste + _CAUTION * np.sqrt(unrest[hand])
            moved = logit[hand] + (lead - leak * logit[hand]) / drag
            logit[hand] = moved + _SPRING * max(pace.floor - moved, _ZERO)
            best[hand] = max(best[hand], logit[hand])
    reach = path.reach[path.holder[row - 1, seat]]
    fullest = _largest(reach)
    for hand in range(WIDTH):
        total[hand] = reach[hand] / fullest
    # A float's bits rise nearly as its logarithm does, and are the same everywhere.
    bits = total.view(np.int32)
    for hand in range(WIDTH):
        rarity[hand] = np.float32(_BITS_OF_ONE - bits[hand]) * _LOG_OF_A_BIT
    total[:] = _ZERO
    for edge in range(first, last):
        logit, shares = play.logit[edge], play.shares[edge]
        for hand in range(WIDTH):
            shares[hand] = logit[hand] - best[hand]
        _odds(shares, rarity, path.spare[3])
        for hand in range(WIDTH):
            total[hand] += shares[hand]
    for edge in range(first, last):
        shares = play.shares[edge]
        for hand in range(WIDTH):
            shares[hand] /= total[hand]


@part
def _odds(logits: Singles, rarity: Singles, spare: Singles) -> None:
    """Turn an action's logits, none above 0, into each hand's odds of taking it.

    An action that the whole range shuns is lifted until the hands nearest to it take it now and
    then, so that every line has a sane range.
    """
    for hand in range(WIDTH):
        spare[hand] = logits[hand] - rarity[hand]
    lift = max(_TREMBLE - _largest(spare), _ZERO)
    for hand in range(WIDTH):
        logits[hand] = _exp(min(logits[hand] + lift, _ZERO))


@part
def _exp(power: np.float32) -> np.float32:
    """Near enough, for a power up to 0, by arithmetic that has the same bits everywhere."""
    value = _ONE + max(power, _LEAST_POWER) / np.float32(64)
    for _ in range(6):
        value *= value
    return value


@part
def _largest(values: Singles) -> np.float32:
    # Four at a time, as in `_dot`. The last class is left over.
    a = b = c = d = values[CLASSES - 1]
    for hand in range(0, CLASSES - 1, 4):
        a, b = max(a, values[hand]), max(b, values[hand + 1])
        c, d = max(c, values[hand + 2]), max(d, values[hand + 3])
    return np.float32(max(max(a, b), max(c, d)))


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
        count += reach[his] > _NEGLIGIBLE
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
    _bunch(game, path, row, players[:count], rivals)
    own = path.holder[row, players[place]]
    if game.curve[end, 0] >= 0 or players[place] != seat:
        reach, left = path.reach[own], path.left[rivals[0]]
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
                _realise(game, play, path, end, place, own, rivals, weights, chance)
            for hand in range(WIDTH):
                out[hand] += gain * chance[hand]
    if tie:
        ties = path.product[rivals[0], TIES]
        for hand in range(WIDTH):
            out[hand] += tie * ties[hand]
    if players[place] != seat:
        out[:] = _dot(out, weights)


@part
def _bunch(game: Game, path: Path, row: int, players: Ints, rivals: Ints) -> None:
    """Fill in `path.facing`. The low cards that were folded cannot come on the board.

    A game without flops does without, so that the verifier can recompute it from plain equities.
    """
    lean = _ZERO
    for seat in range(path.holder.shape[1] if len(game.curves) else 0):
        has_folded = path.holder[row, seat] > 0
        for player in players:
            has_folded &= player != seat
        lean += path.lean[path.holder[row, seat]] if has_folded else _ZERO
    for at in range(len(rivals)):
        facing, equity = path.facing[at], path.product[rivals[at], EQUITY]
        for hand in range(WIDTH):
            facing[hand] = equity[hand]
        if lean:
            _multiply(game, path, rivals[at], BUNCHING)
            change = path.product[rivals[at], BUNCHING]
            for hand in range(WIDTH):
                facing[hand] += lean * change[hand]


@part
def _beat(game: Game, path: Path, rivals: Ints, beaten: int, out: Singles) -> None:
    """The chance of beating just the rivals whose bits are set, as `Matchups.equity_against`."""
    if len(rivals) == 1:
        equity = path.facing[0]
        for hand in range(WIDTH):
            out[hand] = equity[hand]
        return
    if_weak, strong = path.spare[1], game.strong
    for hand in range(WIDTH):
        out[hand], if_weak[hand] = strong[hand], _ONE - strong[hand]
    for at in range(len(rivals)):
        equity, swing = path.facing[at], path.product[rivals[at], SWING]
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
    own: int,
    rivals: Ints,
    weights: Singles,
    share: Singles,
) -> None:
    """Turn each class's equity into its share of a flop's pot, as `Realisation.shares`.

    Multiway, a hand realises the same part of its equity as against its average rival. All shares
    are then scaled so that together the ranges win one pot.
    """
    single, gain, context, scales = path.spare[3], path.spare[1], path.context, path.scales
    variance, left = path.spare[4], path.left[own]
    single[:] = _ZERO
    variance[:] = _ZERO
    context[:] = _ZERO
    each = _ONE / np.float32(len(rivals))
    _shape(game, path, own)
    for at in range(len(rivals)):
        rival, facing = rivals[at], path.facing[at]
        _multiply(game, path, rival, SQUARES)
        against, squares = path.product[rival, EQUITY], path.product[rival, SQUARES]
        for hand in range(WIDTH):
            single[hand] += each * facing[hand]
            variance[hand] += each * (squares[hand] - against[hand] * against[hand])
        _shape(game, path, rival)
        for sort in range(_SORTS):
            context[3 + _SORTS + sort] += each * path.shapes[rival, sort]
    edge = _LEAD * (_dot(single, weights) - _HALF)
    context[0], context[1], context[2] = _ONE, edge, edge * edge
    for sort in range(_SORTS):
        context[3 + sort] = path.shapes[own, sort]
    curve, sums = game.curves[game.curve[end, place]], path.by_measure
    scales[:] = _ZERO
    for at in range(len(context)):
        factor, coefficients = context[at], curve[at]
        for term in range(len(scales)):
            scales[term] += factor * coefficients[term]
    for measure in range(len(sums)):
        sums[measure, :] = _ZERO
    for term in range(len(scales)):
        scale, trait, total = scales[term], game.traits[term], sums[game.measures[term]]
        for hand in range(WIDTH):
            total[hand] += scale * trait[hand]
    for hand in range(WIDTH):
        lead = _LEAD * (single[hand] - _HALF)
        higher = sums[1, hand] + lead * (sums[2, hand] + lead * sums[3, hand])
        cover = _COVER[1] * np.sqrt(_ONE - left[hand] + _COVER[0]) - _COVER[2]
        spread = _SPREAD[0] * variance[hand] - _SPREAD[1]
        won = single[hand] + sums[0, hand] + lead * higher + cover * sums[4, hand]
        won += spread * (sums[5, hand] + lead * sums[6, hand])
        gain[hand] = share[hand] * (max(won, _ZERO) / (single[hand] + _TINY) - _ONE)
    play.excess[end, place] = _dot(gain, weights)
    paid = _ONE
    for at in range(len(rivals) + 1):
        paid += play.excess[end, at]
    scale = _ONE / paid
    for hand in range(WIDTH):
        share[hand] = (share[hand] + gain[hand]) * scale


@part
def _shape(game: Game, path: Path, row: int) -> None:
    """Fill in `path.shapes[row]`, as `traits.shape`."""
    if path.known[row, -1]:
        return
    path.known[row, -1] = True
    out, reach = path.shapes[row], path.reach[row]
    out[:] = _FLOOR
    for hand in range(CLASSES):
        weight, sorts = reach[hand], game.sorts[hand]
        if weight > _NEGLIGIBLE:
            for sort in range(_SORTS):
                out[sort] += weight * sorts[sort]
    for sort in range(_SORTS):
        out[sort] = np.sqrt(out[sort])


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
