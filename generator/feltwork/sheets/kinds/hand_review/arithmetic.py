"""The arithmetic of a hand's review: each street, each price, and both again in a tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from ....table.ledger import break_even_share
from ....table.line import Played, Step
from ....table.state import CALL, FOLD, ZERO, Action, State, Street
from ....tree.nearest import Match, paired_seats, pot_share


@dataclass(frozen=True)
class Deed:
    street: str
    seat: str
    move: str
    all_in: bool
    street_total: Fraction
    size: Fraction | None  # of a bet or raise, as a share of the pot
    pot: Fraction  # afterwards


@dataclass(frozen=True)
class Depth:
    """A street after the first, as it starts. Amounts are in big blinds."""

    pot: Fraction
    stack: Fraction  # effective
    spr: Fraction


@dataclass(frozen=True)
class Round:
    """A street on which somebody acts."""

    street: str
    carried: Fraction
    put_in: Fraction  # preflop, with the forced bets
    returned: Fraction
    called: Fraction
    pot: Fraction  # at its end
    depth: Depth | None
    tree: Depth | None
    pot_drift: Fraction | None  # the tree's, less the hand's
    spr_drift: Fraction | None


@dataclass(frozen=True)
class Odds:
    pot: Fraction  # as much of it as the caller can win, with the bet that he faces
    to_call: Fraction
    needed: Fraction


@dataclass(frozen=True)
class Price:
    street: str
    seat: str
    move: str
    odds: Odds
    left_out: Fraction  # what comes of leaving the call out of the pot
    tree: Odds | None  # in big blinds
    drift: Fraction | None


def deed(name: str, state: State, action: Action) -> Deed:
    after, seat = state.act(action, lenient=True), state.actor or 0
    return Deed(
        street=state.street.label,
        seat=name,
        move=action.move.name.lower(),
        all_in=not after.stacks[seat],
        street_total=after.bets[seat],
        size=max(pot_share(state, action), ZERO) if action.is_wager else None,
        pot=after.pot,
    )


def actor_name(step: Step) -> str:
    return step.before.names[step.before.actor or 0]


def rounds(played: Played, hero: int, matches: Sequence[Match]) -> Iterator[Round]:
    """The pot, street by street."""
    nodes = {id(match.step): match.node for match in matches}
    carried = ZERO
    actions = (step for step in played.steps if step.action)
    for street, group in groupby(actions, lambda step: step.before.street):
        steps = list(group)
        start, end = steps[0].before, steps[-1].after
        depth = tree = None
        if street is not Street.PREFLOP:
            depth = _depth(start, hero)
            if node := nodes.get(id(steps[0])):
                tree = _depth(
                    node.state, paired_seats(start.names, len(node.state.names)).get(hero)
                )
        pot = end.gathered().pot
        yield Round(
            street=street.label,
            carried=carried,
            put_in=end.pot - carried,
            returned=end.pot - pot,
            called=pot - carried,
            pot=pot,
            depth=depth,
            tree=tree,
            pot_drift=tree.pot - depth.pot if tree and depth else None,
            spr_drift=tree.spr - depth.spr if tree and depth else None,
        )
        carried = pot


def _depth(state: State, hero: int | None) -> Depth:
    """The hero's effective stack, or once he cannot bet, the deepest that can be matched."""
    stack = sorted(state.stacks[seat] for seat in state.live)[-2]
    if hero is not None and hero in state.with_chips:
        stack = min(stack, state.stacks[hero])
    return Depth(state.pot / state.big_blind, stack / state.big_blind, stack / state.pot)


def prices(played: Played, hero: int, matches: Sequence[Match]) -> Iterator[Price]:
    """Each call, and each other answer to a bet, but for the folds of those who never entered."""
    nodes = {id(match.step): match.node for match in matches}
    involved: set[int | None] = {hero}
    is_opened = False
    for step in played.steps:
        state, action = step.before, step.action
        if action is None:
            continue
        if action != FOLD:
            involved.add(state.actor)
        odds = _odds(state)
        if odds and (action == CALL or (is_opened and state.actor in involved)):
            node = nodes.get(id(step))
            tree = _odds(node.state) if node else None
            yield Price(
                street=state.street.label,
                seat=actor_name(step),
                move=action.move.name.lower(),
                odds=odds,
                left_out=odds.to_call / odds.pot,
                tree=tree,
                drift=tree.needed - odds.needed if tree else None,
            )
        is_opened = is_opened or action.is_wager


def _odds(state: State) -> Odds | None:
    needed = break_even_share(state)
    return Odds(state.to_call / needed - state.to_call, state.to_call, needed) if needed else None
