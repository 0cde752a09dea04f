"""A coach's own chart: the ranges that he pasted for each action of one preflop decision."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from ...cards.deck import COMBO_CLASS
from ...cards.ranges import CLASS_COMBOS, Range
from ...formats.errors import InputError, located, quoted
from ...formats.numbers import percent_text
from ...table.line import Played, play
from ...table.state import ZERO, State, Street

MOST_RAISES = 3
# A solver rounds each share that it exports, so a hand's may add up to a little over one.
_SLACK = Fraction(102, 100)

ByClass = tuple[Fraction, ...]


@dataclass(frozen=True)
class Chart:
    played: Played  # as far as the decision
    shares: Mapping[
        str, ByClass
    ]  # by token: fold, check or call, then raises. Each class adds to 1.
    pasted: Mapping[str, Range]
    listed: ByClass | None  # where the fold was pasted too: how much of each class is there at all

    @property
    def seat(self) -> int:
        return self.played.state.actor or 0

    def hands(self, token: str) -> Range:
        return Range(tuple(self.shares[token][hand] for hand in COMBO_CLASS))


def to_a_decision(start: State, line: str) -> Played:
    with located("line"):
        played = play(start, line)
        if played.state.actor is None or played.state.street is not Street.PREFLOP:
            raise InputError("must end before the flop, where a player is to act")
    return played


def read_chart(start: State, line: str, ranges: Mapping[str, Range]) -> Chart:
    """What no action takes of a hand folds, or checks. If that is pasted too, shares are scaled."""
    played = to_a_decision(start, line)
    state, kept, pasted = played.state, {}, {}
    with located("ranges"):
        for written, hands in ranges.items():
            with located(quoted(written)[1:-1]):
                if (token := _token(state, written)) in pasted:
                    raise InputError("is an action that is listed already")
                kept[token], pasted[token] = hands, _by_class(hands)
        if not any(map(any, pasted.values())):
            raise InputError('holds no hand; write each action with its range, as {"r2.5": "22+"}')
        raises = sorted(
            (t for t in pasted if t[0] in "ra"), key=lambda t: play(state, t).state.top_bet
        )
        if len(raises) > MOST_RAISES:
            raise InputError(f"has more than {MOST_RAISES} sizes of raise")
        out, totals = (
            "f" if state.to_call else "x",
            [sum(c, ZERO) for c in zip(*pasted.values(), strict=True)],
        )
        _require_apart(pasted, totals)
    has_call = "c" in pasted or state.top_bet > start.top_bet
    wholes = [(total or 1) if out in pasted else max(total, 1) for total in totals]
    shares = {
        token: tuple(
            n / whole
            for n, whole in zip(pasted.get(token, [ZERO] * len(wholes)), wholes, strict=True)
        )
        for token in (*["c"] * has_call, *raises)
    }
    rest = tuple(
        1 - sum((row[hand] for row in shares.values()), ZERO) for hand in range(len(wholes))
    )
    if not shares:
        raise InputError("needs a call or a raise", "ranges")
    listed = tuple(min(total, Fraction(1)) for total in totals) if out in pasted else None
    return Chart(played, {out: rest, **shares}, kept, listed)


def _token(state: State, written: str) -> str:
    if len(written.split()) != 1 or written.strip().lower() in ("fold", "check", "call", "raise"):
        raise InputError("is not an action; write f, x, c, a for all-in, or a raise such as r2.5")
    if written.strip().lower() == "f" and not state.to_call:
        raise InputError("there is nothing to call, so write x")
    return play(state, written).steps[0].token


def _by_class(hands: Range) -> ByClass:
    """Suits do not count before the flop, so each class has the mean of its combos."""
    return tuple(
        sum((hands.weights[c] for c in own), ZERO) / len(own) for own in CLASS_COMBOS.values()
    )


def _require_apart(pasted: Mapping[str, ByClass], totals: list[Fraction]) -> None:
    for hand, (name, total) in enumerate(zip(CLASS_COMBOS, totals, strict=True)):
        if total > _SLACK:
            where = " and ".join(token for token, shares in pasted.items() if shares[hand])
            raise InputError(
                f"{name} is in {where}, for {percent_text(total, 0)} in all; "
                f"leave it in one, or share it out, as {name}:0.5"
            )
