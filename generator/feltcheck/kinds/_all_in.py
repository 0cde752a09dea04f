"""What the checkers of an all-in share: the big blind's chances, and what each answer leaves."""

import hashlib
from fractions import Fraction
from math import comb
from typing import Any

from ..audit import Audit
from ..poker.betting import Hand, seat_names
from ..poker.bounties import expect_hunt
from ..poker.cards import CLASSES
from ..poker.classes import CLASS_OF, class_named
from ..poker.prizes import prize_equity
from ..poker.ranges import read_range, without
from ..reading import number, read_json, share

# Of the digests of the table's rows, which are the same for every sheet. Feltwork's tests count the
# table again.
ROWS_SHA256 = "4e049d069a62f92092bdf9766039f3c7d452260a773249391c4669d28b6b85eb"
BOARDS = comb(48, 5)


class AllIn:
    """Reads the fixture, and expects the givens that both kinds record."""

    def __init__(self, inputs: dict[str, Any], audit: Audit, model: str | None) -> None:
        self.inputs, self.has_ties = inputs, audit.read("format") > 1
        self.stacks = [number(stack) for stack in inputs["stacks"]]
        self.prizes = [number(prize) for prize in inputs["payouts"]][: len(self.stacks)]
        self.names, self.hero = seat_names(len(self.stacks)), len(self.stacks) - 1
        self.shover = self.names.index(inputs["shover"].strip().upper())
        self.hunt = expect_hunt(audit, inputs, self.stacks, self.prizes, model)
        if inputs.get("equity") is None:
            self.wins, self.ties = count_showdowns(inputs, audit)
        else:
            self.wins, self.ties = share(inputs["equity"]), Fraction(0)
            audit.expect("results", {"counted": None} if self.has_ties else {})
        seats = zip(self.names, self.stacks, strict=True)
        audit.expect(
            "results",
            {
                "seats": [{"name": name, "stack": stack} for name, stack in seats],
                "prizes": self.prizes,
                "blinds": [number(blind) for blind in inputs.get("blinds") or ()],
                "ante": number(inputs.get("ante", 0)),
                "bb_ante": number(inputs.get("bb_ante", 0)),
                "equity": self.wins + self.ties / 2,
            },
        )
        audit.recomputed("the stacks after each outcome, by replaying the hand; their prize equity")

    def stacks_after(self, shover: int, outcome: str) -> list[Fraction]:
        hand = Hand(self.inputs | {"blinds": self.inputs.get("blinds") or (0, 0)})
        callers = [shover] if outcome == "fold" else [shover, self.hero]
        stake = min(hand.put_in[seat] + hand.behind[seat] for seat in callers)
        pot = hand.pot
        for seat in callers:
            pot += stake - hand.put_in[seat]
            hand.behind[seat] -= stake - hand.put_in[seat]
        winners = {"win": [self.hero], "tie": callers}.get(outcome, [shover])
        for seat in winners:
            hand.behind[seat] += pot / len(winners)
        return hand.behind

    def worth(self, shover: int, outcome: str, model: str) -> Fraction:
        stacks = self.stacks_after(shover, outcome)
        if model == "chips":
            return stacks[self.hero]
        if model == "icm" or not self.hunt:
            return prize_equity(stacks, self.prizes, self.hero)
        pairs = (self.hero, shover), (shover, self.hero)
        busts = [(winner, loser) for winner, loser in pairs if not stacks[loser]]
        return self.hunt.worth(model, stacks, self.prizes, self.hero, busts)

    def choice(self, shover: int, model: str, scale: Fraction | int = 1) -> dict[str, Any]:
        fold, win, lose, tie = (
            scale * self.worth(shover, outcome, model) for outcome in ("fold", "win", "lose", "tie")
        )
        call = self.wins * win + self.ties * tie + (1 - self.wins - self.ties) * lose
        return {
            "fold": fold,
            "win": win,
            "lose": lose,
            "risk": fold - lose,
            "gain": win - fold,
            "equity_needed": (fold - lose) / (win - lose),
            "call_ev": call - fold,
            "verdict": "call" if call > fold else "fold" if call < fold else "either",
        } | ({"tie": tie} if self.has_ties else {})


def count_showdowns(inputs: dict[str, Any], audit: Audit) -> tuple[Fraction, Fraction]:
    """The hand's chances of a win and of a tie, from its row of the table of showdowns."""
    evidence = read_json("showdowns.json", audit.attachment("showdowns.json"), exact=False)
    hand, row, digests = class_named(inputs["hand"]), evidence["won_and_lost"], evidence["rows"]
    is_whole = _digest(digests) == ROWS_SHA256
    is_own = _digest(row)[:32] == digests.split()[CLASSES.index(hand)]
    audit.require(is_whole and is_own, "the table of showdowns in showdowns.json is altered")
    counts = [int(word) for word in row.split()]
    won, lost = (dict(zip(CLASSES, counts[at:], strict=False)) for at in (0, len(CLASSES)))
    weights = read_range(inputs["range"])
    deals, weighed = dict.fromkeys(CLASSES, 0), dict.fromkeys(CLASSES, Fraction(0))
    for mine in (combo for combo, name in CLASS_OF.items() if name == hand):
        for his in without(dict.fromkeys(CLASS_OF, Fraction(1)), (mine[:2], mine[2:])):
            deals[CLASS_OF[his]] += 1
            if his in weights:
                weighed[CLASS_OF[his]] += weights[his]
    boards = BOARDS * sum(weighed.values())
    wins, losses = (
        Fraction(sum(weighed[his] * part[his] / deals[his] for his in CLASSES), boards)
        for part in (won, lost)
    )
    text = audit.read("results.counted.range")
    audit.require(read_range(text) == weights, "results.counted.range is not the fixture's range")
    chances = {"wins": wins, "ties": 1 - wins - losses, "losses": losses}
    held = sum(weights.values()) / Fraction(len(CLASS_OF))
    audit.expect("results.counted", {"hand": hand, "range": text, "share": held} | chances)
    audit.recomputed("the hand's equity, by weighing every deal of the range")
    audit.cannot_check("the table of showdowns is held to a checksum, not dealt again")
    return wins, 1 - wins - losses


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
