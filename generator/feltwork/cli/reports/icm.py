"""Prize equities, for a person at a terminal."""

from ...formats.numbers import decimal_text, percent_text
from ...icm.record import AllInRecord, IcmRecord
from ...icm.wording import equal_runs, money, prizes_by_place, shortest
from ..output import console, plain_table

_LONGEST_FRACTION = 21


def print_icm(record: IcmRecord) -> None:
    _print_values(record)
    if record.all_in:
        _print_all_in(record.all_in, record.values)
    elif record.bubble_factors and any(map(any, record.bubble_factors)):
        _print_bubble_factors(record.bubble_factors)
    for note in record.notes:
        console.print(f"Note: {note}")


def _print_values(record: IcmRecord) -> None:
    chips, pool = sum(record.stacks), sum(record.payouts[: len(record.stacks)])
    exact = record.exact if max(map(len, record.exact or [""])) <= _LONGEST_FRACTION else None
    headings = ["Player", "Stack", "Of chips", "ICM value", "Of prizes"]
    table = plain_table(*headings, *(["Exact"] if exact else []))
    for first, *rest in equal_runs(record):
        stack, value = record.stacks[first], record.values[first]
        number = f"{first + 1}-{rest[-1] + 1}" if rest else str(first + 1)
        table.add_row(
            f"{number} {record.names[first]}" if record.names else number,
            decimal_text(stack),
            percent_text(stack / chips),
            money(value),
            percent_text(shortest(value) / pool) if pool else "-",
            *([exact[first]] if exact else []),
        )
    console.print(table, "")
    prizes = "; ".join(f"{places}: {prize}" for places, prize in prizes_by_place(record))
    console.print(f"Prizes by place: {prizes}.")
    if record.exact:
        console.print("Exact under the Malmuth-Harville model.")
    else:
        console.print(f"Malmuth-Harville, computed numerically: error about {record.error:.0e}.")


def _print_bubble_factors(factors: tuple[tuple[float | None, ...], ...]) -> None:
    table = plain_table("Player", *(f"v {number + 1}" for number in range(len(factors))))
    table.collapse_padding = True
    for number, row in enumerate(factors, start=1):
        table.add_row(str(number), *("-" if factor is None else f"{factor:.2f}" for factor in row))
    console.print("\nBubble factors: what an all-in risks, over what it can win.", table)


def _print_all_in(contest: AllInRecord, now: tuple[float, ...]) -> None:
    hero, villain = contest.players
    table = plain_table("Player", "Now", f"{hero} wins", f"{villain} wins")
    for number in range(1, len(now) + 1) if contest.exact is not None else contest.players:
        values = (column[number - 1] for column in (now, contest.after_win, contest.after_loss))
        table.add_row(str(number), *map(money, values))
    console.print(
        f"\nPlayer {hero} all-in against player {villain}, with no dead money:", table, ""
    )
    if contest.bubble_factor is None:
        console.print(f"Winning gains player {hero} nothing, so there is no bubble factor.")
        return
    for name, figure in (
        ("bubble_factor", f"{contest.bubble_factor:.2f}"),
        ("required_equity", f"{contest.required_equity:.2%}"),
        ("risk_premium", f"{contest.risk_premium:.2%}"),
    ):
        exact = (contest.exact or {}).get(name, "")
        shown = f"{exact} ({figure})" if 0 < len(exact) <= _LONGEST_FRACTION else figure
        console.print(f"{name.replace('_', ' ').capitalize()}: {shown}")
