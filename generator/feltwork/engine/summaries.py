"""A few sentences on a whole decision, and on how the line before it was read."""

from collections.abc import Iterator

from ..formats.numbers import decimal_text
from .conventions import bets_whole_range, checks_to_aggressor
from .decisions import Decision
from .lines import Followed
from .narrowing import Reading
from .plans import Plan
from .shares import mean
from .wording import percent, wager_words


def summary(followed: Followed) -> Iterator[str]:
    """What a coach would say first."""
    state = followed.situation.state
    yield from (_unexpected(reading) for reading in followed.readings if not reading.expected)
    for card in followed.restarts:
        yield f"The {card} leaves no hand that plays this way, so both ranges start afresh (P8)."
    if followed.decision:
        yield from _answering(followed.decision) if state.top_bet else _opening(followed.decision)
    elif len(state.live) == 1:
        yield f"The hand is over: {state.names[state.live[0]]} takes the pot."
    elif not state.is_over:
        yield f"The {state.street.label} betting is over: name the next card in the line."
    else:
        yield "The hand is over: the cards are shown."
    if followed.decision and followed.start.stakes.in_prizes:
        yield "EVs are prize equity, scaled so that the starting pot is worth its size in bb (I4)."
        if followed.situation.on_flop:
            yield "On the flop, prize money is an estimate, right in direction (I5, I6)."


def _unexpected(reading: Reading) -> str:
    before = reading.before
    name, token = before.state.names[before.hero], reading.action.token
    opening = f"No hand in {name}'s range plays {token} here, so"
    if not reading.action.is_wager:
        return f"{opening} the range is left as it was (P8)."
    if before.rules.read_any_size or checks_to_aggressor(before):
        return f"{opening} it is read as the hands that would suit it best, with bluffs (B3)."
    return f"{opening} it is read from the hands that chose otherwise (P8)."


def _opening(decision: Decision) -> Iterator[str]:
    situation = decision.situation
    hero, villain = (situation.state.names[seat] for seat in (situation.hero, situation.villain))
    if checks_to_aggressor(situation) and situation.initiative is None:
        yield f"{hero} checks every hand to {villain}, who limped (P15)."
    elif checks_to_aggressor(situation):
        yield f"{hero} checks every hand, because {villain} has the initiative (P17)."
    elif not any(decision.takes(plan.action) for plan in decision.taken):
        yield f"{hero} checks every hand: at no size does a bet gain enough (P1, P12)."
    else:
        plan = next(plan for plan in decision.taken if decision.takes(plan.action))
        yield _wager(decision, plan, "P11")
        why = "P15" if bets_whole_range(situation) else "P12"
        continues = mean(plan.appraisal.answer.continues, situation.ranges[situation.villain])
        yield (
            f"That one size serves the whole range ({why}). {villain} is expected to continue "
            f"with {percent(continues)} of his ({'B1' if decision.place else 'P3'})."
        )


def _answering(decision: Decision) -> Iterator[str]:
    state = decision.situation.state
    hero = state.names[decision.situation.hero]
    price = percent(decision.faced.appraisal.terms.price) if decision.faced else ""
    yield (
        f"{hero} pays {decimal_text(state.to_call)} into a pot of {decimal_text(state.pot)}, needs "
        f"{price} equity, and continues with {percent(decision.defence)} "
        "of the range (P1)."
    )
    for plan in decision.taken:
        if decision.takes(plan.action):
            yield _wager(decision, plan, "P16")


def _wager(decision: Decision, plan: Plan, rule: str) -> str:
    situation = decision.situation
    weights = situation.ranges[situation.hero]
    share, bluffs = mean(plan.shares, weights), mean(plan.bluffs, weights)
    bluffing = "bluffs" if situation.on_river else "bluffs or semi-bluffs"
    rule = "B1" if decision.place else rule
    return (
        f"{situation.state.names[situation.hero]} {wager_words(plan.action, situation.state)} with "
        f"{percent(share) if share >= 0.005 else 'under 1%'} of the range, and "
        f"{percent(bluffs / share)} of those hands are {bluffing} ({rule})."
    )
