"""What an all-in between two players risks and wins in prize money."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import add

from ..formats.errors import InputError
from .bounties import Bounties
from .exact import Amounts, icm_values

Model = Callable[[Amounts, Amounts], Sequence[Fraction]]


@dataclass(frozen=True)
class AllIn:
    """Everyone's prize equity now, and after the hero wins or loses. There is no dead money."""

    hero: int
    now: tuple[Fraction, ...]
    after_win: tuple[Fraction, ...]
    after_loss: tuple[Fraction, ...]

    @property
    def gain(self) -> Fraction:
        """What a win adds to the hero's prize equity."""
        return self.after_win[self.hero] - self.now[self.hero]

    @property
    def loss(self) -> Fraction:
        """What a loss takes from it."""
        return self.now[self.hero] - self.after_loss[self.hero]

    @property
    def bubble_factor(self) -> Fraction | None:
        """Loss over gain, which is 1 in a cash game. None where winning gains nothing."""
        return self.loss / self.gain if self.gain > 0 and self.loss >= 0 else None

    @property
    def required_equity(self) -> Fraction | None:
        """The chance of winning at which the all-in is worth as much as staying out."""
        factor = self.bubble_factor
        return None if factor is None else factor / (factor + 1)

    @property
    def risk_premium(self) -> Fraction | None:
        """How far the required equity lies above the half that chips alone would need."""
        required = self.required_equity
        return None if required is None else required - Fraction(1, 2)


def all_in(
    stacks: Amounts,
    payouts: Amounts,
    hero: int,
    villain: int,
    model: Model = icm_values,
    bounties: Bounties | None = None,
) -> AllIn:
    """Two players, counted from 0, play for the shorter stack. Bounties count proportionally.

    >>> flip = all_in([10, 10, 10], [70, 30], hero=0, villain=1)
    >>> [str(value) for value in flip.after_win]
    ['170/3', '0', '130/3']
    >>> flip.bubble_factor, flip.required_equity
    (Fraction(10, 7), Fraction(10, 17))
    """
    now = tuple(model(stacks, payouts))
    if hero == villain or not (0 <= hero < len(stacks) and 0 <= villain < len(stacks)):
        raise InputError(f"an all-in needs two different players of the {len(stacks)}")
    stake = min(stacks[hero], stacks[villain])
    if not stake:
        raise InputError("both players in an all-in need chips")
    # Whoever busts now still finishes ahead of those who had no chips before.
    alive = [player for player, stack in enumerate(stacks) if stack]

    def after(winner: int, loser: int) -> tuple[Fraction, ...]:
        change = {winner: stake, loser: -stake}
        left = [stack + change.get(player, 0) for player, stack in enumerate(stacks)]
        changed = dict(zip(alive, model([left[player] for player in alive], payouts), strict=True))
        values = [changed.get(player, value) for player, value in enumerate(now)]
        return with_bounties(values, left, [] if left[loser] else [(winner, loser)])

    def with_bounties(
        values: Sequence[Fraction], chips: Amounts, busts: list[tuple[int, int]]
    ) -> tuple[Fraction, ...]:
        return tuple(map(add, values, bounties.worth(chips, busts)) if bounties else values)

    return AllIn(hero, with_bounties(now, stacks, []), after(hero, villain), after(villain, hero))
