"""`feltwork advise`: what the engine does with each combo, and why."""

from pathlib import Path
from typing import Annotated

import typer

from ...formats.errors import InputError, located
from ..engine_flags import (
    DefenceFlag,
    DonkFlag,
    LineFlag,
    PresetFlag,
    ProfileFlag,
    assumptions,
    read_engine_spot,
)
from ..output import JsonFlag, print_json
from ..preflop_flags import PlayersFlag, SolutionFlag, StackFlag, chosen_solution

app = typer.Typer()


@app.command()
def advise(
    spot: Annotated[
        Path | None, typer.Argument(help="A spot file, on the river. Preflop, give --stack.")
    ] = None,
    players: PlayersFlag = None,
    stack: StackFlag = "",
    solution: SolutionFlag = None,
    line: LineFlag = "",
    profile: ProfileFlag = None,
    hand: Annotated[str, typer.Option(help='List each of these combos: "AQs,KhJh".')] = "",
    preset: PresetFlag = "default",
    donk_bets: DonkFlag = False,
    defence: DefenceFlag = 1.0,
    json: JsonFlag = False,
) -> None:
    """The engine's strategy for the player to act, with a reason for each combo."""
    from ...cards.ranges import parse_range
    from ...engine.advice import advise
    from ...engine.preflop import advise_solution
    from ..advice_report import print_advice
    from ..preflop_report import print_preflop_advice

    with located("hand"):
        listed = parse_range(hand) if hand else None
    rules = assumptions(preset, donk_bets, defence)
    if (spot is None) == (players is None and not stack and solution is None):
        raise InputError("give a spot file, or else --stack or --solution for a preflop line")
    if spot is None:
        if profile:
            raise InputError("applies to spot files; preflop advice is the solution's", "--profile")
        solved, note = chosen_solution(players, stack, solution)
        preflop = advise_solution(solved, line, note)
        if json:
            print_json(preflop)
        else:
            print_preflop_advice(preflop, listed)
        return
    advice = advise(read_engine_spot(spot), line, profile or (), rules)
    if json:
        print_json(advice)
    else:
        print_advice(advice, listed)
