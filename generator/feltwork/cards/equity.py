"""All-in equity of two to ten hands or weighted ranges: exact where it can be, else sampled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from ..formats.errors import InputError
from .deck import CARD_NAMES, COMBOS, cards_text
from .enumeration import Report, enumerate_outcomes
from .ranges import Range
from .sampling import sample_outcomes

MAX_PLAYERS = 10
DEFAULT_SAMPLES = 1_000_000
# With fewer deals, very uneven weights make the standard error itself unreliable.
MIN_SAMPLES, MAX_SAMPLES = 20_000, 1_000_000_000


@dataclass(frozen=True)
class Equities:
    """For each player: his share of the pot, how often he wins it alone, and how often he splits.

    `error` is None for an exact result. For a sampled one it is each equity's standard error.
    """

    equity: tuple[Fraction, ...]
    wins: tuple[Fraction, ...]
    ties: tuple[Fraction, ...]
    error: tuple[float, ...] | None = None


def equities(
    ranges: Sequence[Range],
    board: Sequence[int] = (),
    dead: Sequence[int] = (),
    *,
    samples: int = DEFAULT_SAMPLES,
    seed: int = 0,
    report: Report = lambda share: None,
) -> Equities:
    """Every deal with no card twice counts by the product of its weights; a k-way tie gives 1/k.

    >>> from .deck import parse_board
    >>> from .ranges import parse_range
    >>> hands = [parse_range("AsKd"), parse_range("AhKh")]
    >>> result = equities(hands, parse_board("2h7h9c3s"))
    >>> result.equity[0], result.wins[0], result.ties[0]
    (Fraction(35, 88), Fraction(0, 1), Fraction(35, 44))
    """
    _check_table(len(ranges), board, dead)
    if not MIN_SAMPLES <= samples <= MAX_SAMPLES:
        raise InputError(f"must be from {MIN_SAMPLES:,} to {MAX_SAMPLES:,}", "samples")
    if seed < 0:
        raise InputError("cannot be negative", "seed")
    weights = [hands.whole_weights() for hands in _possible(ranges, board, dead)]

    counted = enumerate_outcomes(weights, board, dead, report)
    if counted is not None:
        if not any(counted.values()):
            raise InputError("no deal gives every player a hand without using a card twice")
        return _shares(counted, len(ranges))

    sampled = sample_outcomes(weights, board, dead, samples, seed, report)
    outcomes, squares = ({k: Fraction(v) for k, v in enumerate(s.tolist()) if v} for s in sampled)
    if not outcomes:
        raise InputError(f"the ranges overlap so much that {samples:,} tries found no deal")
    result = _shares(outcomes, len(ranges))
    total = sum(outcomes.values())
    variances = (
        sum(square * (_share(winners, player) - mean) ** 2 for winners, square in squares.items())
        for player, mean in enumerate(result.equity)
    )
    error = tuple(sqrt(variance / total**2) for variance in variances)
    return Equities(result.equity, result.wins, result.ties, error)


def _check_table(players: int, board: Sequence[int], dead: Sequence[int]) -> None:
    if not 2 <= players <= MAX_PLAYERS:
        raise InputError(f"equity needs 2 to {MAX_PLAYERS} hands or ranges, not {players}")
    if len(board) not in (0, 3, 4, 5) or len(set(board)) < len(board):
        raise InputError("a board has 3, 4 or 5 different cards", "board")
    if twice := [card for card in dead if [*board, *dead].count(card) > 1]:
        raise InputError(f"{CARD_NAMES[twice[0]]} is on the board or dead already", "dead")
    if len(dead) + 2 * players + 5 > 52:
        cause = f"{len(dead)} dead cards leave too few for {players} hands and a board"
        raise InputError(cause, "dead")


def _possible(ranges: Sequence[Range], board: Sequence[int], dead: Sequence[int]) -> list[Range]:
    """The ranges without the board and the dead cards. None of them may be left empty."""
    possible = list(ranges)
    for player, hands in enumerate(ranges):
        if not hands.combos:
            raise InputError("holds no hand with any weight", f"range {player + 1}")

    def remove(cards: Sequence[int], place: str, holder: int | None = None) -> None:
        for player, hands in enumerate(possible):
            if player != holder and cards:
                possible[player] = hands.without(cards)
                if not possible[player].combos:
                    needed = [
                        card for card in cards if any(card in COMBOS[c] for c in hands.combos)
                    ]
                    cause = f"no hand is left, with {cards_text(needed)} {place}"
                    raise InputError(cause, f"range {player + 1}")

    remove(board, "on the board")
    remove(dead, "dead")
    unblocked = list(possible)
    # Taking out the cards that another player is sure to hold only serves a clearer message.
    for holder in range(len(possible)):
        first, *others = (COMBOS[combo] for combo in possible[holder].combos)
        certain = [card for card in first if all(card in other for other in others)]
        remove(certain, f"in range {holder + 1}", holder)
    return unblocked


def _share(winners: int, player: int) -> Fraction:
    return Fraction(winners >> player & 1, winners.bit_count())


def _shares(outcomes: Mapping[int, int | Fraction], players: int) -> Equities:
    total = Fraction(sum(outcomes.values()))
    equity, wins, ties = [], [], []
    for player in range(players):
        mine = {winners: weight for winners, weight in outcomes.items() if winners >> player & 1}
        alone = mine.get(1 << player, 0)
        equity.append(sum(weight * _share(key, player) for key, weight in mine.items()) / total)
        wins.append(alone / total)
        ties.append((sum(mine.values()) - alone) / total)
    return Equities(tuple(equity), tuple(wins), tuple(ties))
