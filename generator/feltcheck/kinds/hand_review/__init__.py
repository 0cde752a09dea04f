"""Check the review of a hand, by playing the hand and the tree side by side."""

import re
from copy import deepcopy
from fractions import Fraction
from typing import Any

from ...audit import Audit
from ...poker.betting import STREETS, ZERO, Hand, tokens
from ...reading import number, share
from .asked import questions, worked_key
from .recorded import Recorded, WholeWalk, share_of_pot
from .verdicts import check_verdicts

__all__ = ["check", "labels", "questions", "worked_key"]


def labels(inputs: dict[str, Any]) -> list[str]:
    return ["exact", "heuristic"] if inputs.get("advice") else ["exact"]


def check(inputs: dict[str, Any], audit: Audit) -> None:
    hand = Recorded(inputs)
    hero, seats = hand.seat_of(inputs["hero"]), seated(inputs, hand)
    shadow = Shadow(inputs, hand, keeps_all_ins=audit.read("format") > 1)
    deeds: list[dict[str, Any]] = []
    rounds: list[dict[str, Any]] = []
    prices: list[Any] = []
    for token in tokens(inputs["line"]):
        seat = hand.actor
        if seat is None:
            hand.play(token)
            continue
        twin, street = shadow.reach(seat, token), STREETS[hand.street]
        if not rounds or rounds[-1]["street"] != street:
            rounds.append(opening(hand, hero, twin, shadow.partner.get(hero)))
        here, there = odds(hand, seat), twin and odds(twin, shadow.partner[seat])
        entered = {d["seat"] for d in deeds if d["move"] != "fold"} | {hand.names[hero]}
        is_opened = any(d["size"] is not None for d in deeds)
        shadow.follow(seat, token)
        deeds.append(act(hand, hand.names[seat], token))
        shadow.note(deeds[-1])
        move = deeds[-1]["move"]
        if here and (
            move == "call" or (is_opened and (token != "f" or hand.names[seat] in entered))
        ):
            prices.append(
                {"street": street, "seat": hand.names[seat], "move": move, "odds": here}
                | {"left_out": here["to_call"] / here["pot"], "tree": there}
                | {"drift": there and there["needed"] - here["needed"]}
            )
        if hand.actor is None:
            close(hand, rounds[-1])
    is_over = hand.street == 3 or sum(bool(hand.behind[seat]) for seat in hand.live) < 2
    audit.require(hand.actor is None and is_over, "the line stops before the hand is over")
    stated = None if inputs.get("stated_pot") is None else number(inputs["stated_pot"])
    audit.require(stated in (None, hand.pot), "the stated pot is not the pot that the line makes")
    last = ([None] + prices + [p for p in prices if p["seat"] == hand.names[hero]])[-1]
    equity = None if inputs.get("equity") is None else share(inputs["equity"])
    call_ev = None
    if last and equity is not None:
        call_ev = equity * last["odds"]["pot"] - (1 - equity) * last["odds"]["to_call"]
    board = " ".join(word for word in inputs["line"].split() if tokens(word) == ["/"])
    results = {name: number(inputs.get(name, 0)) for name in ("ante", "bb_ante", "added")}
    audit.expect(
        "results",
        results
        | {"blinds": [number(blind) for blind in inputs["blinds"]], "posts": posts(inputs, hand)}
        | {"seats": seats, "hero": seats[hero], "board": cards(board)}
        | {"deeds": deeds, "rounds": rounds, "prices": prices, "last": last}
        | {"put_in": hand.pot + sum(hand.returned), "returned": sum(hand.returned)}
        | {"total_pot": hand.pot, "stated_pot": stated, "equity": equity, "call_ev": call_ev}
        | {"tree": shadow.line},
    )
    check_verdicts(inputs, audit, deeds, hand.names[hero])
    audit.recomputed("the pot and every price, by replaying the hand")
    audit.recomputed("the tree's nearest line and its drift, from the tree's rules")
    audit.cannot_check("that the fixture is the hand that was played")


def cards(written: str) -> str:
    text = written.lower().replace("10", "t").translate(str.maketrans("♣♦♥♠♧♢♡♤", "cdhs" * 2))
    return "".join(card.capitalize() for card in re.findall(r"[2-9tjqka]\s*[cdhs]", text))


def seated(inputs: dict[str, Any], hand: Recorded) -> list[dict[str, Any]]:
    held = {hand.seat_of(seat): cards(text) for seat, text in inputs.get("cards", {}).items()}
    named = {hand.seat_of(seat): name for seat, name in inputs.get("names", {}).items()}
    return [
        {"name": name, "player": named.get(seat), "stack": number(stack), "cards": held.get(seat)}
        for seat, (name, stack) in enumerate(zip(hand.names, inputs["stacks"], strict=True))
    ]


def posts(inputs: dict[str, Any], hand: Recorded) -> list[dict[str, Any]]:
    due = [(seat, "ante", inputs.get("ante", 0)) for seat in hand.seats]
    due += zip((-2, -1), ("small blind", "big blind"), inputs["blinds"], strict=True)
    due.append((-1, "big-blind ante", inputs.get("bb_ante", 0)))
    blinds = [0] * (len(hand.seats) - 2) + inputs["blinds"]
    for seat, chips in enumerate(inputs.get("straddles", ())):
        due.append((seat, "straddle", max(number(chips) - number(blinds[seat]), ZERO)))
    due += [(hand.seat_of(s), "post", chips) for s, chips in inputs.get("live_posts", {}).items()]
    left = [number(stack) - hand.dead_posts.get(s, 0) for s, stack in enumerate(inputs["stacks"])]
    paid = []
    for seat, name, chips in due:
        paid.append((seat, name, min(number(chips), left[seat])))
        left[seat] -= paid[-1][2]
    paid += [(seat, "dead post", chips) for seat, chips in hand.dead_posts.items()]
    return [{"seat": hand.names[s], "name": name, "chips": c} for s, name, c in paid if c]


def act(hand: Hand, name: str, token: str) -> dict[str, Any]:
    """Play an action, and describe it."""
    seat = hand.actor or 0
    size, owed, top = share_of_pot(hand, seat, token), hand.to_call(seat), hand.top
    hand.play(token)
    move = "fold" if token == "f" else "call" if owed else "check"
    return {
        "street": STREETS[hand.street],
        "seat": name,
        "move": move if size is None else "raise" if top else "bet",
        "all_in": hand.behind[seat] == 0,
        "street_total": hand.bets[seat],
        "size": size,
        "pot": hand.pot,
    }


def odds(hand: Hand, seat: int) -> dict[str, Fraction] | None:
    call = hand.to_call(seat)
    beyond_reach = sum(max(chips - hand.put_in[seat] - call, ZERO) for chips in hand.put_in)
    pot = hand.pot - beyond_reach
    return {"pot": pot, "to_call": call, "needed": call / (pot + call)} if call else None


def depth(hand: Hand, hero: int | None) -> dict[str, Fraction]:
    plays = hero is not None and hero in hand.live and hand.behind[hero]
    stack = max(hand.most_callable(seat) for seat in hand.live if seat == hero or not plays)
    big_blind = hand.big_blind
    return {"pot": hand.pot / big_blind, "stack": stack / big_blind, "spr": stack / hand.pot}


def opening(hand: Hand, hero: int, twin: Hand | None, twin_hero: int | None) -> dict[str, Any]:
    row: dict[str, Any] = dict.fromkeys(("depth", "tree", "pot_drift", "spr_drift"))
    row |= {"street": STREETS[hand.street], "carried": hand.pot if hand.street else ZERO}
    if hand.street:
        row["depth"] = depth(hand, hero)
    if hand.street and twin:
        row["tree"] = depth(twin, twin_hero)
        row |= {f"{part}_drift": row["tree"][part] - row["depth"][part] for part in ("pot", "spr")}
    return row


def close(hand: Hand, row: dict[str, Any]) -> None:
    before = hand.pot
    hand.return_uncalled()
    row |= {"put_in": before - row["carried"], "returned": before - hand.pot}
    row |= {"called": hand.pot - row["carried"], "pot": hand.pot}


class Shadow:
    """The tree, kept at the decision that stands for the hand's, until the hand leaves it."""

    def __init__(self, inputs: dict[str, Any], hand: Recorded, keeps_all_ins: bool) -> None:
        def in_bb(chips: Any) -> Fraction:
            return number(chips) / hand.big_blind

        stacks = [in_bb(stack) for stack in inputs["stacks"]]
        own = {name: in_bb(inputs.get(name, 0)) for name in ("ante", "bb_ante")} | {
            "stacks": stacks + stacks[-1:] * (not hand.has_small_blind),
            "small_blind": in_bb(inputs["blinds"][0]) or "1/2",
            "straddle": in_bb([*inputs.get("straddles", ()), 0][0]),
        }
        if len(stacks) == 2 and hand.has_small_blind:
            own["straddle"] = ZERO  # a heads-up tree has no seat for one
        self.hand, self.walk = hand, WholeWalk({"table": own, **inputs.get("tree", {})})
        free = self.walk.hand.seats[::-1]
        if not hand.has_small_blind:
            del free[1]
        self.partner = dict(zip(hand.seats[::-1], free, strict=False))
        depths = [number(stack) for stack in self.walk.stacks]
        self.line: dict[str, Any] = {
            "players": len(depths),
            "stacks": depths if len(set(depths)) > 1 else depths[:1],
            "first_pot": self.walk.hand.pot,
            "deeds": [],
            "departure": None,
        }
        self.keeps_all_ins = keeps_all_ins  # format 1 takes the nearest size for one
        self.options: list[str] | None = None  # at this decision, if the tree takes part in it

    def reach(self, seat: int, token: str) -> Hand | None:
        """The tree's hand at this decision, if it has one."""
        twin, self.options = self.walk.hand, None
        if self.line["departure"] or (token == "f" and seat not in self.partner):
            return None
        while twin.actor is not None and twin.actor not in self.partner.values():
            self.walk.take("f")
        if twin.actor is None and twin.street < 3 and len(twin.live) > 1:
            self.walk.take("/")
        if (twin.street, twin.actor) != (self.hand.street, self.partner.get(seat, -1)):
            self.options = []
            return None
        self.options = self.walk.options()
        return twin

    def follow(self, seat: int, token: str) -> None:
        """Take the tree's action for the one that the hand is about to take."""
        if self.options is None:
            return
        twin, size = self.walk.hand, share_of_pot(self.hand, seat, token)
        wanted = "f" if token == "f" else "c" if self.hand.to_call(seat) else "x"
        near = [option for option in self.options if option == wanted]
        if size:
            sizes = {option: share_of_pot(twin, self.walk.seat, option) for option in self.options}
            gaps = {option: abs(other - size) for option, other in sizes.items() if other}
            near = sorted(gaps, key=gaps.__getitem__)
            is_all_in = self.hand.total(seat, token[1:] or "a") >= self.hand.most_callable(seat)
            if is_all_in and self.keeps_all_ins:
                near = [option for option in near if option == "a"]
        if not near:
            self.line["departure"] = {"offered": self.options}
            return
        self.line["deeds"].append(act(deepcopy(twin), self.hand.names[seat], near[0]))
        self.walk.take(near[0])

    def note(self, deed: dict[str, Any]) -> None:
        """Keep the action by which the hand left the tree."""
        if self.line["departure"]:
            self.line["departure"].setdefault("deed", deed)
