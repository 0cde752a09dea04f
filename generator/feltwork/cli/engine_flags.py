"""The flags that `advise` and `grade` share: a spot or a hand, and all that can be said of it."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..formats.errors import InputError, located, quoted
from ..formats.numbers import parse_number, parse_numbers
from ..formats.records import dump, load
from ..formats.text import read_json
from .preflop_flags import PlayersFlag, SolutionFlag, StackFlag
from .typed_or_saved import amounts

if TYPE_CHECKING:
    from ..engine.course import Course
    from ..engine.edits import Edit
    from ..engine.lines import Followed
    from ..engine.request import Hand
    from ..tree.spot import Spot

_EXAMPLES = {
    "profile": "BB=loose,passive",
    "stack-class": "BB=big",
    "slider": "range=1.2",
    "paint": "a=A5s,77",
}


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

    def play(self) -> "Course | Followed":
        """A whole hand, or else the line of a spot."""
        from ..engine.course import follow_hand
        from ..engine.request import Hand
        from ..solver.preflop.solution import read_solution

        if self.solution is not None:
            if self.file or self.players is not None or self.stack:
                cause = "has its own table, so leave out the file, --players and --stack"
                raise InputError(cause, "--solution")
            solved = read_solution(self.solution)
            table = solved.summary.spec.table
            hand = Hand(players=table.players, stack=max(table.all_stacks))
            return follow_hand(self._changed(hand), solved)
        if self.file is None:
            if not self.stack:
                raise InputError("give a spot file or a hand file, or else --stack: --stack 20")
            return follow_hand(self._changed(load(Hand, {"stack": 1})))
        with located(file=self.file):
            written = read_json(self.file)
            is_spot = isinstance(written, dict) and bool({"board", "ranges"} & written.keys())
            if not is_spot:
                follow_hand(hand := load(Hand, written))
        return self._spot_line(self.file) if is_spot else follow_hand(self._changed(hand))

    def followed(self) -> "Followed":
        """The play from the flop on, for a command that has no use for a preflop line."""
        from ..engine.lines import Followed

        play = self.play()
        if followed := play if isinstance(play, Followed) else play.followed:
            return followed
        raise InputError("must bring two players to a flop, with chips to play for", "line")

    def _spot_line(self, path: Path) -> "Followed":
        from ..engine.editing import follow_spot
        from ..engine.lines import follow
        from ..engine.request import changed_preset

        for name in ("players", "stack", "field", "left", "payouts", "stack_class"):
            if getattr(self, name) not in (None, "", []):
                cause = "is for whole hands; a spot file has its own stack and tournament"
                raise InputError(cause, "--" + name.replace("_", "-"))
        rules = changed_preset(self.preset or "default", self._assumptions())
        start = follow(read_engine_spot(path), "", self.profile or (), rules)
        return follow_spot(start, self.line or "", self._edits({}, self.line or ""))

    def _changed(self, hand: "Hand") -> "Hand":
        from ..engine.profiles import parse_profiles
        from ..engine.request import Hand
        from ..table.setup import seat_names

        changes: dict[str, object] = {"assumptions": {**hand.assumptions, **self._assumptions()}}
        given = {"players": self.players, "line": self.line, "preset": self.preset or None}
        changes |= {key: value for key, value in given.items() if value is not None}
        if self.stack:
            with located("stack"):
                changes["stack"] = parse_number(self.stack.lower().removesuffix("bb"))
        with located("players"):
            seats = seat_names(hand.players if self.players is None else self.players)
        profiles = zip(seats, parse_profiles(self.profile or (), seats), strict=True)
        named = _assignments(self.profile, "profile")
        changes["profiles"] = _upper(dump(hand)["profiles"]) | {
            seat: str(profile) for seat, profile in profiles if seat in _upper(named)
        }
        classes = _assignments(self.stack_class, "stack-class")
        lowered = {seat: word.lower() for seat, word in classes.items()}
        changes["stack_classes"] = _upper(hand.stack_classes) | _upper(lowered)
        if event := self._tournament():
            changes["tournament"] = (dump(hand.tournament) or {}) | event
        changed = load(Hand, dump(replace(hand, edits={})) | changes)
        return replace(changed, edits=self._edits(hand.edits, changed.line))

    def _assumptions(self) -> dict[str, object]:
        given = {"donk_bets": self.donk_bets or None, "defence": self.defence}
        return {name: value for name, value in given.items() if value is not None}

    def _tournament(self) -> dict[str, object]:
        with located("payouts"):
            payouts = parse_numbers(amounts(self.payouts)) if self.payouts else None
        given = {"field": self.field, "left": self.left, "payouts": payouts}
        return {key: value for key, value in given.items() if value is not None}

    def _edits(self, earlier: "Mapping[str, Edit]", last: str) -> "dict[str, Edit]":
        from ..engine.edits import Edit

        written = {line: dump(edit) for line, edit in earlier.items()}
        for flag, texts in (("slider", self.slider), ("paint", self.paint)):
            for key, value in _assignments(texts, flag).items():
                line, colon, name = key.rpartition(":")
                edit = written.setdefault(" ".join((line if colon else last).split()), {})
                target = edit.setdefault("paint", {}) if flag == "paint" else edit
                target[name.strip()] = value
        edits = {}
        for line, edit in written.items():
            with located(f"edits[{quoted(line)}]"):
                edits[line] = load(Edit, edit)
        return edits


def _assignments(texts: Sequence[str] | None, flag: str) -> dict[str, str]:
    """`NAME=VALUE`s. Values for one name add up."""
    found: dict[str, str] = {}
    for text in texts or ():
        name, _, value = (part.strip() for part in text.partition("="))
        if not (name and value):
            raise InputError(f"{quoted(text)} is not like {_EXAMPLES[flag]}", flag)
        found[name] = f"{found[name]}, {value}" if name in found else value
    return found


def _upper(by_seat: Mapping[str, object]) -> dict[str, object]:
    return {seat.strip().upper(): value for seat, value in by_seat.items()}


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


def read_engine_spot(path: Path) -> "Spot":
    """A spot file that the engine can play. If it cannot, the error names the file."""
    from ..engine.stakes import Stakes
    from ..tree.spot import read_spot

    with located(file=path):
        spot = read_spot(path)
        Stakes(spot)
    return spot
