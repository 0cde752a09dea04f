"""`feltwork push-fold`: jam or fold, for chips or for prize money."""

from fractions import Fraction
from typing import Annotated

import typer
from typer import Option

from ...formats.errors import InputError, located
from ...formats.lists.typed import parse_blinds
from ...formats.numbers import parse_number
from ...formats.records import load
from ..flags import typed_or_saved
from ..output import JsonFlag, print_json

app = typer.Typer()


@app.command("push-fold")
def push_fold(
    stack: Annotated[str, Option(help="Every seat's stack, before antes and blinds.")] = "",
    players: Annotated[int | None, Option(min=2, max=9, help="With --stack (2).")] = None,
    stacks: Annotated[str, Option(help="One a seat, in acting order: 12,8,20.")] = "",
    blinds: Annotated[str, Option(help="To give every amount in chips: 500/1000.")] = "0.5,1",
    ante: Annotated[str, Option(help="Paid by every seat.")] = "0",
    bb_ante: Annotated[str, Option(help="Paid by the big blind alone.")] = "0",
    payouts: Annotated[str, Option(help="Prizes, to play for ICM: 50,30,20.")] = "",
    others: Annotated[str, Option(help="With --payouts: the stacks at other tables.")] = "",
    line: Annotated[str, Option(help='The decision whose grid is drawn: "f a".')] = "",
    json: JsonFlag = False,
) -> None:
    """Solve jam or fold: heads-up with no ante, unless told otherwise."""
    from ...solver.preflop.push_fold import PushFold, push_fold_record
    from ...table.written import in_acting_order, with_names
    from ..reports.preflop import print_push_fold

    if bool(stack) == bool(stacks):
        raise InputError("give --stack for equal stacks, or --stacks with one for each seat")
    lists = {"stacks": in_acting_order(typed_or_saved.stacks(stacks))} if stacks else {}
    lists |= {"others": typed_or_saved.stacks(others, "others")} if others else {}
    lists |= {"payouts": typed_or_saved.prizes(payouts)} if payouts else {}
    small_blind, big_blind = _blinds(blinds)
    given: dict[str, object] = {"small_blind": small_blind / big_blind}
    for name, text in {"ante": ante, "bb_ante": bb_ante}.items():
        with located(name):
            given[name] = parse_number(text) / big_blind
    with located("stack" if stack else "stacks"):
        seats = lists["stacks"].in_chips(big_blind) if stacks else ()
        chips = seats or (_one_stack(stack, big_blind),) * (players or 2)
        if players not in (None, len(chips)):
            raise InputError(f"lists {len(chips)} for {players} players")
    given["stacks"] = [amount / big_blind for amount in chips]
    if others:
        given["others"] = [amount / big_blind for amount in lists["others"].in_chips(big_blind)]
    if payouts:
        given["payouts"] = lists["payouts"].amounts
    typed_or_saved.tell(lists)
    game = load(PushFold, given)
    with located("line"):
        game.spec().tree().follow(line)
    solution = game.solve()
    record = push_fold_record(game, solution)
    if json:
        print_json(with_names(record, lists.get("stacks")))
        return
    with located("line"):
        point = solution.at(line)
    print_push_fold(record, point)


def _one_stack(text: str, big_blind: Fraction) -> Fraction:
    number = text.lower().removesuffix("bb")
    return parse_number(text) if number == text.lower() else parse_number(number) * big_blind


def _blinds(text: str) -> tuple[Fraction, Fraction]:
    with located("blinds"):
        amounts = parse_blinds(text)
        if len(amounts) != 2 or not 0 <= amounts[0] < amounts[1]:
            raise InputError("must be the small blind and then a larger big blind: 500/1000")
    return amounts[0], amounts[1]
