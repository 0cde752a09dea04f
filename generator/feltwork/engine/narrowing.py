"""Following a line: what each action says about the range that took it (P8, P17, B4)."""

from dataclasses import dataclass, replace

from ..table.state import CHECK, Action, Move
from .decisions import Decision
from .plans import Plan, as_a_surprise, choose_hands, plan_wager
from .shares import ALL, NONE, Floats, proportions, total
from .situation import Situation


@dataclass(frozen=True)
class Reading:
    """An action, as the other player understands it."""

    action: Action
    before: Situation
    after: Situation
    kept: Floats  # the share of its weight that each of the actor's combos keeps
    plan: Plan | None  # of a bet or raise
    expected: bool  # whether any hand of the engine's strategy takes the action


def read_action(decision: Decision, action: Action) -> Reading:
    """The situation after any legal action, with the actor's range narrowed."""
    before = decision.situation
    own = decision.strategy.get(action, NONE)
    expected = decision.takes(action)
    plan = None
    if action.is_wager:
        plan = decision.plans[action] if expected else _unexpected(decision, action)
        kept = _after_wager(decision, plan, expected)
    elif not expected:
        kept = ALL
    elif action == CHECK:
        rules = before.rules
        kept = _mixed(before, own, (1 - own) * rules.bets_after_check, rules.mixed_in_after_check)
    else:
        kept = own
    oop, ip = (w * kept if seat == before.hero else w for seat, w in enumerate(before.ranges))
    after = replace(
        before,
        state=before.state.act(action),
        ranges=(oop, ip),
        initiative=_initiative(before, action),
    )
    return Reading(action, before, after, kept, plan, expected)


def _unexpected(decision: Decision, action: Action) -> Plan:
    """B4: the hands that would take this size, were it the only one."""
    situation, weighed = decision.situation, decision.plans.get(action)
    plan = choose_hands(weighed.appraisal) if weighed else plan_wager(situation, action)
    return plan if (plan.shares * situation.hero_deals).any() else as_a_surprise(plan)


def _after_wager(decision: Decision, plan: Plan, expected: bool) -> Floats:
    situation, rules = decision.situation, decision.situation.rules
    wagers = sum((shares for a, shares in decision.strategy.items() if a.is_wager), NONE)
    if expected:
        own, other_size = plan.shares, wagers - plan.shares
    elif rules.read_any_size:
        own, other_size = plan.shares, NONE
    else:
        # With no hand at this size, those of the other sizes are the core of the range.
        own, other_size = NONE, wagers
    quiet = (1 - own - other_size).clip(0.0) * rules.checks_after_bet
    other_size = other_size.clip(0.0) * rules.other_size_after_bet
    if own is NONE:
        return _mixed(situation, other_size, quiet, rules.mixed_in_after_bet)
    return _mixed(situation, own, other_size + quiet, rules.mixed_in_after_bet)


def _mixed(situation: Situation, core: Floats, mixed_in: Floats, most: float) -> Floats:
    """Both together, with the hands mixed in thinned until they are at most that share."""
    weights = proportions(situation.ranges[situation.hero])
    room, wanted = total(core * weights) * most / (1 - most), total(mixed_in * weights)
    return core + mixed_in * (room / wanted if 0 < room < wanted else 1.0)


def _initiative(before: Situation, action: Action) -> int | None:
    if action.is_wager:
        return before.hero
    behind = action.move is Move.CHECK and before.state.acts_after(before.hero, before.villain)
    return None if behind else before.initiative
