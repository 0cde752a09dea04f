"""Seeded heads-up matches against the bots, with and without being told their profiles.

A deal is one board, played from both seats. Every pair of hole cards is played on it at once, so
the only luck left is the board's, and that of which unlikely lines are followed.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from hashlib import sha256
from statistics import fmean, stdev

import numpy as np

from ....cards.deck import cards_text
from ....cards.evaluator import live_combos
from ....solver.flops import pair_weight
from ....solver.jobs import Job
from ....solver.preflop.classes import CLASS_OF_COMBO, COMBO_COUNTS, unblocked
from ....solver.preflop.matchups import matchups
from ....table.state import State
from ...hand import Hand
from ...postflop.showdowns import Opposition
from ...postflop.sweep import Sweep
from ...profiles import parse_profile
from ...replay import Replay, replay_hand
from ...shares import ALL, Floats
from .bots import BOTS, Bot

STACK, DEALS = 20, 80
# A line that is less likely than this is followed only now and then, and then counts for more.
_LIKELY = 0.12


@dataclass(frozen=True)
class _Deal:
    bot: Bot
    seat: int  # the engine's
    board: tuple[int, ...]

    def value(self, hand: Hand, ours: Floats, his: Floats) -> float:
        """The engine's winnings from here on, times the chance of the line, in big blinds."""
        replay = replay_hand(hand)
        state, shown = replay.played.state, len(replay.played.board)
        if replay.actor is not None:
            return sum(
                self.value(replace(hand, line=f"{replay.played.text} {token}"), *ranges)
                for token, ranges in self._actions(replay, ours, his)
                if pair_weight(*ranges) > 0
            )
        if replay.is_stopped or state.is_over or not min(state.stacks):
            return self._ending(state, shown, ours, his)
        dealt = live_combos(self.board)
        if not shown:
            ours, his = (
                ours * dealt * pair_weight(ALL, ALL) / pair_weight(dealt, dealt),
                his * dealt,
            )
        kept = min(pair_weight(ours, his) / pair_weight(ALL, ALL) / _LIKELY, 1.0)
        luck = sha256(f"{self.board} {self.seat} {hand.line}".encode()).digest()
        if int.from_bytes(luck[:4], "big") >= kept * 2**32:
            return 0.0
        cards = cards_text(self.board[shown : max(shown + 1, 3)])
        return self.value(replace(hand, line=f"{hand.line} {cards}"), ours / kept, his)

    def _actions(
        self, replay: Replay, ours: Floats, his: Floats
    ) -> Iterator[tuple[str, tuple[Floats, Floats]]]:
        state = replay.played.state
        if replay.actor != self.seat:
            is_facing = state.top_bet > (0 if replay.played.board else state.big_blind)
            wagers, goes_on = self.bot.play(replay.played.board, is_facing)
            if not (wager := _wager(replay)):
                wagers = 0 * wagers
            else:
                yield wager, (ours, his * wagers)
            if state.to_call:
                yield "f", (ours, his * (1 - goes_on))
            yield state.passive.token, (ours, his * ((goes_on if state.to_call else 1) - wagers))
        elif replay.preflop_decision:
            for token, shares in replay.preflop_decision.strategy.items():
                yield token, (ours * shares[CLASS_OF_COMBO], his)
        elif replay.postflop and replay.postflop.decision:
            for action, shares in replay.postflop.decision.strategy.items():
                yield action.token, (ours * shares, his)

    def _ending(self, state: State, shown: int, ours: Floats, his: Floats) -> float:
        if len(state.live) == 1:
            share = float(self.seat in state.live)
        elif shown:
            opposition = Opposition(Sweep(self.board), his)
            share = float(np.average(opposition.equity, weights=ours * opposition.unblocked))
        else:
            mine, theirs = (np.bincount(CLASS_OF_COMBO, weights) for weights in (ours, his))
            deals = mine[:, None] * unblocked() * (theirs / COMBO_COUNTS)
            share = float(np.average(matchups().equity, weights=deals))
        matched = min(state.put_in)
        won = float(state.pot - sum(state.put_in) + 2 * matched) * share - float(matched)
        return won * pair_weight(ours, his) / pair_weight(ALL, ALL)


def _wager(replay: Replay) -> str:
    """A bot's bet is three quarters of the pot, and its raise the smallest that is usual."""
    state = replay.played.state
    if replay.preflop_decision:
        return next((token for token in replay.preflop.point.tokens if token[0] in "ra"), "")
    if state.min_raise_to is None:
        return ""
    to = 3 * state.top_bet or state.pot * 3 / 4
    return "a" if to >= state.effective_to else state.wager(to).token


def winnings(bot: Bot, seed: int, is_told: bool) -> float:
    """The engine's, in big blinds a hand, on one deal."""
    board = tuple(sorted(range(52), key=lambda card: sha256(b"%d %d" % (seed, card)).digest())[:5])
    table, values = Hand(players=2, stack=Fraction(STACK)), []
    for seat in (0, 1):
        profiles = {table.seats[1 - seat]: parse_profile(bot.profile)} if is_told else {}
        values.append(_Deal(bot, seat, board).value(replace(table, profiles=profiles), ALL, ALL))
    return fmean(values)


def play_deal(inputs: str) -> bytes:
    name, seed, _ = json.loads(inputs)
    return json.dumps([winnings(BOTS[name], seed, is_told) for is_told in (False, True)]).encode()


def match_jobs(name: str, engine_digest: str) -> list[Job]:
    """The digest is part of each key, so a changed engine plays again."""
    return [Job(play_deal, json.dumps([name, seed, engine_digest]), name) for seed in range(DEALS)]


def match_result(results: Sequence[bytes]) -> dict[str, list[float]]:
    """In big blinds a hundred hands: each mean, and the half-width of its 95% interval."""
    plain, adapted = zip(*map(json.loads, results), strict=True)
    gain = [told - untold for untold, told in zip(plain, adapted, strict=True)]
    return {
        name: [round(100 * fmean(deals), 1), round(200 * stdev(deals) / len(deals) ** 0.5, 1)]
        for name, deals in (("unadapted", plain), ("adapted", adapted), ("gain", gain))
    }
