"""Other cards for a short problem, which make the same point as its own."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import islice, permutations
from typing import Any

from ....cards.deck import COMBOS, cards_text, combo_index, parse_cards
from ....cards.ranges import Range, parse_range, range_text
from ....formats.errors import InputError
from ....formats.records import load
from ....table.setup import seat_names
from ...kinds.problems.types import combos, narrowing, position, showdown
from ..drawing import shuffled
from ..vary import Json

_DEALS, _TRIES = 16, 200


def _showdown_point(worked: showdown.Worked) -> object:
    return sorted((hand.category, hand.used) for hand in worked.hands), worked.winner == "split"


def _combos_point(worked: combos.Worked) -> object:
    return worked.dealt, worked.on_board < worked.dealt, worked.left < worked.on_board


def _narrowing_point(worked: narrowing.Worked) -> object:
    before, after = worked.before, worked.after
    return len(before.rows), len(after.rows), after.equity < before.equity, 0 < after.equity < 1


# By type: its fixture, its keys that hold ranges, and what a deal must have in common with it.
_TYPES: Mapping[str, tuple[Any, tuple[str, ...], Callable[[Any], object]]] = {
    "showdown": (showdown.Given, (), _showdown_point),
    "combos": (combos.Given, ("hands",), _combos_point),
    "narrowing": (narrowing.Given, ("range", "bets"), _narrowing_point),
}


def other_deals(name: str, keys: Json) -> list[Json]:
    """Whole problems of one type. There are none for a type that is about amounts."""
    if name == "position":
        players = load(position.Given, keys).players
        return [keys | {"seats": list(two)} for two in permutations(seat_names(players), 2)]
    if name not in _TYPES:
        return []
    given, range_keys, point = _TYPES[name]
    wanted, deals = point(load(given, keys).worked()), [keys]
    ranges = {key: parse_range(keys[key]) for key in range_keys}
    for attempt in range(_TRIES):
        deal = _dealt_again(keys, ranges, f"{attempt} {keys}", keeps_ranks=attempt % 4 == 3)
        try:
            if deal not in deals and point(load(given, deal).worked()) == wanted:
                deals.append(deal)
        except InputError:
            continue
        if len(deals) == _DEALS:
            break
    return deals


def _dealt_again(keys: Json, ranges: Mapping[str, Range], seed: str, keeps_ranks: bool) -> Json:
    """With other suits, and other ranks in the same order. Then one card is changed.

    A straight hardly ever survives other ranks, so some deals keep theirs.
    """
    hands = [keys["holding"]] if ranges else keys["hands"]
    groups = [parse_cards(text) for text in (keys["board"], *hands)]
    seen = [card for group in groups for card in group]
    held = [card for each in ranges.values() for combo in each.combos for card in COMBOS[combo]]
    used = sorted({card // 4 for card in (*seen, *held)})
    others = used if keeps_ranks else sorted(islice(shuffled(13, f"{seed} ranks"), len(used)))
    ranks = dict(zip(used, others, strict=True))
    suits = list(shuffled(4, f"{seed} suits"))

    def renamed(card: int) -> int:
        return 4 * ranks[card // 4] + suits[card % 4]

    def moved(hands: Range) -> str:
        weights = [Fraction(0)] * len(COMBOS)
        for combo in hands.combos:
            weights[combo_index(*map(renamed, COMBOS[combo]))] = hands.weights[combo]
        return range_text(Range(tuple(weights)))

    out = seen[next(shuffled(len(seen), f"{seed} out"))]
    into = next(
        c for c in shuffled(52, f"{seed} in") if c // 4 in ranks and (c == out or c not in seen)
    )
    board, *dealt = (cards_text(renamed(into if c == out else c) for c in each) for each in groups)
    if not ranges:
        return {"board": board, "hands": [dealt[at] for at in shuffled(2, f"{seed} seats")]}
    return {"board": board, "holding": dealt[0]} | {k: moved(hands) for k, hands in ranges.items()}
