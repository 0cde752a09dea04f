"""`feltwork ledger`: every chip of a hand."""

from fractions import Fraction
from typing import Annotated

import typer

from ...formats.errors import InputError, located
from ...formats.numbers import decimal_text, parse_numbers, percent_text
from ...formats.records import load
from ...table.ledger import Hand, Ledger, Ledgers, Row, build_ledger
from ..output import JsonFlag, console, plain_table, print_json

app = typer.Typer()


@app.command()
def ledger(
    line: Annotated[str, typer.Option(help='The actions: "r5 f c Ks7h2d x b60% c".')] = "",
    stacks: Annotated[str, typer.Option(help="Before antes and blinds, in acting order.")] = "",
    blinds: Annotated[str, typer.Option(help="The small and the big blind: 1,2.")] = "",
    ante: Annotated[str, typer.Option(help="Paid by every seat.")] = "",
    bb_ante: Annotated[str, typer.Option(help="Paid by the big blind alone.")] = "",
    straddles: Annotated[str, typer.Option(help="Posted from the first seat on: 4,8.")] = "",
    pot: Annotated[str, typer.Option(help="Start on the flop, heads-up, with this pot.")] = "",
    stack: Annotated[str, typer.Option(help="With --pot: what each player has behind.")] = "",
    bb: Annotated[str, typer.Option(help="With --pot: the smallest bet (1).")] = "",
    winners: Annotated[str, typer.Option(help='The showdown, best first: "BTN,SB=BB".')] = "",
    rake: Annotated[str, typer.Option(help="A share of the pot (5%), or an amount (3).")] = "",
    rake_cap: Annotated[str, typer.Option(help="The most that a share may come to.")] = "",
    chip: Annotated[str, typer.Option(help="The smallest chip, for splitting pots.")] = "",
    json: JsonFlag = False,
) -> None:
    """Account for a hand, exactly: each bet, the side pots, and who is to act."""
    given: dict[str, object] = {"line": line, "winners": winners, "rake": _rake(rake, rake_cap)}
    given |= {"ante": ante, "bb_ante": bb_ante, "pot": pot, "stack": stack, "bb": bb, "chip": chip}
    for name, text in {"stacks": stacks, "blinds": blinds, "straddles": straddles}.items():
        with located(name):
            given[name] = text and parse_numbers(text)
    record = build_ledger(load(Hand, {name: value for name, value in given.items() if value}))
    if json:
        print_json(Ledgers((record,)))
    else:
        _print_rows(record)
        _print_summary(record)


def _rake(rake: str, cap: str) -> dict[str, str | None]:
    if rake.endswith("%"):
        return {"percent": rake.removesuffix("%"), "cap": cap or None}
    if cap:
        raise InputError("needs a rake given as a share, such as --rake 5%", "rake_cap")
    return {"percent": "100", "cap": rake} if rake else {}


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
