"""The flags that `advise` and `grade` share: a spot or a hand, and all that can be said of it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from .preflop import PlayersFlag, SolutionFlag, StackFlag, TableFlag


def _repeated(words: str, panel: str) -> Any:
    return typer.Option(help=f"{words} Repeatable.", rich_help_panel=panel, show_default=False)


def _option(words: str, panel: str, *names: str) -> Any:
    return typer.Option(*names, help=words, rich_help_panel=panel, show_default=False)


@dataclass(frozen=True)
class EngineFlags:
    """Each field is an argument of both commands. A flag takes the place of a file's own value."""

    file: Annotated[
        Path | None, typer.Argument(help="A spot file or a hand file. Without one, give --stack.")
    ] = None
    table: TableFlag = None
    players: PlayersFlag = None
    stack: StackFlag = ""
    solution: SolutionFlag = None
    line: Annotated[
        str | None, typer.Option(help='The actions and cards so far: "r2 c Ks7h2d x b60%".')
    ] = None
    profile: Annotated[
        list[str] | None,
        _repeated("SEAT=tight or loose, passive or aggressive: BB=loose,passive.", "Players"),
    ] = None
    slider: Annotated[
        list[str] | None,
        _repeated(
            "range=1.2 or aggression=0.5. For an earlier decision, put LINE: first.", "Players"
        ),
    ] = None
    paint: Annotated[
        list[str] | None,
        _repeated(
            'ACTION=HANDS, as "a=A5s,77". For an earlier decision, put LINE: first.', "Players"
        ),
    ] = None
    field: Annotated[int | None, _option("How many entered.", "Tournament")] = None
    left: Annotated[int | None, _option("How many are still in.", "Tournament")] = None
    payouts: Annotated[
        str, _option("The prizes from first down, in place of the usual curve.", "Tournament")
    ] = ""
    stack_class: Annotated[
        list[str] | None, _repeated("SEAT=short, average or big.", "Tournament")
    ] = None
    preset: Annotated[str, _option("The rules' numbers: default or classic.", "Rules")] = ""
    donk_bets: Annotated[
        bool, _option("Let the first player bet into the aggressor.", "Rules", "--donk-bets")
    ] = False
    defence: Annotated[
        float | None, _option("From 0.8 to 1.2: a factor on how much answers a bet.", "Rules")
    ] = None


def takes_engine_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command every field of EngineFlags as an argument, in place of its first."""
    own = list(inspect.signature(command).parameters.values())[1:]
    parameters = [*inspect.signature(EngineFlags).parameters.values(), *own]

    @wraps(command)
    def with_flags(**given: Any) -> None:
        command(EngineFlags(**{f.name: given.pop(f.name) for f in fields(EngineFlags)}), **given)

    vars(with_flags)["__signature__"] = inspect.Signature(parameters)
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_flags
