"""The tables of the preflop library, and the errors that its EVs carry."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from ..audit import Audit
from ..reading import UnreadableError, number, read_json
from .betting import Hand

# Only its data is read. A copy of the verifier that has left home has none.
LIBRARY = Path(__file__).parents[2] / "feltwork" / "solver" / "preflop" / "library"


@dataclass(frozen=True)
class Table:
    players: int
    ante: Fraction  # in all
    rake: dict[str, Any] | None  # its percent and its cap

    def start(self, stack: Fraction | int) -> Hand:
        hand = Hand({"stacks": [stack] * self.players, "blinds": ["1/2", 1]})
        hand.dead = self.ante
        return hand

    def less_rake(self, pot: Fraction) -> Fraction:
        """What is paid out of a pot that sees a flop."""
        if not self.rake:
            return pot
        share: Fraction = pot * self.rake["percent"] / 100
        return pot - (share if self.rake["cap"] is None else min(share, self.rake["cap"]))


def asked_table(audit: Audit, asked: dict[str, Any], shown: dict[str, Any]) -> Table:
    """The table that a fixture names. If the library here lacks it, the one `shown` stands."""
    files = sorted(LIBRARY.glob("*/format.json"))
    known = {f.parent.name: read_json(f.name, f.read_bytes(), exact=True) for f in files}
    name = asked.get("table")
    players = number(asked.get("players", shown["players"] if name else 8))
    usual = (own for own in known.values() if own.get("default") and own["players"] == players)
    written = known.get(name) if name else next(usual, None)
    if written is None:
        audit.cannot_check("the table's ante and rake, without the library that holds it")
        written = shown
    if number(written["players"]) != players:
        raise UnreadableError(f"the table has {written['players']} players, not {players}")
    if rake := written.get("rake"):
        cap = None if rake.get("cap") is None else number(rake["cap"])
        rake = {"percent": number(rake.get("percent", 0)), "cap": cap}
    return Table(int(players), number(written.get("ante", 0)), rake)


def is_a_courses(name: str | None) -> bool:
    """Whether a table may be a course's own, since no library here has it."""
    return bool(name) and name not in [file.parent.name for file in LIBRARY.glob("*/format.json")]


def checked_errors(
    audit: Audit, key: str, hand: Hand, tokens: list[str], has_equal_stacks: bool = True
) -> dict[str, float]:
    """Each action's error at a decision before the flop, held to the pot that it can take there.

    Where stacks are equal, whoever is all-in sees no flop with chips to play for.
    """
    if audit.read("format") == 1:
        return dict.fromkeys(tokens, 0.0)
    share, seat = audit.read("results.model_error"), hand.actor or 0
    audit.require(0 < share < 1, "results.model_error is no share of a pot")
    audit.cannot_check("the size of the preflop model's error", "results.model_error")
    errors = {token: audit.read(f"{key}.{token}") for token in tokens}
    call, rivals = hand.to_call(seat), [other for other in hand.live if other != seat]
    closes = all(other in hand.acted_at and hand.bets[other] == hand.top for other in rivals)
    for token, error in errors.items():
        if token == "f" or (has_equal_stacks and (token == "a" or call == hand.behind[seat])):
            audit.expect(f"{key}.{token}", 0.0)
        elif token in ("c", "x") and closes and has_equal_stacks:
            least = share * float(hand.pot + call)
            audit.require(least - 1e-6 <= error < least + 0.01001, f"{key}.{token} is not {least}")
        else:
            audit.require(error >= 0, f"{key}.{token} is negative")
    how = "an EV's error: none without a flop, and for a last call the model's share of the pot"
    audit.cross_checked(key, how)
    return errors
