"""Check a snapshot of the engine: its choices are taken as given, and the rest follows."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ..audit import Audit
from ..cards import read_cards, spell
from ..grids import expect_grid
from ..ranges import Weights, read_range
from ..reading import UnreadableError, number, read_json
from ..showdown import Tally, range_equity, showdowns
from ..spot_game import Game, read_game
from ..spot_tree import IP, OOP, SEATS, Node

# The record rounds to four places, and the engine's choices to six digits.
ROUNDING, DOUBT = 0.000051, 0.00002
TRAITS = ("tight", "loose", "passive", "aggressive")
QUOTED = {
    "equity": r"(\d+)% equity (?:at showdown|and needs)",
    "called": r"(\d+)% (?:equity )?when called",
    "folds": r"he folds (\d+)%",
    "raises": r"he raises (\d+)%",
}


@dataclass(frozen=True)
class Turn:
    """A decision, and both ranges as the line has narrowed them."""

    game: Game
    node: Node
    ranges: tuple[Weights, ...]

    @property
    def seat(self) -> int:
        if self.node.actor is None:
            raise UnreadableError("a line goes on after the betting is over")
        return self.node.actor

    def to(self, token: str) -> Fraction:
        return self.node.all_in if token == "a" else Fraction(token[1:])

    def after(self, token: str, kept: Weights) -> "Turn":
        bets = list(self.node.bets)
        if token != "x":
            bets[self.seat] = self.to(token)
        node = replace(self.node, actor=1 - self.seat, bets=(bets[OOP], bets[IP]))
        ranges = [times(w, kept) if seat == self.seat else w for seat, w in enumerate(self.ranges)]
        return Turn(self.game, node, tuple(ranges))

    def payoffs(self, seat: int, bet: Fraction) -> list[float]:
        """A win, a tie and a loss in big blinds, once both players have bet so much."""
        rules, ending = self.node.rules, replace(self.node, bets=(bet, bet))
        return [
            pots * float(rules.pot / rules.big_blind) for pots in self.game.payoffs(seat, ending)
        ]

    def against(self, part: Weights | None = None) -> dict[str, Tally]:
        theirs = self.ranges[1 - self.seat]
        theirs = theirs if part is None else times(theirs, part)
        return showdowns(self.ranges[self.seat], theirs, self.game.start.board)


def check(inputs: dict[str, Any], audit: Audit) -> None:
    game = read_game(inputs["spot"])
    choices = read_json("choices.json", audit.attachment("choices.json"), exact=True)
    if choices.get("format") != 1:
        raise UnreadableError("choices.json is not of format 1")
    _check_setting(audit, inputs, game)
    rows = {
        (row["decision"], row["cards"]): at for at, row in enumerate(audit.read("results.combos"))
    }
    asked = 0
    for index, question in enumerate(inputs["decisions"]):
        key, chosen = f"results.decisions.{index}", choices["decisions"][index]
        before, turn = _follow(audit, key, game, question, chosen)
        held = turn.ranges[turn.seat]
        if missing := [holding for holding in held if (index, holding) not in rows]:
            raise UnreadableError(f"results.combos lacks {missing[0]} at decision {index}")
        keys = {holding: f"results.combos.{rows[index, holding]}" for holding in held}
        figures = _check_combos(audit, keys, index, turn, chosen["answers"])
        _check_totals(audit, key, keys, turn)
        _check_wager(audit, key, before if turn.node.to_call else turn, turn, chosen)
        for holding in (spell(read_cards(hand)) for hand in question["hands"]):
            _check_answer(audit, f"results.answers.{asked}", keys[holding], figures[holding])
            asked += 1
    audit.recomputed("each range, as the product of its starting weights and what each action kept")
    audit.recomputed("each combo's equity and EVs, by comparing it with every opposing holding")
    audit.recomputed("the grids, the totals, the price of each bet and its share of bluffs")
    audit.cannot_check(
        "the engine's choices: who bets, bluffs or calls, what each action keeps of a range, and "
        "how a bet is expected to be answered. They are rules of thumb, and no equilibrium"
    )


def shares_of(written: dict[str, Any]) -> Weights:
    shares = {holding: Fraction(share) for holding, share in written.items()}
    if not all(0 <= share <= 1 for share in shares.values()):
        raise UnreadableError("choices.json holds a share that is outside 0 to 1")
    return shares


def times(weights: Weights, shares: Weights) -> Weights:
    return {holding: w * shares[holding] for holding, w in weights.items() if shares.get(holding)}


def worth(tally: Tally, payoffs: list[float]) -> float:
    return sum(float(weight) * payoff for weight, payoff in zip(tally, payoffs, strict=True))


def _check_setting(audit: Audit, inputs: dict[str, Any], game: Game) -> None:
    spot, rules = inputs["spot"], game.start.node.rules
    rake = spot.get("rake")
    expected = {
        "setting": {"board": "".join(game.start.board), "pot": rules.pot, "stack": rules.stack},
        "preset": inputs.get("preset", "default"),
        "rake": None if rake is None else {"percent": 100 * game.rake[0], "cap": game.rake[1]},
        "prizes": game.payouts,
        "stacks": game.stacks if game.payouts else (),
    }
    audit.expect("results", expected)
    for seat, side in enumerate(SEATS):
        shown = audit.read(key := f"results.setting.ranges.{seat}")
        audit.require(
            read_range(shown) == read_range(spot["ranges"][side]), f"{key} is not {side}'s"
        )
        audit.expect(key, shown)


def _follow(
    audit: Audit, key: str, game: Game, question: dict[str, Any], chosen: dict[str, Any]
) -> tuple[Turn, Turn]:
    """The decision before the last action of the line, and the one after it."""
    dealt = []
    for ours, theirs in (game.ranges, game.ranges[::-1]):
        tallies = showdowns(ours, theirs, game.start.board)
        dealt.append({holding: w for holding, w in ours.items() if tallies[holding].met})
    before = turn = Turn(game, game.start.node, tuple(dealt))
    steps = []
    for word, kept in zip(question["line"].split(), chosen["kept"], strict=True):
        steps.append({"seat": SEATS[turn.seat].upper(), "token": turn.node.token(word)})
        before, turn = turn, turn.after(steps[-1]["token"], shares_of(kept))
    profiles = {}
    for seat in SEATS:
        entries = [text.lower().partition("=") for text in question.get("profiles", ())]
        words = " ".join(traits for name, _, traits in entries if name.strip() == seat)
        if traits := [trait for trait in TRAITS if trait in words]:
            profiles[seat.upper()] = " and ".join(traits)
    decision = {
        "line": " ".join(step["token"] for step in steps),
        "note": question.get("note"),
        "profiles": profiles,
        "steps": steps,
        "board": "".join(game.start.board),
        "actor": SEATS[turn.seat].upper(),
        "pot": turn.node.pot,
        "to_call": turn.node.to_call,
    }
    audit.expect(key, decision)
    if question.get("note"):
        audit.cannot_check("the notes, which are the author's own")
    return before, turn


def _check_combos(
    audit: Audit, keys: dict[str, str], index: int, turn: Turn, answers: dict[str, Any]
) -> dict[str, dict[str, list[float]]]:
    """Returns, for each holding, the shares that a reason may quote."""
    node, seat, tallies = turn.node, turn.seat, turn.against()
    given_up, now = turn.payoffs(seat, node.bets[seat])[-1], turn.payoffs(seat, max(node.bets))
    met = {holding: float(tally.met) for holding, tally in tallies.items()}
    passive = {holding: worth(tallies[holding], now) / met[holding] - given_up for holding in keys}
    evs = {h: {"f": 0.0, "c": ev} if node.to_call else {"x": ev} for h, ev in passive.items()}
    figures: dict[str, dict[str, list[float]]] = {h: {name: [] for name in QUOTED} for h in keys}
    largest = now[0] - given_up
    for token, answer in answers.items():
        to = turn.to(token)
        least = min(max(node.bets) + max(node.to_call, node.rules.big_blind), node.all_in)
        audit.require(least <= to <= node.all_in, f"{token} is not a legal size")
        called = turn.payoffs(seat, to)
        reraised = turn.payoffs(seat, number(answer["raise_to"] or to))
        largest = max(largest, reraised[0] - reraised[-1])
        continuing, raising = (turn.against(shares_of(answer[n])) for n in ("continues", "raises"))
        for holding in keys:
            on, up = continuing[holding], raising[holding]
            folds = met[holding] - float(on.met)
            total = folds * now[0] + worth(on, called) - worth(up, called)
            total += max(worth(up, reraised), float(up.met) * called[-1])
            evs[holding][token] = total / met[holding] - given_up
            figures[holding]["called"].append(float(on.won / (on.met or 1)))
            figures[holding]["folds"].append(folds / met[holding])
            figures[holding]["raises"].append(float(up.met) / met[holding])
    for holding, key in keys.items():
        equity = float(tallies[holding].won) / met[holding]
        figures[holding]["equity"].append(equity)
        weight = turn.ranges[seat][holding]
        audit.expect(key, {"decision": index, "cards": holding, "weight": weight}, DOUBT * weight)
        audit.expect(f"{key}.equity", equity, ROUNDING + DOUBT)
        audit.expect(f"{key}.ev", evs[holding], ROUNDING + DOUBT * largest)
        shares = audit.read(f"{key}.share")
        whole = min(shares.values()) >= 0 and abs(sum(shares.values()) - 1) < DOUBT
        audit.require(whole and list(shares) == list(evs[holding]), f"{key}.share is no strategy")
        if not tallies[holding].losses and passive[holding] > 0:
            audit.require(not shares.get("f"), f"{key} folds a hand that cannot lose")
        audit.cross_checked(f"{key}.share", "each combo's shares are of legal actions, and add up")
    return figures


def _check_totals(audit: Audit, key: str, keys: dict[str, str], turn: Turn) -> None:
    ours, theirs = turn.ranges[turn.seat], turn.ranges[1 - turn.seat]
    equity = range_equity(ours, theirs, turn.game.start.board)
    audit.expect(f"{key}.equity", equity, ROUNDING + DOUBT)
    shares = {holding: audit.read(f"{row}.share") for holding, row in keys.items()}
    tokens = next(iter(shares.values()))
    strategy = {token: {holding: shares[holding][token] for holding in keys} for token in tokens}
    expect_grid(audit, f"{key}.grid", ours, strategy, within=3 * ROUNDING)


def _check_wager(audit: Audit, key: str, bettor: Turn, turn: Turn, chosen: dict[str, Any]) -> None:
    """The bet or raise that is faced, or else the one that the engine makes."""
    faced = audit.read(f"{key}.line").split()[-1:] if turn.node.to_call else []
    token = next(iter([*faced, *chosen["answers"]]), None)
    if token is None:
        audit.expect(f"{key}.wager", None)
        return
    seat, top, to = bettor.seat, max(bettor.node.bets), bettor.to(token)
    pot, lost = bettor.payoffs(seat, top), bettor.payoffs(seat, to)[-1]
    fold, call = bettor.payoffs(1 - seat, top)[-1], bettor.payoffs(1 - seat, to)
    wagers, bluffs = (
        sum(times(bettor.ranges[seat], shares_of(chosen[name])).values())
        for name in ("wagers", "bluffs")
    )
    wager = {
        "token": token,
        "price": (fold - call[-1]) / (call[0] - call[-1]),
        "minimum_defence": (pot[0] - pot[-1]) / (pot[0] - lost),
        "bluffs": float(bluffs / wagers),
    }
    audit.expect(f"{key}.wager", wager, ROUNDING + DOUBT)


def _check_answer(audit: Audit, key: str, row: str, figures: dict[str, list[float]]) -> None:
    audit.expect(key, audit.read(row))
    why, evs = audit.read(f"{key}.why"), audit.read(f"{row}.ev").values()
    for name, pattern in QUOTED.items():
        # With no bet in the strategy, a reason speaks of one that the record does not hold.
        for quoted in re.findall(pattern, why) if figures[name] else ():
            near = any(abs(int(quoted) - 100 * figure) < 0.51 for figure in figures[name])
            audit.require(near, f"{key}.why quotes {quoted}%, which is not its {name} figure")
    for quoted in re.findall(r"earns ([\d.]+) bb", why) if len(evs) > 1 else ():
        near = any(abs(one - other - float(quoted)) < 0.0052 for one in evs for other in evs)
        audit.require(near, f"{key}.why quotes {quoted} bb, which no two of its EVs differ by")
    audit.cross_checked(f"{key}.why", "the equities, fold rates and gains that each reason quotes")
    audit.cannot_check("the names of hands, and the rest of each reason", f"{key}.hand")
