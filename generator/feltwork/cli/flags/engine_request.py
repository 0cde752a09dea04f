"""From the flags of `advise` and `grade` to the play that they ask about."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ...engine.config import changed_preset
from ...engine.edits import Edit
from ...engine.hand import Hand, with_players
from ...engine.postflop.editing import edited_line
from ...engine.postflop.line import PostflopLine
from ...engine.postflop.stakes import Stakes
from ...engine.replay import Replay, replay_hand, replay_spot
from ...engine.tournament import StackClass
from ...formats.errors import InputError, located, quoted
from ...formats.numbers import parse_number
from ...formats.records import dump, load
from ...formats.text import read_json
from ...solver.preflop.solution import read_solution
from ...solver.preflop.tables import chosen_table
from ...tree.spot import Spot
from .engine import EngineFlags
from .preflop import chosen_stack
from .typed_or_saved import prizes, tell

_EXAMPLES = {
    "stack-class": "BB=big",
    "slider": "range=1.2",
    "paint": "a=A5s,77",
}


def play(flags: EngineFlags) -> Replay | PostflopLine:
    """A whole hand, or else the line of a spot."""
    if flags.solution is not None:
        if flags.file or flags.table or flags.players is not None or flags.stack:
            cause = "has its own table, so leave out the file, --table, --players and --stack"
            raise InputError(cause, "--solution")
        solved = read_solution(flags.solution)
        table = solved.summary.spec.table
        hand = Hand(players=table.players, stack=max(table.all_stacks))
        return replay_hand(_changed(hand, flags), solved)
    if flags.file is None:
        if not (flags.stack or flags.table):
            raise InputError("give a spot file or a hand file, or else --stack: --stack 20")
        game = chosen_table(flags.table, flags.players)
        hand = Hand(table=game.id, stack=chosen_stack(game, flags.stack))
        return replay_hand(_changed(hand, flags))
    with located(file=flags.file):
        written = read_json(flags.file)
        is_spot = isinstance(written, dict) and bool({"board", "ranges"} & written.keys())
        given = load(Spot, written) if is_spot else load(Hand, written)
    if isinstance(given, Spot):
        return _spot_line(given, flags.file, flags)
    return _hand_line(given, flags.file, flags)


def play_from_the_flop(flags: EngineFlags) -> PostflopLine:
    """For a command that has no use for a preflop line."""
    played = play(flags)
    if postflop := played if isinstance(played, PostflopLine) else played.postflop:
        return postflop
    raise InputError("must bring two players to a flop, with chips to play for", "line")


def _hand_line(given: Hand, file: Path, flags: EngineFlags) -> Replay:
    """An error names the file, unless it is in a field that a flag has changed."""
    hand = _changed(given, flags)
    try:
        return replay_hand(hand)
    except InputError as error:
        field = error.field.partition("[")[0].partition(".")[0]
        if getattr(hand, field, None) == getattr(given, field, None):
            error.file = str(file)
        raise


def _spot_line(spot: Spot, file: Path, flags: EngineFlags) -> PostflopLine:
    for name in ("table", "players", "stack", "field", "left", "payouts", "stack_class"):
        if getattr(flags, name) not in (None, "", []):
            cause = "is for whole hands; a spot file has its own stack and tournament"
            raise InputError(cause, "--" + name.replace("_", "-"))
    with located(file=file):
        Stakes(spot)  # refuses the prizes that the engine cannot play for
    rules = changed_preset(flags.preset or "default", _assumptions(flags))
    start, line = replay_spot(spot, "", flags.profile or (), rules), flags.line or ""
    return edited_line(start, line, _edits(flags, {}, line))


def _changed(hand: Hand, flags: EngineFlags) -> Hand:
    changes: dict[str, object] = {"assumptions": {**hand.assumptions, **_assumptions(flags)}}
    changes |= _given(line=flags.line, preset=flags.preset or None)
    if flags.table is not None or flags.players is not None:
        same = flags.table is None and flags.players == hand.players
        game = chosen_table(hand.table if same else flags.table, flags.players)
        changes |= {"table": game.id, "players": game.players}
    if flags.stack:
        with located("stack"):
            changes["stack"] = parse_number(flags.stack.lower().removesuffix("bb"))
    payouts = None
    if flags.payouts:
        tell({"payouts": (listed := prizes(flags.payouts))})
        payouts = listed.amounts
    if event := _given(field=flags.field, left=flags.left, payouts=payouts):
        changes["tournament"] = (dump(hand.tournament) or {}) | event
    changed = load(Hand, dump(replace(hand, edits={})) | changes)
    changed = with_players(changed, flags.profile or (), _stack_classes(flags))
    return replace(changed, edits=_edits(flags, hand.edits, changed.line))


def _stack_classes(flags: EngineFlags) -> Mapping[str, StackClass]:
    written = _assignments(flags.stack_class, "stack-class")
    with located("stack_classes"):
        return load(dict[str, StackClass], {seat: word.lower() for seat, word in written.items()})


def _assumptions(flags: EngineFlags) -> dict[str, object]:
    return _given(donk_bets=flags.donk_bets or None, defence=flags.defence)


def _given(**values: object) -> dict[str, object]:
    return {name: value for name, value in values.items() if value is not None}


def _edits(flags: EngineFlags, earlier: Mapping[str, Edit], last: str) -> dict[str, Edit]:
    written = {line: dump(edit) for line, edit in earlier.items()}
    for flag, texts in (("slider", flags.slider), ("paint", flags.paint)):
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
