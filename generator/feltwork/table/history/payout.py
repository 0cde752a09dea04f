"""What a history says was won, reconciled with the pot that its actions make."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from ...formats.errors import InputError, quoted
from ...formats.numbers import decimal_text
from ..pots import split_pots
from ..state import ZERO, State
from .transcript import Transcript

# Where a site states no rake, what the winnings leave of the pot is the only check on the replay.
_MOST_RAKE = Fraction(1, 5)  # and a big blind, for a jackpot fee


@dataclass(frozen=True)
class Payout:
    """By seat. What the house adds or keeps for cash-outs is the rest of the pot."""

    rake: Fraction  # with every other fee
    won: tuple[Fraction, ...]  # from the pot, without an uncalled bet
    cash_outs: tuple[Fraction, ...]  # from the house; negative where the house is paid


def settle(
    record: Transcript, players: tuple[str, ...], unmatched: tuple[int, Fraction], end: State
) -> Payout | None:
    """The payout, if the file accounts for the whole pot. A contradiction is an InputError.

    `unmatched` is a seat and its uncalled bet, which `end` has returned.
    """
    bettor, uncalled = unmatched
    if record.returned != uncalled and record.returned and uncalled:
        _explain_return(record, players[bettor], uncalled, end)
    for name in {*record.collected, *record.cash_outs}.difference(players):
        if record.collected.get(name) or name in record.cash_outs:
            raise InputError(f"{quoted(name)} wins, but was not dealt in")
    won = [record.collected.get(name, ZERO) for name in players]
    is_stated = any(record.collected.values())
    if _holds_uncalled(record, end, uncalled, won[bettor]) and won[bettor]:
        won[bettor] -= uncalled
    if record.final_stacks:
        gains = [record.final_stacks[name] - end.stacks[seat] for seat, name in enumerate(players)]
        if is_stated and gains != won:
            raise InputError("the winnings contradict the finishing stacks")
        won, is_stated = gains, True
    if not is_stated and len(end.live) == 1:
        won[end.live[0]] = end.pot - (record.fees or ZERO)
    elif not is_stated and not record.cash_outs:
        return None
    _check_winners(players, won, end)
    cash_outs = tuple(record.cash_outs.get(name, ZERO) for name in players)
    rake = _rake(record, won, end)
    return None if rake is None else Payout(rake, tuple(won), cash_outs)


def _explain_return(record: Transcript, bettor: str, uncalled: Fraction, end: State) -> None:
    """The site returns something other than the uncalled bet, which only two habits excuse."""
    more = record.returned - uncalled
    is_whole_blind = record.returned == record.big_blinds.get(bettor) and len(end.live) == 1
    if is_whole_blind and record.total == end.pot - more:
        # Some converters return a walk's big blind, and leave its called half out of the pot.
        record.total = end.pot
        record.collect(bettor, more)
    elif more != record.added:  # Run It Once counts what it added to the pot
        raise InputError(
            f"the actions leave {decimal_text(uncalled)} uncalled, "
            f"but {decimal_text(record.returned)} is returned"
        )


def _holds_uncalled(record: Transcript, end: State, uncalled: Fraction, won: Fraction) -> bool:
    """Whether the site's figures hold the uncalled bet. Its total must then be the replay's."""
    pot, collected = end.pot, _sum(record.collected.values())
    if record.total is None:
        if not uncalled or record.returned or won < uncalled:
            return False
        if record.winnings_hold_uncalled:
            return _is_credible(pot + uncalled - collected, end) or collected > pot
        return collected > pot
    totals = [] if record.is_total_after_fees else [record.total]
    # Some trackers export a total that is after rake. It shows in winnings that equal it.
    if record.is_total_after_fees or (record.fees and collected == record.total):
        totals.insert(0, record.total + (record.fees or ZERO))
    for total in totals:
        if total == pot:
            return False
        if total == pot + uncalled and not record.returned:
            return True
    raise InputError(
        f"the actions make a pot of {decimal_text(pot)}, "
        f"but the summary states {decimal_text(totals[-1])}"
    )


def _sum(amounts: Iterable[Fraction]) -> Fraction:
    """Most hands have one winner, and a Fraction's own sum is slow even then."""
    first, *rest = [chips for chips in amounts if chips is not ZERO] or [ZERO]
    return sum(rest, first)


def _is_credible(rake: Fraction, end: State) -> bool:
    return 0 <= rake <= end.pot * _MOST_RAKE + end.big_blind


def _check_winners(players: tuple[str, ...], won: list[Fraction], end: State) -> None:
    has_side_pots = len(end.live) > 2 and len(end.with_chips) < len(end.live)
    for seat, chips in enumerate(won):
        if not chips:
            continue
        name = quoted(players[seat])
        if chips < 0:
            raise InputError(f"the stated result has {name} lose more than he put in")
        if seat not in end.live:
            raise InputError(f"the stated result has {name} win, though he folded")
        if has_side_pots and chips > sum(p.chips for p in split_pots(end) if seat in p.seats):
            raise InputError(f"the stated result has {name} win more than he is all-in for")


def _rake(record: Transcript, won: list[Fraction], end: State) -> Fraction | None:
    """The house's fees, or None if they and the winnings do not come to the pot."""
    rest = end.pot - _sum(won)
    if record.fees is None:
        if not _is_credible(rest, end):
            paid, pot = decimal_text(end.pot - rest), decimal_text(end.pot)
            raise InputError(f"the actions make a pot of {pot}, but {paid} is won")
        return rest
    if rest == record.fees:
        return rest
    winners = [seat for seat, chips in enumerate(won) if chips]
    if record.is_added_paid_apart and rest == record.fees + record.added and len(winners) == 1:
        won[winners[0]] += record.added
        return record.fees
    # The house keeps what a player who cashed out would have won.
    return record.fees if record.cash_outs and rest > record.fees else None
