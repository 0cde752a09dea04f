"""A few sentences on a whole decision, and on how the line before it was read."""

from collections.abc import Iterator

from ..postflop.conventions import bets_whole_range, checks_to_aggressor
from ..postflop.decision import Decision
from ..postflop.line import PostflopLine
from ..postflop.narrowing import Narrowing
from ..postflop.situation import Situation
from ..postflop.wager_range import WagerRange
from ..shares import mean
from .moves import does
from .numbers import amount, percent
from .reason import Remark

FLOP_ESTIMATE = Remark("On the flop, prize money is an estimate, right in direction.", ("I5", "I6"))


def postflop_summary(postflop: PostflopLine) -> Iterator[Remark]:
    """What a coach would say first."""
    situation, state = postflop.situation, postflop.situation.state
    yield from (_unexpected(each, situation) for each in postflop.narrowings if not each.expected)
    for card in postflop.restarts:
        afresh = f"The {card} leaves no hand that plays this way, so both ranges start afresh."
        yield Remark(afresh, ("P8",))
    if postflop.decision:
        yield from _answering(postflop.decision) if state.top_bet else _opening(postflop.decision)
        yield from _exploited(postflop, postflop.decision)
    elif len(state.live) == 1:
        yield Remark(f"The hand is over: {_name(situation, state.live[0])} takes the pot.")
    elif not state.is_over:
        yield Remark(f"The {state.street.label} betting is over: name the next card in the line.")
    else:
        yield Remark("The hand is over: the cards are shown.")
    if postflop.decision and postflop.start.stakes.in_prizes:
        scaled = "EVs are prize equity, scaled so that the starting pot is worth its size in bb."
        yield Remark(scaled, ("I4",))
        if situation.on_flop:
            yield FLOP_ESTIMATE


def _name(situation: Situation, seat: int) -> str:
    return situation.state.names[seat].upper()


def _unexpected(narrowing: Narrowing, now: Situation) -> Remark:
    before = narrowing.before
    name, deed = _name(before, before.hero), does(narrowing.action.token, before.state)
    where = "here" if before.board == now.board else f"on the {before.state.street.label}"
    opening = f"No hand in {name}'s range {deed} {where}, so"
    if not narrowing.action.is_wager:
        return Remark(f"{opening} the range is left as it was.", ("P8",))
    if before.assumptions.read_any_size or checks_to_aggressor(before):
        words = f"{opening} it is read as the hands that would suit it best, with bluffs."
        return Remark(words, ("B3",) if before.assumptions.read_any_size else ("P8", "P17"))
    return Remark(f"{opening} it is read from the hands that chose otherwise.", ("P8",))


def _opening(decision: Decision) -> Iterator[Remark]:
    situation, method = decision.situation, decision.grounds.method
    hero, villain = (_name(situation, seat) for seat in (situation.hero, situation.villain))
    wager = next((wager for wager in decision.taken if decision.takes(wager.action)), None)
    if wager:
        yield _wager(decision, wager, method.bet_rule)
        continues = mean(wager.appraisal.response.continues, situation.ranges[situation.villain])
        yield Remark(
            f"That one size serves the whole range. {villain} is expected to continue with "
            f"{percent(continues)} of his.",
            ("P15" if bets_whole_range(situation) else "P12", method.response_rule),
        )
    elif checks_to_aggressor(situation) and situation.initiative is None:
        yield Remark(f"{hero} checks every hand to {villain}, who limped.", ("P15",))
    elif checks_to_aggressor(situation):
        words = f"{hero} checks every hand to {villain}, who made the last bet or raise."
        yield Remark(words, ("P17",))
    else:
        yield Remark(f"{hero} checks every hand: at no size does a bet gain enough.", ("P1", "P12"))


def _answering(decision: Decision) -> Iterator[Remark]:
    situation, state = decision.situation, decision.situation.state
    price = percent(decision.faced.appraisal.terms.price) if decision.faced else ""
    yield Remark(
        f"{_name(situation, situation.hero)} pays {amount(float(state.to_call))} into a pot of "
        f"{amount(float(state.pot))}, needs {price} equity, and continues with "
        f"{percent(decision.defence)} of the range.",
        ("P1",),
    )
    for wager in decision.taken:
        if decision.takes(wager.action):
            yield _wager(decision, wager, decision.grounds.method.raise_rule)


def _exploited(postflop: PostflopLine, decision: Decision) -> Iterator[Remark]:
    """R3: why the EVs of a player with a profile may lie far from a balanced player's."""
    situation = decision.situation
    traits = situation.profiles[situation.hero].traits
    is_surprised = decision.faced and not postflop.narrowings[-1].expected
    is_adapted_to = traits and not decision.grounds.method.follows_quotas
    if is_adapted_to and not is_surprised and not checks_to_aggressor(situation):
        hero, villain = (_name(situation, seat) for seat in (situation.hero, situation.villain))
        yield Remark(
            f"{villain} knows that {hero} is {' and '.join(traits)}, and has adjusted. These EVs "
            f"are against that, so they show how {hero} could fight back.",
            ("R3",),
        )


def _wager(decision: Decision, wager: WagerRange, rule: str) -> Remark:
    situation = decision.situation
    weights = situation.ranges[situation.hero]
    share, bluffs = mean(wager.shares, weights), mean(wager.bluffs, weights)
    bluffing = "bluffs" if situation.on_river else "draws or weak hands"
    return Remark(
        f"{_name(situation, situation.hero)} {does(wager.action.token, situation.state)} with "
        f"{percent(share) if share >= 0.005 else 'under 1%'} of the range, and "
        f"{percent(bluffs / share) if bluffs else 'none'} of those are {bluffing}.",
        (rule,),
    )
