"""The short problems on chips, each worked from its outcomes and not from its formula."""

from fractions import Fraction
from itertools import permutations
from typing import Any

from ...poker.betting import STREETS, Hand, seat_names, tokens
from ...poker.break_even import root
from ...poker.sizes import amount_text
from ...reading import number, share

Json = dict[str, Any]


def position(given: Json) -> Json:
    before = seat_names(int(given["players"]))
    # Heads-up the small blind is the button, and acts last.
    after = before[::-1] if len(before) == 2 else before[-2:] + before[:-2]
    seats = [seat.strip().upper() for seat in given["seats"]]
    order = {"before": before, "after": after, "in_position": max(seats, key=after.index)}
    return {"players": len(before), "seats": seats} | order


def ledger(given: Json) -> Json:
    names, stack = seat_names(int(given["players"])), number(given["stack"])
    hand, steps, given_up = Hand(given | {"stacks": [stack] * len(names)}), [], Fraction(0)
    for token in tokens(given["line"]):
        seat, top = hand.actor or 0, hand.top
        hand.play(token)
        if token == "f":
            given_up += hand.bets[seat]
        else:
            said = f"r{amount_text(hand.top)}" if hand.top > top else "c"
            steps.append({"seat": names[seat], "token": said})
    seat, ante, bb_ante = hand.actor or 0, *(number(given.get(k, 0)) for k in ("ante", "bb_ante"))
    return {
        "players": len(names),
        "stack": stack,
        "blinds": [number(blind) for blind in given["blinds"]],
        "ante": ante,
        "bb_ante": bb_ante,
        "steps": steps,
        "actor": names[seat],
        "antes": len(names) * ante + bb_ante,
        "bets": sum(hand.bets),
        "pot": hand.pot,
        "top_bet": hand.top,
        "own_bet": hand.bets[seat],
        "to_call": hand.to_call(seat),
        "call_less_ante": hand.top - hand.put_in[seat] - hand.dead * (seat == len(names) - 1),
        "last_raise": hand.full_raise,
        "least_raise": hand.top + hand.full_raise,
        "doubled": hand.top + hand.top,
        "pot_with_call": hand.pot + hand.to_call(seat),
        "pot_without_folded": hand.pot - given_up,
        "least_added": hand.to_call(seat) + hand.full_raise,
        "one_blind_more": hand.top + number(given["blinds"][1]),
    }


def raises(given: Json) -> Json:
    pot, bet, multiple = (number(given[key]) for key in ("pot", "bet", "multiple"))
    part = share(given["share"])
    hand = Hand.after_the_flop(pot, 100 * (pot + bet) * (1 + part), bet, street=1)
    hand.play(f"b{bet}")
    to = hand.total(0, f"{100 * part}%")
    return {
        "pot": pot,
        "bet": bet,
        "multiple": multiple,
        "share": part,
        "by_multiple": bet * multiple,
        "multiple_on_top": bet * (multiple + 1),
        "pot_after_call": pot + bet + bet,
        "rise": to - bet,
        "by_share": to,
        "share_without_call": to - part * bet,
    }


def outs(given: Json) -> Json:
    count, pot, bet = int(number(given["outs"])), number(given["pot"]), number(given["bet"])
    unseen = [True] * count + [False] * (52 - 5 - count)
    deals = list(permutations(unseen, 2))
    turn = Fraction(sum(first for first, _ in deals), len(deals))
    river = Fraction(sum(map(any, deals)), len(deals))

    def call(chance: Fraction) -> Fraction:
        return chance * (pot + bet) - (1 - chance) * bet

    return {
        "outs": count,
        "pot": pot,
        "bet": bet,
        "unseen": len(unseen),
        "turn": turn,
        "river": river,
        "misses": [1 - turn, (1 - river) / (1 - turn)],
        "twice": turn + turn,
        "rule_of_four": Fraction(count, 25),
        "of_whole_deck": Fraction(count, 52),
        "per_miss": Fraction(count, unseen.count(False)),
        "final_pot": pot + bet + bet,
        "price": root(call),
        "call_ev": call(turn),
        "all_in_ev": call(river),
    }


def bluff(given: Json) -> Json:
    pot, bet = number(given["pot"]), number(given["bet"])
    folds, equity = share(given["folds"]), share(given.get("equity", "0%"))

    def worth(folds: Fraction, equity: Fraction = equity) -> Fraction:
        return folds * pot + (1 - folds) * (equity * (pot + bet) - (1 - equity) * bet)

    ev, called = worth(folds), worth(Fraction(0))
    return {
        "pot": pot,
        "bet": bet,
        "folds": folds,
        "equity": equity,
        "calls": 1 - folds,
        "final_pot": pot + bet + bet,
        "when_called": called,
        "won_by_folds": folds * pot,
        "won_at_showdown": ev - worth(folds, Fraction(0)),
        "paid": (1 - folds) * bet,
        "ev": ev,
        "ev_in_pots": ev / pot,
        "less_own_half": ev - pot / 2,
        "without_equity": worth(folds, Fraction(0)),
        "break_even": root(worth) if called < 0 else Fraction(0),
        "pure_break_even": root(lambda folds: worth(folds, Fraction(0))),
        "his_price": root(lambda wins: worth(Fraction(0), wins)),
    }


def implied_odds(given: Json) -> Json:
    pot, bet, behind = (number(given[key]) for key in ("pot", "bet", "behind"))
    hit, final = share(given["hit"]), pot + bet + bet

    def call(later: Fraction) -> Fraction:
        return hit * (pot + bet + later) - (1 - hit) * bet

    return {
        "pot": pot,
        "bet": bet,
        "hit": hit,
        "behind": behind,
        "final_pot": final,
        "spr": behind / final,
        "spr_before_call": behind / (final - bet),
        "pot_needed": final + root(call),
        "more_needed": max(root(call), Fraction(0)),
        "without_own_call": root(call) + bet,
        "best_ev": call(behind),
    }


def geometric(given: Json) -> Json:
    pot, stack, streets = (
        number(given["pot"]),
        number(given["stack"]),
        int(number(given["streets"])),
    )
    hand, rounds = Hand.after_the_flop(pot, stack, Fraction(1), 4 - streets), []
    for street in STREETS[-streets:]:
        before, bet = hand.pot, hand.total(1, "e")
        rounds.append({"street": street, "pot": before, "bet": bet, "size": bet / before})
        hand = Hand.after_the_flop(
            before + bet + bet, hand.behind[1] - bet, Fraction(1), hand.street + 1
        )
    equal = stack / streets
    return {
        "pot": pot,
        "stack": stack,
        "streets": streets,
        "rounds": rounds,
        "final_pot": pot + stack + stack,
        "growth": 1 + 2 * stack / pot,
        "equal_bet": equal,
        "equal_sizes": [equal / (pot + done * (equal + equal)) for done in range(streets)],
    }


def defence(given: Json) -> Json:
    to, ante = number(given["raise_to"]), number(given.get("ante", 0))
    equity, realised = share(given["equity"]), share(given["realised"])
    hand = Hand({"stacks": [2 * to] * 3, "blinds": ["1/2", 1]})
    for token in (f"r{to}", "f"):
        hand.play(token)
    pot, cost = hand.pot + ante, hand.to_call(2)

    def call(won: Fraction) -> Fraction:
        return won * pot - (1 - won) * cost

    return {
        "raise_to": to,
        "equity": equity,
        "realised": realised,
        "ante": ante,
        "to_call": cost,
        "final_pot": pot + cost,
        "price": root(call),
        "whole_raise": to / (pot + cost),
        "multiplied": root(call) * realised,
        "equity_needed": root(lambda raw: call(raw * realised)),
        "call_ev": call(equity * realised),
    }
