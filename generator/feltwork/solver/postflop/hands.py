"""A player's hands as the solver looks them up: by their cards, and under a renaming of suits."""

import numpy as np
from numpy.typing import NDArray

from .game import Floats, Game, Ints, Runout


def as_bits(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags).tobytes(), "big")


class Hands:
    """One player's hands, each as two cards.

    A one-card hand gets a second card of its own, past the end of the deck. Two equal hands
    then share both cards, as they do in hold'em.
    """

    def __init__(self, game: Game, player: int) -> None:
        given, self._deck_size = game.hands[player].astype(np.int64), game.card_count
        self._single = given.shape[1] == 1
        self.cards: Ints = np.hstack([given, given + self._deck_size]) if self._single else given
        self.card_count = self._deck_size * (2 if self._single else 1)
        self.weights: Floats = game.weights[player] / game.weights[player].max()
        keys = self._keys(self.cards)
        self._order = np.argsort(keys, kind="stable")
        self._sorted_keys = keys[self._order]
        self._holds = (self.cards == np.arange(self._deck_size)[:, None, None]).any(axis=2)
        self.holding = [as_bits(flags) for flags in self._holds]  # the hands with each card

    def __len__(self) -> int:
        return len(self.cards)

    def _keys(self, cards: Ints) -> Ints:
        keys: Ints = cards.max(axis=1) * self.card_count + cards.min(axis=1)
        return keys

    def find(self, cards: Ints) -> Ints:
        """The place of each pair of cards among these hands, or -1."""
        keys = self._keys(cards)
        near = np.searchsorted(self._sorted_keys, keys).clip(max=len(self) - 1)
        return np.where(self._sorted_keys[near] == keys, self._order[near], -1).astype(np.int64)

    def renamed(self, renaming: Ints) -> Ints:
        """The place of what each hand becomes when its cards are renamed, or -1."""
        whole = np.concatenate([renaming, renaming + self._deck_size]) if self._single else renaming
        return self.find(whole[self.cards])

    def live(self, runout: Runout) -> NDArray[np.bool_]:
        """Which hands hold no card of the runout."""
        blocked: NDArray[np.bool_] = np.logical_or.reduce(self._holds[list(runout)], axis=0)
        return ~blocked

    def meets(self, others: "Hands", reach: Floats) -> Floats:
        """For each of these hands, the total `reach` of the others that share no card with it."""
        by_card = np.bincount(others.cards.ravel(), reach.repeat(2), self.card_count)
        twins = others.find(self.cards)
        total = reach.sum() - by_card[self.cards[:, 0]] - by_card[self.cards[:, 1]]
        met: Floats = total + np.where(twins >= 0, reach[twins], 0)
        # What is left of a total that was all taken off again is only rounding.
        return np.where(met > 1e-12 * reach.sum(), met, 0)
