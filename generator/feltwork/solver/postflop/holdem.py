"""A hold'em spot as a game for the solver."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ...cards.deck import COMBO_NAMES
from ...cards.evaluator import combo_strengths, live_combos
from ...cards.runouts import renamed_card, suit_symmetries
from ...cards.tables import COMBO_CARDS
from ...formats.errors import InputError, located
from ...table.line import play
from ...table.state import Action
from ...tree import builder
from ...tree.spot import LOCK_ROUNDING, Spot
from .game import Deal, DecisionNode, Floats, Game, Ints, Lock, Node, Runout
from .hands import Hands
from .payoffs import Worth

MAX_NODES = 50_000
MAX_ACTIONS_IN_LINE = 100
SMALLEST_SAMPLE = 4
# Beyond these two, float32 sums would lose the differences that decide a strategy.
MAX_POTS_BEHIND = 10_000
LEAST_SHARE_OF_DEALS = 0.001
_ROUNDING = float(LOCK_ROUNDING)

_Path = tuple[Action | None, ...]


@dataclass(frozen=True)
class FixedPlay:
    """A lock given as numbers: for each token, its share of each of the 1,326 combos."""

    line: str
    strategy: Mapping[str, Sequence[float] | Floats]


class Holdem:
    """A spot's `game`, and which of the 1,326 combos its hands are."""

    def __init__(
        self, spot: Spot, locks: Sequence[FixedPlay] = (), runouts: int | None = None
    ) -> None:
        if runouts is not None and runouts < SMALLEST_SAMPLE:
            raise InputError(f"a sample needs at least {SMALLEST_SAMPLE} cards", "runouts")
        if spot.stack > MAX_POTS_BEHIND * spot.pot:
            raise InputError(f"the solver takes at most {MAX_POTS_BEHIND:,} times the pot", "stack")
        self.spot, self.worth, self.runouts = spot, Worth(spot), runouts
        self.has_other_locks = bool(locks)  # than the spot's
        oop, ip = (
            np.array(hands.weights, dtype=np.float64) * live_combos(spot.board)
            for hands in (spot.ranges.oop, spot.ranges.ip)
        )
        self.combos: tuple[Ints, Ints] = oop.nonzero()[0], ip.nonzero()[0]
        self._locks: dict[_Path, list[Lock]] = {}
        written = [
            FixedPlay(lock.line, {t: list(map(float, r.weights)) for t, r in lock.strategy.items()})
            for lock in spot.locks
        ]
        for index, lock in enumerate([*written, *locks]):
            with located(f"locks[{index}]"):
                self._add_lock(lock)
        self._above_locks = {path[:end] for path in self._locks for end in range(len(path) + 1)}
        self._known: dict[object, tuple[Node, int]] = {}
        # The same card-free node is asked for on every runout.
        self.child = cache(builder.Node.child)
        root, self.decision_nodes = self._convert(spot.tree())
        leaves_cards_out = runouts and len(spot.board) < 5 and runouts < 52 - len(spot.board)
        cards = COMBO_CARDS.astype(np.int64)
        self.game = Game(
            root,
            hands=(cards[self.combos[0]], cards[self.combos[1]]),
            weights=(oop[self.combos[0]], ip[self.combos[1]]),
            strengths=self._strengths,
            deck=tuple(card for card in range(52) if card not in spot.board),
            cards_to_come=5 - len(spot.board),
            symmetries=[
                [renamed_card(card, suits) for card in range(52)]
                for suits in suit_symmetries([spot.board], [])
            ],
            sample=self._sample if leaves_cards_out else None,
        )
        _check_deals(self.game)

    def _strengths(self, runout: Runout) -> tuple[Ints, Ints]:
        strengths = combo_strengths(self.spot.board + runout).astype(np.int64)
        return strengths[self.combos[0]], strengths[self.combos[1]]

    def _sample(self, runout: Runout) -> list[int]:
        return stratified_cards(self.spot.board + runout, self.runouts or 0)

    def _convert(self, node: builder.Node) -> tuple[Node, int]:
        """A node and its count of decisions. Lines that lead to the same state share a subtree."""
        key = node.path if node.path in self._above_locks else (node.state, node.story)
        if key in self._known:
            return self._known[key]
        if len(self._known) >= MAX_NODES or len(node.path) > MAX_ACTIONS_IN_LINE:
            raise InputError(
                f"the tree is too large: the solver takes {MAX_NODES:,} different nodes and "
                f"{MAX_ACTIONS_IN_LINE} actions in a line; use fewer sizes, larger raises, "
                "or a raise_cap under limits",
                "sizes",
            )
        made: Node
        if node.is_deal:
            then, count = self._convert(node.next_street())
            made = Deal(then)
        elif node.state.actor is None:
            made, count = self.worth.ending(node.state), 0
        else:
            below = {action.token: self._convert(node.child(action)) for action in node.actions}
            children = {token: child for token, (child, _) in below.items()}
            made = DecisionNode(node.state.actor, children, tuple(self._locks.get(node.path, ())))
            count = 1 + sum(decisions for _, decisions in below.values())
        self._known[key] = made, count
        return made, count

    def _add_lock(self, lock: FixedPlay) -> None:
        with located("line"):
            node = self.spot.tree().follow(lock.line, self.spot.board)
            if node.state.actor is None:
                raise InputError("ends where nobody is to act")
        steps = play(self.spot.start(), lock.line, self.spot.board).steps
        runout = tuple(step.cards[0] if step.cards else None for step in steps if not step.action)
        combos = self.combos[node.state.actor]
        shares = np.zeros((len(node.actions), len(combos)), dtype=np.float64)
        with located("strategy"):
            for token, given in lock.strategy.items():
                row = node.actions.index(node.follow(token).path[-1])
                shares[row] += np.asarray(given, dtype=np.float64)[combos]
            self._locks.setdefault(node.path, []).append(Lock(_completed(shares, combos), runout))


def _check_deals(game: Game) -> None:
    oop, ip = Hands(game, 0), Hands(game, 1)
    deals = (oop.weights * oop.meets(ip, ip.weights)).sum()
    if deals < LEAST_SHARE_OF_DEALS * oop.weights.sum() * ip.weights.sum():
        cause = f"by weight, under {LEAST_SHARE_OF_DEALS:.1%} of their pairs of hands can be dealt"
        raise InputError(f"{cause}; take out the hands that block each other", "ranges")


def _completed(shares: Floats, combos: Ints) -> Floats:
    """Shares that add up to 1 for each hand named. The rest goes to the one action left, if any."""
    if not (shares >= 0).all():
        raise InputError("a share is a number from 0 to 1")
    total, unnamed = shares.sum(axis=0), shares == 0
    short = (total > 0) & (total < 1 - _ROUNDING)
    for hand in np.flatnonzero(short & (unnamed.sum(axis=0) != 1) | (total > 1 + _ROUNDING))[:1]:
        raise InputError(
            f"the shares of {COMBO_NAMES[combos[hand]]} add up to {total[hand]:.3g}; "
            "make them add up to 1, or leave out just one action to take the rest"
        )
    shares = shares + unnamed * short * (1 - total)
    completed: Floats = shares / np.where(total > 0, shares.sum(axis=0), 1)
    return completed


def stratified_cards(board: Sequence[int], count: int) -> list[int]:
    """`count` next cards, spread evenly over the ranks and the suits. Boards start differently.

    >>> from ...cards.deck import cards_text, parse_cards
    >>> cards_text(stratified_cards(parse_cards("Kh7d2c"), 4))
    '3d6c9sQh'
    """
    deck = [card for card in range(52) if card not in board]
    if count >= len(deck):
        return deck
    # Steps of the golden ratio leave the starts of one board's turns evenly spread.
    seed = sum(board)
    start = seed * 618 % 1000
    drawn: list[int] = []
    for index in range(count):
        rank = deck[(index * 1000 + start) * len(deck) // (count * 1000)] // 4
        free = [card for card in deck if card // 4 == rank and card not in drawn]
        used = [sum(card % 4 == suit for card in drawn) for suit in range(4)]
        drawn.append(min(free, key=lambda card: (used[card % 4], (card + seed + index) % 4)))
    return drawn
