"""A few sentences on a whole preflop decision, or on how the preflop betting has ended."""

from collections.abc import Iterator

from ...formats.rounding import rounded_parts
from ...solver.preflop.outline import Ending
from ..edits import ByToken
from ..preflop.branches import entered_seats
from ..preflop.decision import PreflopDecision, PreflopSituation
from .moves import does
from .reason import Remark

PREFLOP_ESTIMATE = Remark("Prize money shifts these EVs by a rough estimate.", ("I3", "I6"))
SOLVED_FOR_PRIZES = Remark(
    "This play is solved for the prizes. What later betting risks of them is an estimate.", ("I3",)
)


def decision_summary(decision: PreflopDecision) -> Iterator[Remark]:
    """What a coach would say first."""
    point = decision.situation.point
    if len(point.tokens) == 1:
        yield Remark(
            f"The tree has no choice here: {point.left_out or 'it offers one action'}. That is a "
            f"limit of the tree, not advice; go on with {point.tokens[0]}."
        )
        return

    def plays(strategy: ByToken) -> str:
        taken = decision.situation.frequencies(strategy)
        shares = reversed(list(zip(taken, rounded_parts(list(taken.values()), 3), strict=True)))
        return ", ".join(f"{does(t, point.state)} {share:.1%}" for t, share in shares if share)

    causes = list(_causes(decision))
    yield Remark(f"{point.seat} {plays(decision.strategy)} of the time.", ("F1",))
    if causes and plays(decision.solved) != plays(decision.strategy):
        usual = "For chips" if decision.situation.players.pressure else "In the library"
        yield Remark(f"{usual} he {plays(decision.solved)}.")
    yield from causes
    if point.left_out:
        yield Remark(f"The tree leaves an action out: {point.left_out}.")


def _causes(decision: PreflopDecision) -> Iterator[Remark]:
    players, point = decision.situation.players, decision.situation.point
    names, edit = point.state.names, players.edit(point.path)
    if decision.vs:
        rule = "A1" if set(entered_seats(point)) - {decision.seat} else "A2"
        ways = (" and ".join(players.profiles[seat].traits) or "edited" for seat in decision.vs)
        rivals = ", ".join(f"{names[s]} ({way})" for s, way in zip(decision.vs, ways, strict=True))
        share = players.assumptions.adaptation
        yield Remark(f"He adapts to {rivals}, by {share:.0%} of the change.", (rule,))
    if decision.bubble_factor is not None:
        yield Remark(
            f"In prize money, losing an all-in costs him {decision.bubble_factor:.2f} times what "
            "winning it gains.",
            ("I1", "I2"),
        )
    if (profile := edit.profile(players.profiles[decision.seat])).traits:
        rules = ("R1",) * bool(profile.range) + ("R2",) * bool(profile.aggression)
        yield Remark(f"He is {' and '.join(profile.traits)}.", rules)
    changes = ["sliders"] * edit.has_sliders + ["painted hands"] * bool(edit.paint)
    if changes:
        yield Remark(f"Your {' and '.join(changes)} come on top.", ("R4",))


def ending_summary(situation: PreflopSituation) -> Remark:
    state, ending = situation.point.state, situation.point.ending
    if ending is Ending.FOLDED:
        return Remark(f"The hand is over: {state.names[state.live[0]]} takes the pot.")
    if ending is Ending.ALL_IN:
        return Remark("The betting is over: the cards are shown.")
    if len(state.live) > 2:
        words = f"{len(state.live)} players see the flop. Play there is heads-up, so it stops."
        return Remark(words, ("F4",))
    return Remark("Two players see the flop, with these ranges.", ("F3",))
