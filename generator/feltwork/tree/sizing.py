"""Lists of sizes, and the limits that turn them into the bets and raises of one decision."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from ..formats.errors import InputError
from ..formats.numbers import decimal_text
from ..formats.records import Amount, Parsed, PositiveAmount
from ..table.sizes import Size, Unit, WrittenSize, parse_size
from ..table.state import Action, State

MAX_SIZES = 12


def _ordered(sizes: Iterable[Size]) -> tuple[Size, ...]:
    """Sizes in one order, each once, so that equal lists are written alike."""
    units = [*(unit for unit in Unit if unit is not Unit.ALL_IN), Unit.ALL_IN]
    distinct = sorted(set(sizes), key=lambda size: (units.index(size.unit), size.cap, size.number))
    if len(distinct) > MAX_SIZES:
        raise InputError(f"has {len(distinct)} sizes; the limit is {MAX_SIZES}")
    return tuple(distinct)


Sizes = Annotated[
    tuple[Size, ...],
    Parsed(_ordered, lambda sizes: [str(size) for size in sizes], tuple[WrittenSize, ...]),
]


def sizes(text: str) -> tuple[Size, ...]:
    """Sizes written with spaces between them."""
    return _ordered(map(parse_size, text.split()))


@dataclass(frozen=True)
class Limits:
    """What keeps a tree small. Each is off when it is None; SPRs are counted after a call."""

    raise_cap: int | None = None  # the last sized bet of a street; the big blind is the first
    shove_spr: Amount | None = None  # beyond the cap, the deepest SPR that may go all-in
    add_all_in_spr: Amount | None = None  # the deepest SPR with an all-in beside the sizes
    all_in_percent: PositiveAmount | None = None  # of the effective stack: a larger size is all-in
    merge_percent: Amount | None = None  # a size this close below the next is left out

    def __post_init__(self) -> None:
        if self.raise_cap is not None and self.raise_cap < 1:
            raise InputError("must be at least 1, or null for no cap", "raise_cap")
        for name, most in (("all_in_percent", 100), ("merge_percent", 50)):
            if (getattr(self, name) or 0) > most:
                raise InputError(f"cannot be more than {most}", name)


@dataclass(frozen=True)
class Option:
    """An action at a decision and where it comes from, or else why it is left out."""

    action: Action
    note: str = ""
    offered: bool = True


@dataclass(frozen=True)
class Wanted:
    """The bets or raises that a rule asks for: each size, with its total for the street."""

    rule: str
    level: int
    totals: tuple[tuple[Size, Fraction], ...]


def totals(listed: Iterable[Size], state: State) -> tuple[tuple[Size, Fraction], ...]:
    return tuple((size, size.total(state)) for size in listed)


def wagers(wanted: Wanted, state: State, limits: Limits) -> list[Option]:
    """The bets or raises that the rules of play and the limits make of those wanted."""
    all_in = state.wager(state.all_in_to)
    if state.min_raise_to is None:
        return [Option(all_in, state.why_no_raise, offered=False)]
    if limits.raise_cap is not None and wanted.level > limits.raise_cap:
        return [_beyond_the_cap(all_in, state, limits)]
    if not wanted.totals:
        return [Option(all_in, f"no {wanted.rule} size is set", offered=False)]
    options = [_fitted(f"{wanted.rule}: {size}", to, state, limits) for size, to in wanted.totals]
    if limits.add_all_in_spr is not None and _spr_is_within(limits.add_all_in_spr, state):
        note = f"all-in is added at an SPR of {decimal_text(limits.add_all_in_spr)} or less"
        options.append(Option(all_in, note))
    return list(_merged(options, state, limits))[::-1]


def turning_depths(wanted: Wanted, state: State, limits: Limits) -> Iterator[Fraction]:
    """The effective stacks at which `wagers` may change its answer. Between them it does not."""
    for spr in (limits.shove_spr, limits.add_all_in_spr):
        if spr is not None:
            yield state.top_bet + spr * state.called_pot
    for size, total in wanted.totals:
        if size.unit is Unit.GEOMETRIC:
            yield state.effective_to
        elif size.unit is not Unit.ALL_IN:
            to = max(total, state.full_raise_to)
            yield to * 100 / (limits.all_in_percent or 100)
            if limits.merge_percent:
                yield to * 100 / (100 - limits.merge_percent)


def _beyond_the_cap(all_in: Action, state: State, limits: Limits) -> Option:
    note = f"the raise cap of {limits.raise_cap} is reached"
    if limits.shove_spr is None or _spr_is_within(limits.shove_spr, state):
        return Option(all_in, f"{note}, so only a shove is left")
    too_deep = f"and the SPR is above the shove threshold of {decimal_text(limits.shove_spr)}"
    return Option(all_in, f"{note}, {too_deep}", offered=False)


def _spr_is_within(spr: Fraction, state: State) -> bool:
    return state.effective_to - state.top_bet <= spr * state.called_pot


def _fitted(note: str, to: Fraction, state: State, limits: Limits) -> Option:
    least, most = state.min_raise_to, state.effective_to
    if least is not None and to < least:
        to, note = least, f"{note}, lifted to the minimum"
    if to >= most:
        to = state.all_in_to
    elif limits.all_in_percent is not None and 100 * to > limits.all_in_percent * most:
        to = state.all_in_to
        note = f"{note}, which is over {decimal_text(limits.all_in_percent)}% of the stack"
    return Option(state.wager(to), note)


def _merged(options: list[Option], state: State, limits: Limits) -> Iterator[Option]:
    """From the largest down: each amount once, and none too close below the last one kept."""
    kept: Action | None = None
    distinct = {option.action.to: option for option in reversed(options)}
    for to in sorted(distinct, reverse=True):
        option, percent = distinct[to], limits.merge_percent
        if kept and percent and 100 * to >= (100 - percent) * min(kept.to, state.effective_to):
            note = f"{option.note} is within {decimal_text(percent)}% of the next size, and merged"
            yield Option(option.action, note, offered=False)
        else:
            kept = option.action
            yield option
