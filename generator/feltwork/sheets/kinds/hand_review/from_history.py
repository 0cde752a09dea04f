"""From a hand in a history to the fixture of its review."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ....cards.deck import cards_text
from ....formats.errors import InputError, located, quoted
from ....formats.numbers import written_number
from ....table.history.files import History
from ....table.history.replay import RecordedHand, RecordedLedger
from ....table.line import Step
from ....table.setup import find_seat
from ....table.state import ZERO
from .advising import advice_keys

KIND = "hand-review"
_FORCED = ("stacks", "blinds", "ante", "bb_ante", "straddles", "live_posts", "dead_posts", "added")
_VOLUNTARY = ("call", "bet", "raise")
# The default sizes, and all-in wherever the stacks are this short, so that a shove has its like.
_LIMITS = {"limits": {"add_all_in_spr": 10}}
_WITH_ALL_INS = {"preflop": _LIMITS, "postflop": _LIMITS}


def by_interest(hands: Sequence[RecordedLedger]) -> list[RecordedLedger]:
    """Finished hands that the hero played come first, from the largest pot in big blinds down."""

    def interest(ledger: RecordedLedger) -> tuple[bool, bool, Fraction]:
        seats = (row.seat for row in ledger.rows if row.event in _VOLUNTARY)
        played = any(ledger.seats[seat or 0] == ledger.source.hero for seat in seats)
        return ledger.next is None, played, pot_in_big_blinds(ledger)

    return sorted(hands, key=interest, reverse=True)


def pot_in_big_blinds(ledger: RecordedLedger) -> Fraction:
    return ledger.total_pot / ledger.hand.start()[1].big_blind


def choose_hand(history: History, wanted: str = "") -> RecordedLedger:
    """The hand with that number, or else the most interesting."""
    number = wanted.strip().removeprefix("#")
    if not number:
        return by_interest(history.hands)[0]
    for ledger in history.hands:
        if ledger.source.id == number:
            return ledger
    cause = f"{quoted(wanted)} is not the number of a hand that could be read"
    raise InputError(f"{cause}, such as {quoted(history.hands[0].source.id)}", "hand")


def choose_among(hands: Iterable[RecordedHand], wanted: str = "") -> tuple[RecordedLedger, int]:
    """The same from a stream, of which only the best so far is kept. Also counts the hands."""
    number, count = wanted.strip().removeprefix("#"), 0
    best: dict[tuple[bool, bool, Fraction], RecordedHand] = {}
    for hand in hands:
        count += 1
        seats = (step.before.actor for step in hand.played.steps if _is_voluntary(step))
        played = any(hand.start.names[seat or 0] == hand.source.hero for seat in seats)
        rank = hand.played.state.actor is None, played, hand.total_pot / hand.start.big_blind
        if number:
            rank = hand.source.id == number, False, ZERO
        if not best or rank > max(best):
            best = {rank: hand}
    return choose_hand(History(tuple(hand.ledger() for hand in best.values()), ()), wanted), count


def _is_voluntary(step: Step) -> bool:
    return step.action is not None and step.action.move.name.lower() in _VOLUNTARY


def review_fixture(ledger: RecordedLedger, seat: str = "") -> dict[str, object]:
    """The keys of inputs.json. The reader is `seat`, the file's hero, or the last to face a bet."""
    source, hand = ledger.source, ledger.hand
    faced = (ledger.seats[row.seat or 0] for row in reversed(ledger.rows) if row.break_even)
    with located("seat"):
        hero = find_seat(seat.strip() or source.hero or next(faced, "BB"), ledger.seats)
    fixture = {key: _written(getattr(hand, key)) for key in _FORCED if getattr(hand, key)}
    fixture |= {"line": hand.line, "hero": ledger.seats[hero]}
    if hand.free_small_blind:
        fixture["free_small_blind"] = True
    if source.cards:
        fixture["cards"] = {name: cards_text(cards) for name, cards in source.cards.items()}
    if source.players:
        fixture["names"] = dict(zip(ledger.seats, source.players, strict=True))
    if source.stated_pot is not None:
        fixture["stated_pot"] = written_number(source.stated_pot)
    if any(map(_is_shove, ledger.replayed().played.steps)):
        fixture["tree"] = _WITH_ALL_INS
    return fixture | advice_keys(ledger, ledger.seats[hero])


def _is_shove(step: Step) -> bool:
    return (
        step.action is not None and step.action.to >= step.before.effective_to > step.before.top_bet
    )


def _written(chips: Fraction | tuple[Fraction, ...] | dict[str, Fraction]) -> object:
    if isinstance(chips, dict):
        return {seat: written_number(amount) for seat, amount in chips.items()}
    return list(map(written_number, chips)) if isinstance(chips, tuple) else written_number(chips)
