"""Ledgers as a person reads them in a terminal."""

from collections.abc import Iterable, Sized
from fractions import Fraction

from ...cards.deck import cards_text
from ...formats.errors import quoted
from ...formats.numbers import decimal_text, percent_text
from ...table.history.replay import RecordedHand, RecordedLedger
from ...table.ledger import Ledger, Row
from ..output import console, plain_table

_MOST_IN_FULL = 20


def print_ledger(ledger: Ledger) -> None:
    """Every row, then the pots and who is to act."""
    _print_rows(ledger)
    _print_summary(ledger)


def print_history(hands: Iterable[RecordedHand], skipped: Sized) -> None:
    """A few hands in full, or many at one line each. `skipped` is whole once the hands are read."""
    first: list[RecordedHand] = []
    lines, reconciled = [], 0
    for hand in hands:
        reconciled += hand.source.stated_pot is not None
        lines.append(f"{_title(hand)}: pot {decimal_text(hand.total_pot)}: {hand.played.text}")
        if len(first) < _MOST_IN_FULL:
            first.append(hand)
    if len(lines) > _MOST_IN_FULL:
        print(*lines, sep="\n")
    else:
        for hand in first:
            console.print(_title(hand), style="bold")
            _print_players(ledger := hand.ledger())
            print_ledger(ledger)
            console.print()
    console.print(
        f"Hands read: {len(lines):,}. Pots equal to the site's own: {reconciled:,}. "
        f"Skipped: {len(skipped):,}."
    )


def _title(hand: RecordedHand) -> str:
    source = hand.source
    return f"{source.site} hand {quoted(source.id)}, line {source.line}"


def _print_players(ledger: RecordedLedger) -> None:
    source = ledger.source
    for place, seat in enumerate(ledger.seats):
        name = quoted(source.players[place]) if source.players else ""
        facts = [
            name,
            "hero" if seat == source.hero else "",
            cards_text(source.cards.get(seat, ())),
        ]
        if any(facts):
            console.print(f"{seat}: " + ", ".join(filter(None, facts)))


def _print_rows(ledger: Ledger) -> None:
    table = plain_table("street", "seat", "event", "chips", "pot", "behind", "call needs", labels=3)
    street = ""
    for row in ledger.rows:
        table.add_row(
            row.street if row.street != street else "",
            "" if row.seat is None else ledger.seats[row.seat],
            _event(row),
            decimal_text(row.chips) if row.chips else "",
            decimal_text(row.pot),
            "" if row.seat is None else decimal_text(row.stacks[row.seat]),
            "" if row.break_even is None else _share(row.break_even),
        )
        street = row.street
    if ledger.rows:
        console.print(table, "")


def _event(row: Row) -> str:
    if row.event == "deal":
        return row.token.replace("/", "deal")
    if row.token == "a":
        return "all-in"
    if row.token == "cash-out":
        return row.token
    return f"raise to {row.token[1:]}" if row.event == "raise" else row.event


def _share(share: Fraction) -> str:
    return f"{share} ({percent_text(share)})"


def _print_summary(ledger: Ledger) -> None:
    console.print(f"Total pot {decimal_text(ledger.total_pot)}. Every figure is exact.")
    if len(ledger.pots) > 1:
        for place, (chips, seats) in enumerate(zip(ledger.pots, ledger.eligible, strict=True)):
            name = f"Side pot {place}" if place else "Main pot"
            rivals = ", ".join(ledger.seats[seat] for seat in seats)
            console.print(f"{name}: {decimal_text(chips)} ({rivals})")
    if decision := ledger.next:
        options = ["check"]
        if decision.break_even is not None:
            price = f"{decimal_text(decision.to_call)}, which needs {_share(decision.break_even)}"
            options = ["fold", f"call {price}"]
        if decision.min_raise_to is not None:
            options.append(f"make it {decimal_text(decision.min_raise_to)} or more")
        console.print(f"{ledger.seats[decision.seat]} is to act: {'; '.join(options)}.")
    if ledger.result:
        nets = zip(ledger.seats, ledger.result.net, strict=True)
        changes = [f"{seat} {'+' if net > 0 else ''}{decimal_text(net)}" for seat, net in nets]
        console.print("Net: " + ", ".join(changes))
