"""The equities and EVs of a snapshot's decision after the flop, as far as they can be derived."""

from fractions import Fraction
from typing import Any

from ...audit import ROUNDING, Audit
from ...poker.runouts import equity
from ...poker.showdown import Tally, range_equity, showdowns, strengths
from ...reading import number
from .lines import Replay, shares_of, times

# The record rounds to four places, and the engine's choices to six digits.
DOUBT = 0.00002
NEAR = ROUNDING + DOUBT

# For each holding and each bet, by token, the figures that a reason may quote.
Figures = dict[str, dict[str, dict[str, float]]]


def check_river(
    audit: Audit,
    key: str,
    rows: dict[str, str],
    turn: Replay,
    answers: dict[str, Any] | None,
    is_priced: bool,
) -> Figures:
    """Every combo's equity; and with the `answers` that its bets expect, its EVs."""
    ours, theirs = turn.ranges[turn.seat], turn.ranges[turn.rival]
    audit.expect(f"{key}.equity", range_equity(ours, theirs, turn.board), NEAR)
    tallies, figures = showdowns(ours, theirs, turn.board), Figures()
    for holding, row in rows.items():
        audit.expect(f"{row}.equity", float(tallies[holding].won / tallies[holding].met), NEAR)
    audit.recomputed("each combo's equity on the river, against every opposing holding")
    if is_priced and (answers is not None or turn.hand.to_call(turn.seat)):
        _check_evs(audit, rows, turn, tallies, answers or {}, figures)
        bets = "" if answers is None else ", and of a bet from the answer that it expects"
        audit.recomputed(f"each combo's EV of a showdown on the river{bets}")
    return figures


def check_early(
    audit: Audit, key: str, rows: dict[str, str], turn: Replay, asked: list[str]
) -> None:
    """With cards to come, only the hands asked about and the strongest so far are played out."""
    ours, theirs = turn.ranges[turn.seat], turn.ranges[turn.rival]
    so_far = strengths(ours, turn.board)
    asked = [*asked, max(so_far, key=so_far.__getitem__)]
    for holding in asked:
        audit.expect(f"{rows[holding]}.equity", equity(holding, theirs, turn.board), NEAR)
    by_card: dict[str, float] = {}
    for holding, weight in theirs.items():
        for part in (holding[:2], holding[2:], ""):
            by_card[part] = by_card.get(part, 0) + float(weight)
    won = met = 0.0
    for holding, row in rows.items():
        blocked = by_card.get(holding[:2], 0) + by_card.get(holding[2:], 0) - theirs.get(holding, 0)
        deals = float(ours[holding]) * (by_card[""] - blocked)
        won, met = won + deals * audit.read(f"{row}.equity"), met + deals
        audit.cross_checked(f"{row}.equity", "the other equities average to the range's")
    audit.expect(f"{key}.equity", won / met, ROUNDING + NEAR)
    audit.recomputed(
        "on a flop or a turn, over every runout, the equity of each hand asked about and of the "
        "strongest"
    )


def check_wager(
    audit: Audit, key: str, turn: Replay, made: dict[str, Any], is_priced: bool
) -> None:
    """The bet or raise that is faced, or else the one that the engine makes."""
    hand = turn.hand
    if hand.to_call(turn.seat):
        seat, other, top, to, hands = turn.rival, turn.seat, turn.faced, hand.top, turn.before
        audit.expect(f"{key}.wager.token", turn.line[-1])
        staked = turn.staked
    else:
        seat, other, top, hands = turn.seat, turn.rival, hand.top, turn.ranges[turn.seat]
        to, staked = _total(turn, made["token"]), hand.bets[seat]
    wagers, bluffs = (sum(times(hands, shares_of(made[n])).values()) for n in ("hands", "bluffs"))
    audit.expect(f"{key}.wager", {"token": made["token"], "bluffs": float(bluffs / wagers)}, NEAR)
    if is_priced:
        won, lost = turn.payoffs(seat, top)[0], turn.payoffs(seat, to)[-1]
        fold, call = turn.payoffs(other, top)[-1], turn.payoffs(other, to)
        price = (fold - call[-1]) / (call[0] - call[-1])
        defence = (won - turn.payoffs(seat, staked)[-1]) / (won - lost)
        audit.expect(f"{key}.wager", {"price": price, "minimum_defence": defence}, NEAR)
        if hand.to_call(turn.seat):
            audit.expect(f"{key}.price.needs", price, NEAR)


def _check_evs(
    audit: Audit,
    rows: dict[str, str],
    turn: Replay,
    tallies: dict[str, Tally],
    answers: dict[str, Any],
    figures: Figures,
) -> None:
    hand, seat, theirs = turn.hand, turn.seat, turn.ranges[turn.rival]
    given_up, now = turn.payoffs(seat, hand.bets[seat])[-1], turn.payoffs(seat, hand.top)
    met = {holding: float(tally.met) for holding, tally in tallies.items()}
    passive = {holding: _worth(tallies[holding], now) / met[holding] - given_up for holding in rows}
    evs = {h: {"f": 0.0, "c": ev} if hand.to_call(seat) else {"x": ev} for h, ev in passive.items()}
    largest = now[0] - given_up
    for token, answer in answers.items():
        to = _total(turn, token)
        called, reraised = (
            turn.payoffs(seat, bet) for bet in (to, number(answer["raise_to"] or to))
        )
        largest = max(largest, reraised[0] - reraised[-1])
        continuing, raising = (
            showdowns(rows, times(theirs, shares_of(answer[name])), turn.board)
            for name in ("continues", "raises")
        )
        for holding in rows:
            on, up = continuing[holding], raising[holding]
            folds = met[holding] - float(on.met)
            total = folds * now[0] + _worth(on, called) - _worth(up, called)
            total += max(_worth(up, reraised), float(up.met) * called[-1])
            evs[holding][token] = total / met[holding] - given_up
            fares = {"folds": folds / met[holding], "raises": float(up.met) / met[holding]}
            fares |= {"called": float(on.won / on.met)} if on.met else {}
            figures.setdefault(holding, {})[token] = fares
    for holding, row in rows.items():
        audit.expect(f"{row}.ev", evs[holding], ROUNDING + DOUBT * largest)
        if not tallies[holding].losses and passive[holding] > 0:
            folds = audit.read(f"{row}.share").get("f")
            audit.require(not folds, f"{row} folds a hand that cannot lose")


def _total(turn: Replay, token: str) -> Fraction:
    hand = turn.hand
    whole = hand.bets[turn.seat] + hand.behind[turn.seat]
    to = whole if token == "a" else Fraction(token[1:])
    if not min(hand.top + hand.full_raise, whole) <= to <= whole:
        raise ValueError(f"{token} is not a legal size")
    return to


def _worth(tally: Tally, payoffs: list[float]) -> float:
    return sum(float(weight) * payoff for weight, payoff in zip(tally, payoffs, strict=True))
