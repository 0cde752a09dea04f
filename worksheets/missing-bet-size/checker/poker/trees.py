"""What a tree spec offers at a decision, worked out from the hand's history each time."""

from fractions import Fraction
from typing import Any

from ..reading import number
from .betting import Hand, seat_names, tokens
from .sizes import USUAL_BETS, amount_text, written_sizes

LEVELS = {2: "open", 3: "three_bet", 4: "four_bet", 5: "five_bet"}


def level(ip: str, oop: str, call: str = "vpip", per_caller: int = 0) -> dict[str, Any]:
    return {"ip": [ip], "oop": [oop], "call": call, "seats": {}, "per_caller": per_caller}


def street(bets: list[str]) -> dict[str, Any]:
    side = {"bet": bets, "raise": ["55%"]}
    return {"oop": side | {"donk": []}, "ip": side}


NO_LIMITS = dict.fromkeys(("raise_cap", "shove_spr", "add_all_in_spr"))
LIMITS = NO_LIMITS | {"all_in_percent": 67, "merge_percent": 10}
POT = {name: street(bets) for name, bets in USUAL_BETS.items()}
DEFAULTS = {
    "table": {"players": 6, "stack": 100, "stacks": None, "small_blind": "1/2"}
    | dict.fromkeys(("ante", "bb_ante", "straddle", "pot"), 0),
    "preflop": {
        "open": level("2.5bb", "3.5bb", "anyone"),
        "over_limps": level("2.5bb", "2.5bb", per_caller=1),
        "three_bet": level("3x", "4x"),
        "squeeze": {"ip_vs_ip": ["4x"], "ip_vs_oop": ["3.5x"], "seats": {}}
        | {"oop_vs_ip": ["4.5x"], "oop_vs_oop": ["4x"], "per_caller": 0},
        "four_bet": level("2.5x", "2.5x"),
        "cold_four_bet": level("2.5x", "2.5x"),
        "five_bet": level("2.2x", "2.2x"),
        "six_bet": level("2.2x", "2.2x"),
        "limps": ["SB"],
        "cold_calls": {"ip": True, "oop": True, "limit": 1},
        "max_flop_players": 3,
        "max_entering": None,
        "limits": LIMITS | {"raise_cap": 6, "shove_spr": 5},
    },
    "postflop": {"single_raised": POT, "three_bet": POT, "limits": LIMITS},
}


def filled(given: Any, default: Any = DEFAULTS) -> Any:
    """A spec with defaults for all that it leaves out."""
    if not (isinstance(given, dict) and isinstance(default, dict)):
        return given
    return default | {key: filled(value, default.get(key)) for key, value in given.items()}


def seat_name(written: str) -> str:
    return "BTN" if written.upper() == "BU" else written.upper()


class Walk:
    """A hand played through a tree spec, with the list of who raised and called preflop."""

    def __init__(self, given: dict[str, Any]) -> None:
        self.spec = filled(given)
        self.rules, table = self.spec["preflop"], self.spec["table"]
        self.stacks = table["stacks"] or [table["stack"]] * int(number(table["players"]))
        straddles = [table["straddle"]] if number(table["straddle"]) else []
        forced = {"blinds": [table["small_blind"], 1], "straddles": straddles}
        self.hand = Hand(table | forced | {"stacks": self.stacks})
        self.hand.dead += number(table["pot"])
        self.names = seat_names(len(self.stacks))
        self.blinds = {len(self.names) - 1, len(self.names) - 2, *range(len(straddles))}
        self.raises: list[tuple[int, bool]] = []  # who, and whether he was new to the pot
        self.callers: list[int] = []  # since the last raise
        self.entered: set[int] = set()
        self.cold_calls = 0

    @property
    def seat(self) -> int:
        if self.hand.actor is None:
            raise ValueError("the line has nobody to act where it should")
        return self.hand.actor

    def play(self, line: str) -> list[dict[str, Any]]:
        """Play a line. Each preflop decision comes back with its options and the one taken."""
        hand, steps = self.hand, []
        for token in tokens(line):
            if hand.street or token == "/":
                hand.play(token)
                continue
            seat, options, cold, top = self.seat, self.options(), self.is_cold(), hand.top
            most = self.effective()
            if token[0] in "ra" and self.total(token) >= most:
                token = "a" if self.may_raise() else "c"
            hand.play(token)
            if hand.top > top:
                token = "r" + amount_text(hand.top) if hand.behind[seat] else "a"
                self.raises.append((seat, seat not in self.entered))
                self.callers = []
            elif token == "c":
                self.callers.append(seat)
                self.cold_calls += cold
            self.entered |= set() if token in ("f", "x") else {seat}
            if token not in options:
                raise ValueError(f"the line's {token} is not in the tree")
            steps.append({"seat": self.names[seat], "options": options, "taken": token})
        return steps

    def position(self, seat: int) -> str:
        players = len(self.names)
        flop_order = [1, 0] if players == 2 else [players - 2, players - 1, *range(players - 2)]
        if self.raises:
            return "ip" if flop_order.index(seat) > flop_order.index(self.raises[-1][0]) else "oop"
        return "ip" if seat == flop_order[-1] or seat not in self.blinds else "oop"

    def is_cold(self) -> bool:
        hand = self.hand
        owing = [s for s in hand.live if hand.behind[s] and hand.bets[s] < hand.top]
        return bool(self.raises) and self.seat not in self.entered and owing != [self.seat]

    def row(self) -> tuple[str, dict[str, Any], list[str]]:
        """The name of the raise that the actor could make, its settings, and its sizes."""
        count, side = len(self.raises) + 2, self.position(self.seat)
        name = "open" if count == 2 else f"{count}-bet"
        key = LEVELS.get(count, "six_bet")
        if count == 2 and self.callers:
            name, key = "raise over limps", "over_limps"
        elif count == 3 and self.callers:
            caller = self.position(self.callers[-1])
            name, key = f"squeeze over an {caller.upper()} caller", "squeeze"
            side += f"_vs_{caller}"
        elif count == 4 and self.seat not in self.entered:
            name, key = "cold 4-bet", "cold_four_bet"
        cells = self.rules[key]
        named = {seat_name(seat): sizes for seat, sizes in cells["seats"].items()}
        return name, cells, named.get(self.names[self.seat], cells[side])

    def options(self) -> list[str]:
        if not self.hand.to_call(self.seat):
            passive = ["x"]
        elif self.seat not in self.entered and reached(
            len(self.entered), self.rules["max_entering"]
        ):
            return ["f"]
        else:
            passive = ["f", "c"] if self.may_call() else ["f"]
        _, cells, sizes = self.row()
        extra = number(cells["per_caller"]) * len(self.callers) * self.hand.top
        totals = self.wagers(sizes, self.rules["limits"], len(self.raises) + 2, extra)
        return passive + ["a" if to >= self.effective() else "r" + amount_text(to) for to in totals]

    def may_call(self) -> bool:
        hand, side = self.hand, self.position(self.seat)
        if self.effective() <= hand.top or (self.raises and not hand.behind[self.raises[-1][0]]):
            return True
        staying = [s for s in hand.live if hand.bets[s] == hand.top or not hand.behind[s]]
        if reached(len(staying), self.rules["max_flop_players"]):
            return False
        if not self.raises:
            return self.names[self.seat] in map(seat_name, self.rules["limps"])
        cold = self.rules["cold_calls"]
        if self.is_cold() and (not cold[side] or reached(self.cold_calls, cold["limit"])):
            return False
        admitted = ["anyone", side, *(["vpip"] if self.seat in self.entered else [])]
        return self.call_rule() in admitted

    def call_rule(self) -> str:
        faced = LEVELS.get(len(self.raises) + 1, "six_bet")
        if faced == "four_bet" and self.raises[-1][1]:
            faced = "cold_four_bet"
        return str(self.rules[faced]["call"])

    def effective(self) -> Fraction:
        return self.hand.most_callable(self.seat)

    def may_raise(self) -> bool:
        return self.effective() > self.hand.top and self.hand.is_reopened(self.seat)

    def total(self, token: str) -> Fraction:
        return self.hand.total(self.seat, "a" if token == "a" else token[1:])

    def wagers(
        self, sizes: list[str], limits: dict[str, Any], count: int, extra: Fraction
    ) -> list[Fraction]:
        """The totals that the actor may bet or raise to. All-in is the effective stack."""
        hand, most = self.hand, self.effective()
        spr = (most - hand.top) / (hand.pot + hand.to_call(self.seat))
        if not self.may_raise():
            return []
        if reached(count - 1, limits["raise_cap"]):
            return (
                [most]
                if spr <= number(spr if limits["shove_spr"] is None else limits["shove_spr"])
                else []
            )
        asked = (self.total(f"r{size or ''}{unit}") + extra for size, unit in written_sizes(sizes))
        lifted = (max(to, hand.top + hand.full_raise) for to in asked)
        highest = most * number(limits["all_in_percent"] or 100) / 100
        totals = {most if to > highest else to for to in lifted}
        if (
            totals
            and limits["add_all_in_spr"] is not None
            and spr <= number(limits["add_all_in_spr"])
        ):
            totals.add(most)
        kept: list[Fraction] = []
        for to in sorted(totals, reverse=True):
            if not kept or to < kept[0] * (1 - number(limits["merge_percent"] or 0) / 100):
                kept.insert(0, to)
        return kept


def reached(count: int, limit: Any) -> bool:
    return limit is not None and count >= number(limit)
