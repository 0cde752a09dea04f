"""Games whose values are known from the literature, for the code that solves hold'em."""

from collections.abc import Callable, Sequence

import numpy as np

from .game import Deal, DecisionNode, Game, Ints, Node, Runout, fold, showdown


def _single_cards(cards: Sequence[int]) -> Ints:
    return np.array(cards, dtype=np.int64).reshape(-1, 1)


def limit_round(staked: int, bet: int, most_bets: int, then: Callable[[int], Node]) -> Node:
    """A round of limit betting, where each has `staked` so far. `then` gets their new stake."""

    def facing(player: int, bets: int) -> Node:
        lost = staked + (bets - 1) * bet
        actions = {"f": fold(lost if player else -lost), "c": then(staked + bets * bet)}
        if bets < most_bets:
            actions["r"] = facing(1 - player, bets + 1)
        return DecisionNode(player, actions)

    checked_to = DecisionNode(1, {"x": then(staked), "b": facing(0, 1)})
    return DecisionNode(0, {"x": checked_to, "b": facing(1, 1)})


def high_card_game(
    root: Node,
    ranks: tuple[Sequence[float], Sequence[float]],
    weights: tuple[Sequence[float], Sequence[float]],
) -> Game:
    """One street, on which the players' hands are independent and the higher rank wins."""
    first, second = len(ranks[0]), len(ranks[1])
    order = np.unique([*ranks[0], *ranks[1]], return_inverse=True)[1]
    return Game(
        root,
        hands=(_single_cards(range(first)), _single_cards(range(first, first + second))),
        weights=(np.array(weights[0], dtype=np.float64), np.array(weights[1], dtype=np.float64)),
        strengths=lambda _: (order[:first], order[first:]),
    )


def kuhn() -> Game:
    """A jack, a queen and a king, an ante of 1 and one bet of 1. The first player gets −1/18."""
    cards, weights = _single_cards(range(3)), np.ones(3, dtype=np.float64)
    root = limit_round(1, bet=1, most_bets=1, then=showdown)
    return Game(root, (cards, cards), (weights, weights), lambda _: (range(3), range(3)))


def leduc() -> Game:
    """Three ranks in two suits, one board card, and two rounds of up to two bets, of 2 then 4."""
    cards, weights = _single_cards(range(6)), np.ones(6, dtype=np.float64)

    def strengths(runout: Runout) -> tuple[Ints, Ints]:
        ranks = cards[:, 0] // 2
        paired = ranks + 3 * (ranks == runout[0] // 2)
        return paired, paired

    return Game(
        limit_round(1, 2, 2, lambda staked: Deal(limit_round(staked, 4, 2, showdown))),
        hands=(cards, cards),
        weights=(weights, weights),
        strengths=strengths,
        deck=tuple(range(6)),
        cards_to_come=1,
        symmetries=[range(6), [card ^ 1 for card in range(6)]],
    )
