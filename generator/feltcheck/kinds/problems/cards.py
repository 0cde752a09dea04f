"""The short problems on cards, by looking at every five and every holding."""

from fractions import Fraction
from itertools import combinations
from typing import Any

from ...audit import Audit
from ...poker.cards import CATEGORIES, CLASSES, five_card_strength, read_cards, spell, strength
from ...poker.classes import CLASS_OF
from ...poker.ranges import Weights, read_range, without
from ...poker.showdown import showdowns

Json = dict[str, Any]
SAID = {
    "trips": "three of a kind",
    "quads": "four of a kind",
    "high card": "high card",
    "two pair": "two pair",
}


def showdown(given: Json, audit: Audit, key: str) -> Json:
    board, hands, strengths = read_cards(given["board"]), [], []
    for index, cards in enumerate(map(read_cards, given["hands"])):
        best = strength(board + cards)
        fives = [
            five for five in combinations(board + cards, 5) if five_card_strength(five) == best
        ]
        used = min(len({*five} & {*cards}) for five in fives)
        shown = audit.read(f"{key}.hands.{index}.five")
        fewest = [{*five} for five in fives if len({*five} & {*cards}) == used]
        audit.require({*read_cards(shown)} in fewest, f"{shown} are not the best five cards")
        category = SAID.get(CATEGORIES[best[0]], f"a {CATEGORIES[best[0]]}")
        hands.append({"cards": "".join(cards), "five": shown, "category": category, "used": used})
        strengths.append(best)
    winner = "split" if len({*strengths}) == 1 else ("you", "he")[strengths.index(max(strengths))]
    return {"board": "".join(board), "hands": hands, "winner": winner}


def combos(given: Json, audit: Audit, key: str) -> Json:
    board, holding = read_cards(given["board"]), read_cards(given["holding"])
    hands, text = _range(given["hands"], audit, f"{key}.hands")
    seen = {"dealt": [], "on_board": board, "left": board + holding}
    counts = {name: Fraction(len(without(hands, cards))) for name, cards in seen.items()}
    return {"hands": text, "board": "".join(board), "holding": "".join(holding)} | counts


def narrowing(given: Json, audit: Audit, key: str) -> Json:
    board, holding = read_cards(given["board"]), read_cards(given["holding"])
    found: Json = {"board": "".join(board), "holding": "".join(holding)}
    ours = spell(holding)
    for name, written in (("before", given["range"]), ("after", given["bets"])):
        hands, text = _range(written, audit, f"{key}.{name}.range")
        live = without(hands, board + holding)
        rows: list[Json] = []
        for hand in CLASSES:
            if part := {combo: w for combo, w in live.items() if CLASS_OF[combo] == hand}:
                met = showdowns([ours], part, board)[ours]
                rows.append(
                    {
                        "hand": hand,
                        "combos": met.met,
                        "beaten": met.won,
                        "unbeaten": met.met - met.won,
                    }
                )
        whole = showdowns([ours], live, board)[ours]
        found[name] = {
            "range": text,
            "rows": rows,
            "combos": whole.met,
            "beaten": whole.won,
            "equity": whole.won / whole.met,
            "by_hand": sum(row["beaten"] / row["combos"] for row in rows) / len(rows),
        }
    return found


def _range(written: str, audit: Audit, key: str) -> tuple[Weights, str]:
    """The range of the inputs, and the record's own spelling of it."""
    hands, shown = read_range(written), audit.read(key)
    audit.require(read_range(shown) == hands, f"{key} is not the range of the inputs")
    return hands, shown
