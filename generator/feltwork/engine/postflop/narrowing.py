"""Following a line: what each action says about the range that took it (P8, P17, B3)."""

from dataclasses import dataclass, replace

from ...table.state import CALL, CHECK, Action, Move
from ..shares import ALL, NONE, Floats, proportions, total
from .conventions import checks_to_aggressor
from .decision import Decision
from .policy import Policy
from .situation import Situation
from .wager_range import WagerRange, as_a_surprise


@dataclass(frozen=True)
class Narrowing:
    """An action, as the other player understands it."""

    action: Action
    before: Situation
    after: Situation
    kept: Floats  # the share of its weight that each of the actor's combos keeps
    wager: WagerRange | None  # of a bet or raise
    expected: bool  # whether any hand of the engine's strategy takes the action


def narrow(decision: Decision, action: Action) -> tuple[Narrowing, Policy]:
    """Any legal action as it narrows the actor's range, and the policy for the next decision."""
    before = decision.situation
    own = decision.strategy.get(action, NONE)
    expected = decision.takes(action)
    wager, policy = None, decision.policy.afresh() if decision.painted.any() else decision.policy
    if action.is_wager:
        if expected:
            wager = decision.wagers[action]
        else:
            wager, policy = _unexpected(decision, action)
        kept = _after_wager(decision, wager, expected)
    elif not expected:
        kept, policy = ALL, policy.afresh()
    elif action == CHECK:
        bettors = (1 - own) * before.assumptions.bets_after_check
        kept = _mixed(before, own, bettors, before.assumptions.mixed_in_after_check)
    elif action == CALL:
        kept = own + _wagering(decision) * before.assumptions.raises_after_call
    else:
        kept = own
    oop, ip = (w * kept if seat == before.hero else w for seat, w in enumerate(before.ranges))
    after = replace(
        before,
        state=before.state.act(action),
        ranges=(oop, ip),
        initiative=_initiative(before, action),
    )
    return Narrowing(action, before, after, kept, wager, expected), policy.after(action)


def _unexpected(decision: Decision, action: Action) -> tuple[WagerRange, Policy]:
    """B3: the hands that would take this size, were it the only one."""
    wager, policy = decision.policy.read_unexpected(decision, action)
    is_wanted = (wager.shares * decision.situation.hero_deals).any()
    return (wager, policy) if is_wanted else (as_a_surprise(wager), policy.afresh())


def _after_wager(decision: Decision, wager: WagerRange, expected: bool) -> Floats:
    situation, assumptions = decision.situation, decision.situation.assumptions
    betting = _wagering(decision)
    if expected:
        own, other_size = wager.shares, betting - wager.shares
    elif assumptions.read_any_size or checks_to_aggressor(situation):
        own, other_size = wager.shares, NONE
    else:
        # With no hand at this size, those of the other sizes are the core of the range.
        own, other_size = NONE, betting
    quiet = (1 - own - other_size).clip(0.0) * assumptions.checks_after_bet
    other_size = other_size.clip(0.0) * assumptions.other_size_after_bet
    if own is NONE:
        return _mixed(situation, other_size, quiet, assumptions.mixed_in_after_bet)
    return _mixed(situation, own, other_size + quiet, assumptions.mixed_in_after_bet)


def _wagering(decision: Decision) -> Floats:
    return sum((shares for a, shares in decision.strategy.items() if a.is_wager), NONE)


def _mixed(situation: Situation, core: Floats, mixed_in: Floats, most: float) -> Floats:
    """Both together, with the hands mixed in thinned until they are at most that share."""
    weights = proportions(situation.ranges[situation.hero])
    room, wanted = total(core * weights) * most / (1 - most), total(mixed_in * weights)
    return core + mixed_in * (room / wanted if (core * weights).any() and room < wanted else 1.0)


def _initiative(before: Situation, action: Action) -> int | None:
    if action.is_wager:
        return before.hero
    behind = action.move is Move.CHECK and before.state.acts_after(before.hero, before.villain)
    return None if behind else before.initiative
