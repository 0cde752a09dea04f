"""`feltwork advise`: what the engine does with each combo, and why."""

from typing import Annotated

import typer

from ...formats.errors import located
from ..flags.engine import EngineFlags, takes_engine_flags
from ..output import JsonFlag, print_json

app = typer.Typer()


@app.command()
@takes_engine_flags
def advise(
    flags: EngineFlags,
    hand: Annotated[str, typer.Option(help='List each of these hands: "AQs,KhJh".')] = "",
    json: JsonFlag = False,
) -> None:
    """The engine's strategy for the player to act, with a reason for each combo."""
    from ...cards.ranges import parse_range
    from ...engine.advice import advice_of
    from ...engine.hand_record import hand_record
    from ...engine.replay import Replay
    from ..flags import engine_request
    from ..reports.advice import print_advice, print_hand

    with located("hand"):
        listed = parse_range(hand) if hand else None
    play = engine_request.play(flags)
    if json:
        print_json(hand_record(play) if isinstance(play, Replay) else advice_of(play))
    elif isinstance(play, Replay):
        print_hand(hand_record(play), listed)
    else:
        print_advice(advice_of(play), listed)
