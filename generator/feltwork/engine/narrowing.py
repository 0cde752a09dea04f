"""Following a line: what each action says about the range that took it (P8, P17, B3)."""

from dataclasses import dataclass, replace

from ..table.state import CHECK, Action, Move
from .conventions import checks_to_aggressor
from .decisions import Decision
from .plans import Plan, as_a_surprise, choose_hands, plan_wager, with_shares
from .shares import ALL, NONE, Floats, proportions, total
from .situation import Situation
from .weighed import decide
from .weighing import Place, weigh


@dataclass(frozen=True)
class Reading:
    """An action, as the other player understands it."""

    action: Action
    before: Situation
    after: Situation
    kept: Floats  # the share of its weight that each of the actor's combos keeps
    plan: Plan | None  # of a bet or raise
    expected: bool  # whether any hand of the engine's strategy takes the action
    place: Place | None  # B1: in the weighing, as long as that still describes both ranges


def read_action(decision: Decision, action: Action) -> Reading:
    """The situation after any legal action, with the actor's range narrowed."""
    before = decision.situation
    own = decision.strategy.get(action, NONE)
    expected = decision.takes(action)
    plan, place = None, None if decision.painted.any() else decision.place
    if action.is_wager:
        plan, place = (decision.plans[action], place) if expected else _unexpected(decision, action)
        kept = _after_wager(decision, plan, expected)
    elif not expected:
        kept, place = ALL, None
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
    return Reading(action, before, after, kept, plan, expected, place and place.after(action))


def _unexpected(decision: Decision, action: Action) -> tuple[Plan, Place | None]:
    """B3: the hands that would take this size, were it the only one."""
    situation, place = decision.situation, None
    if decision.place:
        place = decision.place
        if decision.painted.any() or action not in place.thought_of:
            place = weigh(situation, only=action)
        appraisal = decide(situation, decision.faced, place).plans[action].appraisal
        plan = with_shares(appraisal, place.thought_of[action])
    elif weighed := decision.plans.get(action):
        plan = choose_hands(weighed.appraisal)
    else:
        plan = plan_wager(situation, action)
    is_wanted = (plan.shares * situation.hero_deals).any()
    return (plan, place) if is_wanted else (as_a_surprise(plan), None)


def _after_wager(decision: Decision, plan: Plan, expected: bool) -> Floats:
    situation, rules = decision.situation, decision.situation.rules
    wagers = sum((shares for a, shares in decision.strategy.items() if a.is_wager), NONE)
    if expected:
        own, other_size = plan.shares, wagers - plan.shares
    elif rules.read_any_size or checks_to_aggressor(situation):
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
