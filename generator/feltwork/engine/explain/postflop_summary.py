"""A few sentences on a whole decision, and on how the line before it was read."""

from collections.abc import Iterator

from ...formats.numbers import decimal_text
from ..postflop.conventions import bets_whole_range, checks_to_aggressor
from ..postflop.decision import Decision
from ..postflop.line import PostflopLine
from ..postflop.narrowing import Narrowing
from ..postflop.wager_range import WagerRange
from ..shares import mean
from .numbers import percent, wager_words


def postflop_summary(postflop: PostflopLine) -> Iterator[str]:
    """What a coach would say first."""
    state = postflop.situation.state
    yield from (
        _unexpected(narrowing) for narrowing in postflop.narrowings if not narrowing.expected
    )
    for card in postflop.restarts:
        yield f"The {card} leaves no hand that plays this way, so both ranges start afresh (P8)."
    if postflop.decision:
        yield from _answering(postflop.decision) if state.top_bet else _opening(postflop.decision)
    elif len(state.live) == 1:
        yield f"The hand is over: {state.names[state.live[0]]} takes the pot."
    elif not state.is_over:
        yield f"The {state.street.label} betting is over: name the next card in the line."
    else:
        yield "The hand is over: the cards are shown."
    if postflop.decision and postflop.start.stakes.in_prizes:
        yield "EVs are prize equity, scaled so that the starting pot is worth its size in bb (I4)."
        if postflop.situation.on_flop:
            yield "On the flop, prize money is an estimate, right in direction (I5, I6)."


def _unexpected(narrowing: Narrowing) -> str:
    before = narrowing.before
    name, token = before.state.names[before.hero], narrowing.action.token
    opening = f"No hand in {name}'s range plays {token} here, so"
    if not narrowing.action.is_wager:
        return f"{opening} the range is left as it was (P8)."
    if before.assumptions.read_any_size or checks_to_aggressor(before):
        return f"{opening} it is read as the hands that would suit it best, with bluffs (B3)."
    return f"{opening} it is read from the hands that chose otherwise (P8)."


def _opening(decision: Decision) -> Iterator[str]:
    situation = decision.situation
    hero, villain = (situation.state.names[seat] for seat in (situation.hero, situation.villain))
    if checks_to_aggressor(situation) and situation.initiative is None:
        yield f"{hero} checks every hand to {villain}, who limped (P15)."
    elif checks_to_aggressor(situation):
        yield f"{hero} checks every hand, because {villain} has the initiative (P17)."
    elif not any(decision.takes(wager.action) for wager in decision.taken):
        yield f"{hero} checks every hand: at no size does a bet gain enough (P1, P12)."
    else:
        wager = next(wager for wager in decision.taken if decision.takes(wager.action))
        yield _wager(decision, wager, decision.grounds.method.bet_rule)
        why = "P15" if bets_whole_range(situation) else "P12"
        continues = mean(wager.appraisal.response.continues, situation.ranges[situation.villain])
        yield (
            f"That one size serves the whole range ({why}). {villain} is expected to continue "
            f"with {percent(continues)} of his ({decision.grounds.method.response_rule})."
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
    for wager in decision.taken:
        if decision.takes(wager.action):
            yield _wager(decision, wager, decision.grounds.method.raise_rule)


def _wager(decision: Decision, wager: WagerRange, rule: str) -> str:
    situation = decision.situation
    weights = situation.ranges[situation.hero]
    share, bluffs = mean(wager.shares, weights), mean(wager.bluffs, weights)
    name = situation.state.names[situation.hero]
    bluffing = "bluffs" if situation.on_river else "bluffs or semi-bluffs"
    return (
        f"{name} {wager_words(wager.action, situation.state)} with "
        f"{percent(share) if share >= 0.005 else 'under 1%'} of the range, and "
        f"{percent(bluffs / share)} of those hands are {bluffing} ({rule})."
    )
