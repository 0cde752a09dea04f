"""What a tree's rules need to remember of a hand, beyond the chips."""

from typing import NamedTuple

from ..table.state import Action, Move, State, Street


class Story(NamedTuple):
    """Who raised, called and entered. Seats are indexes into the state's tuples."""

    level: int = 0  # the bets on this street: preflop the big blind is 1 and the open 2
    raiser: int | None = None  # who made the last of them
    initiative: int | None = None  # who made the last one of the street before
    three_bet_pot: bool = False
    # The rest is kept preflop only.
    callers: tuple[int, ...] = ()  # of the last raise, or the limpers
    entered: frozenset[int] = frozenset()  # who has put chips in voluntarily
    cold_raise: bool = False  # the last raiser had not entered before
    cold_calls: int = 0

    def after(self, state: State, action: Action) -> "Story":
        """The story once the state's actor has taken an action."""
        seat = state.actor
        if seat is None or action.move in (Move.FOLD, Move.CHECK):
            return self
        if state.street is not Street.PREFLOP:
            return self._replace(level=self.level + 1, raiser=seat) if action.is_wager else self
        if action.is_wager:
            return Story(
                level=self.level + 1,
                raiser=seat,
                three_bet_pot=self.level >= 2,
                entered=self.entered | {seat},
                cold_raise=seat not in self.entered,
                cold_calls=self.cold_calls,
            )
        return self._replace(
            callers=(*self.callers, seat),
            entered=self.entered | {seat},
            cold_calls=self.cold_calls + self.call_is_cold(state),
        )

    def next_street(self) -> "Story":
        return Story(initiative=self.raiser, three_bet_pot=self.three_bet_pot)

    def call_is_cold(self, state: State) -> bool:
        """The actor has no voluntary chips in, and calling a raise would not close the action."""
        if state.street is not Street.PREFLOP or self.raiser is None:
            return False
        return state.actor not in self.entered and state.act(state.passive).actor is not None

    def in_position(self, state: State, seat: int) -> bool:
        """Preflop, against the last raiser; afterwards, only the last to act is in position."""
        if state.street is not Street.PREFLOP:
            betting = (other for other in state.live if state.stacks[other] or state.bets[other])
            return not any(state.acts_after(other, seat) for other in betting)
        if self.raiser is not None:
            return state.acts_after(seat, self.raiser)
        # With no raiser yet the blinds are out of position, but for the button heads-up.
        return seat == state.order[-1] or (seat not in state.order[:2] and not state.bets[seat])
