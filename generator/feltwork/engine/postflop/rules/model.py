"""One situation, as the rule model sees it."""

from dataclasses import dataclass
from functools import cached_property

from ...shares import Floats, Ranking, mean
from ..showdowns import Opposition
from ..situation import Situation
from .advantage import range_advantage
from .assumptions import RuleAssumptions
from .realisation import passive_ev


@dataclass(frozen=True, eq=False)
class RuleModel:
    """It keeps what every size of bet at a decision has in common."""

    situation: Situation
    assumptions: RuleAssumptions

    @cached_property
    def passive_ev(self) -> Floats:
        """P1: each combo's EV if the hero checks or calls."""
        return passive_ev(self.situation, self.assumptions)

    @cached_property
    def villain_strength(self) -> Floats:
        """P3: how often each of his combos is ahead now, with a bonus for draws."""
        situation = self.situation
        ahead, in_the_end = situation.villain_now.equity, situation.against_hero.equity
        return ahead + situation.villain_draws * self.assumptions.draw_bonus * (in_the_end - ahead)

    @cached_property
    def villain_ranking(self) -> Ranking:
        return Ranking(self.villain_strength)

    @cached_property
    def advantage(self) -> float:
        """P10: the equity that the flop adds to the hero's range. It counts until someone bets."""
        situation = self.situation
        if not situation.on_flop or situation.state.top_bet:
            return 0.0
        starting = situation.conditions.ranges
        ranges = (starting[situation.hero], starting[situation.villain])
        on_board = Opposition(situation.showdowns.in_the_end(situation.hero), ranges[1])
        return range_advantage(ranges, mean(on_board.equity, ranges[0] * on_board.unblocked))
