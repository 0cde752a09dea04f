"""A subgame as the contents of a workspace: its tree, its ranges, and what values its ends."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ....compiled.program import LANES
from ....table.setup import IP, OOP
from ...shares import Floats
from . import fields as f
from .betting_tree import BettingNode, BettingTree
from .equities import equity_contents
from .river_games import river_contents
from .subgame import Subgame
from .value_network import network_contents
from .workspace import Contents, floats, of_seat, room, words

MOST_ITERATIONS = 2048
# B2: the betting on the rivers after a turn, in pots. A raise is all-in, if that is no more.
_RIVER_BET, _RIVER_RAISE = 2 / 3, 4.0


class Layout:
    def __init__(self, game: Subgame) -> None:
        self._game, tree = game, game.tree
        ends = [index for index, node in enumerate(tree) if not node.state]
        self._leaves = [end for end in ends if tree[end].pots_behind and game.looks_ahead]
        folds = [end for end in ends if tree[end].folder is not None]
        self._shown = [*self._leaves, *sorted(set(ends) - {*self._leaves, *folds})]
        self._ends = [*self._shown, *folds]
        self._nodes = _node_table(tree)
        self._widths = [_whole(len(slots.leaders), LANES) for slots in game.slots]

    def contents(self) -> Contents:
        game, situation = self._game, self._game.situation
        contents: Contents = {
            f.CARDS_TO_COME: 5 - len(situation.board),
            f.NODE_COUNT: len(game.tree),
            f.LEAF_SHEETS: _sheets(self._leaves),
            f.SHOWDOWN_SHEETS: _sheets(self._shown),
            f.SHEETS: _sheets(self._ends),
            f.NODES: words(self._nodes),
            f.MARGINS: floats([game.margin(node) for node in game.tree]),
            f.STEPS: room(MOST_ITERATIONS, f.STEP_SIZE),
            f.CARD_SUMS: room(52, LANES),
            f.LEVELS: room(f.RIVERS, f.LEVEL_COUNT, LANES),
            f.SCRATCH: room(f.SCRATCH_VECTORS, LANES),
        }
        payoffs = self._payoffs()
        for seat in (OOP, IP):
            own = self._range(seat) | self._strategy(seat) | self._sheets(seat)
            own[f.PAYOFFS] = floats(payoffs[seat].reshape(-1, LANES, f.PAYOFF_COUNT).swapaxes(1, 2))
            contents |= of_seat(seat, own)
        if not situation.on_river:
            contents |= equity_contents(game, self._widths, _sheets(self._shown))
        if situation.on_flop and self._leaves:
            behind = [game.tree[leaf].pots_behind for leaf in self._leaves]
            contents |= network_contents(game.abstraction.by_bucket, behind)
        elif self._leaves:
            contents |= river_contents(situation.board, game.seating, _sheets(self._leaves))
        return contents

    def _range(self, seat: int) -> Contents:
        game = self._game
        mine, his = game.slots[seat], game.slots[1 - seat]
        buckets = 0 * mine.of_combo if game.situation.on_river else game.bucket_of(seat)
        twins, strengths = mine.twins(his), mine.strengths[mine.leaders]
        twins[twins < 0] = self._widths[1 - seat]
        return {
            f.COMBOS: len(mine.combos),
            f.SLOTS: len(mine.leaders),
            f.WIDTH: self._widths[seat],
            f.COMBO_TABLE: words(LANES * np.column_stack([mine.cards, mine.of_combo, buckets])),
            f.SLOT_TABLE: words(np.column_stack([mine.leaders, LANES * twins])),
            f.EVERYONE: words(np.full(len(strengths), len(his.combos))),
            f.WEAKER: words(his.strengths.searchsorted(strengths)),
            f.NO_BETTER: words(his.strengths.searchsorted(strengths, "right")),
            f.SIZES: floats(mine.sizes, self._widths[seat]),
        }

    def _strategy(self, seat: int) -> Contents:
        """A matrix has one more row than there are nodes, for the lanes that hold no end."""
        nodes = len(self._game.tree)
        matrices = dict.fromkeys(range(f.SHARES, f.SOURCES), room(nodes + 1, self._widths[seat]))
        return {**matrices, **dict.fromkeys((f.PLAYED, f.SUBSIDISED, f.TRUST), room(nodes))}

    def _sheets(self, seat: int) -> Contents:
        width, leaf_sheets = self._widths[seat], _sheets(self._leaves)
        spare = [len(self._game.tree)] * (-len(self._ends) % LANES)
        reach_nodes = [self._nodes[end][f.REACH_NODES + seat] for end in self._ends]
        return {
            f.SOURCES: words([width * node for node in (*reach_nodes, *spare)]),
            f.TARGETS: words([width * node for node in (*self._ends, *spare)]),
            f.ARRIVALS: room(_sheets(self._ends), width + 1, LANES),
            f.MEAN_FUTURE: room(leaf_sheets, width + 1, LANES),
            f.FUTURE_MASS: room(leaf_sheets, LANES),
            **dict.fromkeys((f.MET, f.WON, f.UNBEATEN, f.FUTURE), room(width + 1, LANES)),
        }

    def _payoffs(self) -> Floats:
        """[seat, end, field], in pots."""
        situation = self._game.situation
        payoffs = np.zeros((2, _sheets(self._ends) * LANES, f.PAYOFF_COUNT), dtype=np.float64)
        payoff_of = cache(situation.payoff)
        for place, index in enumerate(self._ends):
            end = self._game.tree[index]
            for seat in (OOP, IP):
                payoff, own = payoff_of(seat, end.bet), payoffs[seat, place]
                own[f.LOSS] = payoff.win if end.folder == 1 - seat else payoff.lose
                if end.folder is None:
                    own[f.TIE], own[f.WIN] = payoff.tie - payoff.lose, payoff.win - payoff.tie
        payoffs /= situation.pot_bb
        behind = [self._game.tree[leaf].pots_behind for leaf in self._leaves]
        leaves = payoffs[:, : len(behind)]
        leaves[..., f.LATER] = leaves[..., f.TIE] + leaves[..., f.WIN]
        leaves[..., f.RIVER_BET] = np.minimum(behind, _RIVER_BET)
        leaves[..., f.RIVER_RAISE] = np.minimum(behind, _RIVER_RAISE)
        return payoffs


def _whole(count: int, unit: int) -> int:
    return count + -count % unit


def _sheets(ends: Sequence[int]) -> int:
    return _whole(len(ends), LANES) // LANES


def _node_table(tree: BettingTree) -> list[list[int]]:
    def record(node: BettingNode) -> list[int]:
        actor = f.NOBODY if node.actor is None else node.actor
        return [actor, node.children.start, node.children.stop, 0, 0]

    table = [record(node) for node in tree]
    for index, node in enumerate(tree):
        for child in node.children:
            table[child][f.REACH_NODES :] = table[index][f.REACH_NODES :]
            table[child][f.REACH_NODES + table[index][f.ACTOR]] = child
    return table
