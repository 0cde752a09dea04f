"""Prize equities, for a person at a terminal."""

from ...formats.numbers import decimal_text, percent_text
from ...icm.record import AllInRecord, BountyRecord, IcmRecord
from ...icm.wording import bounty_terms, equal_runs, money, prizes_by_place, shortest
from ..output import console, plain_table

_LONGEST_FRACTION = 21


def print_icm(record: IcmRecord) -> None:
    _print_values(record)
    _print_pressure(record)
    if record.with_bounties:
        _print_bounties(record, record.with_bounties)
    for note in record.notes:
        console.print(f"Note: {note}")


def _print_pressure(model: IcmRecord | BountyRecord) -> None:
    if model.all_in:
        _print_all_in(model.all_in, model.values)
    elif model.bubble_factors and any(map(any, model.bubble_factors)):
        _print_bubble_factors(model.bubble_factors)


def _print_bounties(record: IcmRecord, hunted: BountyRecord) -> None:
    exact = _short(hunted.exact)
    headings = ["Player", "Bounty", "Pays", "In chips", "Worth"]
    table = plain_table(*headings, *(["Exact"] if exact else []))
    for run in equal_runs(record):
        first = run[0]
        amounts = hunted.bounties, hunted.cash, hunted.power.bounties_in_chips, hunted.values
        cells = [money(float(column[first])) for column in amounts]
        table.add_row(_players(record, run), *cells, *([exact[first]] if exact else []))
    console.print("\nWith bounties:", table, "")
    console.print(bounty_terms(hunted))
    _print_pressure(hunted)
    if (needed := hunted.power.required_equity) is not None:
        shown = _figure(str(needed), percent_text(needed))
        console.print(f"Required equity by bounty power: {shown}")


def _short(exact: tuple[str, ...] | None) -> tuple[str, ...] | None:
    return exact if max(map(len, exact or [""])) <= _LONGEST_FRACTION else None


def _figure(exact: str, rounded: str) -> str:
    return f"{exact} ({rounded})" if 0 < len(exact) <= _LONGEST_FRACTION else rounded


def _players(record: IcmRecord, run: list[int]) -> str:
    number = f"{run[0] + 1}-{run[-1] + 1}" if len(run) > 1 else str(run[0] + 1)
    return f"{number} {record.names[run[0]]}" if record.names else number


def _print_values(record: IcmRecord) -> None:
    chips, pool = sum(record.stacks), sum(record.payouts[: len(record.stacks)])
    exact = _short(record.exact)
    headings = ["Player", "Stack", "Of chips", "ICM value", "Of prizes"]
    table = plain_table(*headings, *(["Exact"] if exact else []))
    for run in equal_runs(record):
        first = run[0]
        stack, value = record.stacks[first], record.values[first]
        table.add_row(
            _players(record, run),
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
        shown = _figure((contest.exact or {}).get(name, ""), figure)
        console.print(f"{name.replace('_', ' ').capitalize()}: {shown}")
