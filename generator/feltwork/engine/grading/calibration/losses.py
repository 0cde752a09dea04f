"""The engine's EV loss on a spot, what its conventions alone would lose, and where the rest goes.

A spot's loss is the sum of the falls in both players' values. In chips their free values add up to
the pot, so the sum follows from the two locked solves, and the far larger free one is not needed.
"""

from collections.abc import Callable, Sequence

from ....solver.jobs import Job
from ....solver.postflop.holdem import FixedPlay
from ....solver.postflop.solver import Score
from ....table.setup import IP, OOP
from ...postflop.conventions import checks_to_aggressor
from ...postflop.line import PostflopLine
from .locked import locked_job, plays_of

Solve = Callable[[Sequence[Job]], list[Score]]

PARTS = ("opening", "usual bet", "lead", "other bet", "raise")
"""A player's decisions: where nobody has bet; then against the engine's bet, a lead that P17 rules
out, any other bet, and a raise."""


def spot_loss(solve: Solve, start: PostflopLine, gap: float, label: str) -> dict[str, float]:
    """In big blinds: the loss, the least and most that it can be, and the larger exploitability."""
    spot = start.street_spot
    scores = solve([locked_job(spot, gap, label, plays_of(start, seat)) for seat in (OOP, IP)])
    loss = _loss(scores)
    figures = {
        "loss": loss,
        "least": loss - sum(score.gains[seat] for seat, score in enumerate(scores)),
        "most": loss + sum(score.gains[1 - seat] for seat, score in enumerate(scores)),
        "exploitability": max(score.exploitability for score in scores),
    }
    return {name: _in_bb(start, pots) for name, pots in figures.items()}


def spot_floor(solve: Solve, start: PostflopLine, gap: float, label: str) -> float:
    """In big blinds: the loss of two perfect players who keep to one size, and do not lead.

    Each has his best size, which is found by going up and down from the engine's.
    """

    def best(seat: int, line: PostflopLine) -> float:
        def value(*bets: str) -> float:
            job = locked_job(start.street_spot, gap, f"{label}, floor", menu=(seat, ["x", *bets]))
            return solve([job])[0].values[seat]

        decision = line.decision
        if not decision or not decision.taken or checks_to_aggressor(line.situation):
            return value()
        sizes = [action.token for action in decision.wagers]
        size = sizes.index(decision.taken[0].action.token)
        for step in (1, -1):
            while 0 <= size + step < len(sizes) and value(sizes[size + step]) > value(sizes[size]):
                size += step
        return value(sizes[size])

    return _in_bb(start, -best(OOP, start) - best(IP, start.then("x")))


def loss_by_part(solve: Solve, start: PostflopLine, gap: float, label: str) -> dict[str, float]:
    """In big blinds: what each of the `PARTS` adds to the loss, when they are locked in turn."""
    spot, losses = start.street_spot, [0.0]
    plays = [[(_part(start, play), play) for play in plays_of(start, seat)] for seat in (OOP, IP)]
    for last in range(len(PARTS)):
        locked = ([play for part, play in own if part <= last] for own in plays)
        losses.append(_loss(solve([locked_job(spot, gap, label, own) for own in locked])))
    return {part: _in_bb(start, losses[at + 1] - losses[at]) for at, part in enumerate(PARTS)}


def _part(start: PostflopLine, play: FixedPlay) -> int:
    wagers = [token for token in play.line.split() if token != "x"]
    if len(wagers) != 1:
        return PARTS.index("raise" if wagers else "opening")
    bet = start.then(play.line).narrowings[-1]
    if checks_to_aggressor(bet.before):
        return PARTS.index("lead")
    return PARTS.index("usual bet" if bet.expected else "other bet")


def _loss(scores: Sequence[Score]) -> float:
    return -sum(score.values[seat] for seat, score in enumerate(scores))


def _in_bb(start: PostflopLine, pots: float) -> float:
    return round(start.situation.pot_bb * pots, 4) + 0.0
