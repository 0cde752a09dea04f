"""`feltwork ledger`: every chip of a hand."""

from pathlib import Path
from typing import Annotated

import typer

from ...formats.errors import InputError
from ..flags import typed_or_saved
from ..output import JsonFlag, print_json

app = typer.Typer()


@app.command()
def ledger(
    file: Annotated[
        Path | None, typer.Argument(help="A hand history, or a folder or zip of them.")
    ] = None,
    line: Annotated[str, typer.Option(help='The actions: "r5 f c Ks7h2d x b60% c".')] = "",
    stacks: Annotated[str, typer.Option(help="Before antes and blinds, in acting order.")] = "",
    blinds: Annotated[str, typer.Option(help="The small and the big blind: 1/2 or 1,2.")] = "",
    ante: Annotated[str, typer.Option(help="Paid by every seat.")] = "",
    bb_ante: Annotated[str, typer.Option(help="Paid by the big blind alone.")] = "",
    straddles: Annotated[
        str, typer.Option(help="From the first seat on: 4,8. A 0 skips one.")
    ] = "",
    pot: Annotated[str, typer.Option(help="Start on the flop, heads-up, with this pot.")] = "",
    stack: Annotated[str, typer.Option(help="With --pot: what each player has behind.")] = "",
    bb: Annotated[str, typer.Option(help="With --pot: the smallest bet (1).")] = "",
    winners: Annotated[str, typer.Option(help='The showdown, best first: "BTN,SB=BB".')] = "",
    rake: Annotated[str, typer.Option(help="A share of the pot (5%), or an amount (3).")] = "",
    rake_cap: Annotated[str, typer.Option(help="The most that a share may come to.")] = "",
    chip: Annotated[str, typer.Option(help="The smallest chip, for splitting pots.")] = "",
    names: Annotated[bool, typer.Option("--names", help="Keep a history's player names.")] = False,
    json: JsonFlag = False,
) -> None:
    """Account for a hand, exactly: each bet, the side pots, and who is to act."""
    from ...table.ledger import Ledgers, build_ledger
    from ...table.written import in_acting_order, with_names, written_hand
    from ..reports.ledger import print_ledger

    flags = {"line": line, "stacks": stacks, "blinds": blinds, "straddles": straddles}
    flags |= {"ante": ante, "bb_ante": bb_ante, "pot": pot, "stack": stack, "bb": bb}
    flags |= {"winners": winners, "rake": rake, "rake_cap": rake_cap, "chip": chip}
    if file and any(flags.values()):
        raise InputError("does not go with a history file", next(filter(flags.get, flags)))
    if file:
        _report_history(file, names, json)
        return
    lists = {"stacks": in_acting_order(typed_or_saved.stacks(stacks))} if stacks.strip() else {}
    built = build_ledger(written_hand(flags, lists.get("stacks")))
    typed_or_saved.tell(lists)
    if json:
        print_json(with_names(Ledgers((built,)), lists.get("stacks")))
    else:
        print_ledger(built)


def _report_history(file: Path, keep_names: bool, json: bool) -> None:
    from ...table.history.files import History
    from ..flags.history_file import open_hands
    from ..reports.ledger import print_history

    with open_hands([file], keep_names) as (hands, skipped):
        if json:
            ledgers = tuple(hand.ledger() for hand in hands)
            print_json(History(ledgers, tuple(skipped)))
        else:
            print_history(hands, skipped)
