"""Why a hand plays as it does before the flop, in a coach's words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...solver.preflop.classes import COMBO_COUNTS
from ...solver.preflop.matchups import matchups
from ..edits import ByToken, is_wager
from ..preflop.branches import entered_seats
from ..preflop.decision import PreflopDecision
from ..shares import Floats
from .numbers import compared, percent

# A shift in EV is mentioned from this many big blinds, and blockers from this much of a chance.
_WORTH_SAYING, _TELLING = 0.02, 0.025
# The equities from which a call is a trap, and a first raise is not a steal.
_TRAP, _SOUND = 0.7, 0.55


@dataclass(frozen=True)
class PreflopReason:
    why: str
    rules: tuple[str, ...]


class PreflopExplainer:
    """The reasons of one decision. Hands are indexes of the 169 classes."""

    def __init__(self, decision: PreflopDecision) -> None:
        self._decision, self._point = decision, decision.situation.point
        self._state, self._players = self._point.state, decision.situation.players
        self._rivals = [seat for seat in entered_seats(self._point) if seat != decision.seat]
        self._unraised = self._state.top_bet == self._point.solution.root.state.top_bet
        self._price = decision.needs
        self._closes = "c" in decision.ev and self._state.act(self._state.passive).is_over

    @cached_property
    def equity(self) -> Floats:
        """All-in against the ranges that are in, or with nobody in, against one random hand."""
        ranges = [self._decision.situation.reach[seat] for seat in self._rivals]
        return matchups().equity_against(ranges or [np.ones(len(COMBO_COUNTS))])

    def noun(self, token: str) -> str:
        call = "a limp" if self._unraised else "a call"
        return {"f": "a fold", "x": "a check", "c": call, "a": "all-in"}.get(
            token, f"a raise to {token[1:]}"
        )

    def verb(self, token: str) -> str:
        call = "limps" if self._unraised else "calls"
        return {"f": "folds", "x": "checks", "c": call, "a": "goes all-in"}.get(
            token, f"raises to {token[1:]}"
        )

    def reason(self, hand: int) -> PreflopReason:
        decision = self._decision
        shares, evs = (_of(part, hand) for part in (decision.strategy, decision.ev))
        main, other = sorted(shares, key=lambda token: (-shares[token], -evs[token]))[:2]
        role, words = self._role(hand, main, other)
        gain = compared(evs[main] - evs[other], self.noun(other))
        clauses, rules = [words, f"{self.noun(main)} {gain}"], ["F1"]
        for clause, codes in self._departures(hand, main, other):
            clauses.append(clause)
            rules += codes
        often = "" if shares[main] == 1 else f" {percent(min(shares[main], 0.99))} of the time"
        return PreflopReason(
            f"{role}{often}: {'; '.join(clauses)} ({', '.join(rules)}).", (*rules,)
        )

    def _role(self, hand: int, main: str, other: str) -> tuple[str, str]:
        equity = float(self.equity[hand])
        against = {0: "a random hand", 1: "his range"}.get(len(self._rivals), "their ranges")
        has = f"has {percent(equity)} equity against {against}"
        if is_wager(main):
            return self._raiser(main, equity), has + self._fold_equity(hand, main)
        if main == "x":
            return "Check", f"{has}, and sees the flop for nothing"
        if not self._rivals and main == "f":
            return "Fold", f"{has}, with {_behind(len(self._state.live) - 1)} still to act"
        priced = f"{has}, where the price asks {percent(self._price)}"
        if percent(self._price) != (in_chips := percent(float(self._decision.price))):
            in_prizes = f" in prize money and {in_chips} in chips"
            priced += in_prizes if self._decision.curve else " after the rake"
        if main == "c":
            role = "Limp" if self._unraised else "Call"
            return ("Trap" if equity >= _TRAP and len(self._decision.ev) > 2 else role), priced
        solved_ev = self._point.ev[self._point.tokens.index(other)][hand]
        if equity <= self._price or solved_ev > 0 or self._closes:
            return "Fold", priced
        if self._state.to_call == self._state.stacks[self._decision.seat]:
            return "Fold", f"{priced}, but others can still come in"
        return "Fold", f"{priced}, but it would realise too little of that"

    def _raiser(self, token: str, equity: float) -> str:
        if not self._rivals:
            sound, steal = ("Jam", "Steal all-in") if token == "a" else ("Open", "Steal")
            return sound if equity >= _SOUND else steal
        if equity >= 1 / (1 + len(self._rivals)):
            return "All-in for value" if token == "a" else "Value raise"
        return "Semi-bluff all-in" if token == "a" else "Bluff raise"

    def _fold_equity(self, hand: int, token: str) -> str:
        if token not in self._decision.folds:
            return ""
        folds = self._decision.folds[token]
        alone = len(self._rivals) == 1 or len(self._state.live) == 2
        words = f", and {'he folds' if alone else 'they all fold'} {percent(folds[hand])}"
        helped = folds[hand] - self._usual_folds[token] >= _TELLING
        return words + ", helped by its blockers" * bool(helped)

    @cached_property
    def _usual_folds(self) -> dict[str, float]:
        every = np.sum(COMBO_COUNTS)
        return {t: float(np.sum(f * COMBO_COUNTS) / every) for t, f in self._decision.folds.items()}

    def _departures(self, hand: int, main: str, other: str) -> list[tuple[str, list[str]]]:
        """What moved this hand, or its EVs, away from the library's."""
        decision, found = self._decision, []
        # Of the two actions compared, the one that stakes more is the one that moves.
        staked, safer = sorted((main, other), key=self._point.tokens.index, reverse=True)

        def moves(changes: ByToken) -> str:
            change = float(changes[staked][hand] - changes[safer][hand]) if changes else 0.0
            if abs(change) < _WORTH_SAYING:
                return ""
            verb = "adds {:.2f} bb to {}" if change > 0 else "takes {:.2f} bb from {}"
            return verb.format(abs(change), self.noun(staked))

        if decision.vs and (moved := moves(decision.from_opponents)):
            names = " and ".join(self._state.names[seat] for seat in decision.vs)
            found.append((f"the play of {names} {moved}", ["A1" if self._rivals else "A2"]))
        pressure = decision.from_prizes
        if pressure and not decision.vs:
            pressure = {t: pressure[t] + decision.from_opponents[t] for t in (staked, safer)}
        if moved := moves(pressure):
            found.append(
                (f"by an estimate, prize money, with the ranges it leads to, {moved}", ["I3", "I6"])
            )
        if _of(decision.strategy, hand) != _of(decision.habitual, hand):
            found.append(("you painted it", ["R4"]))
        elif _of(decision.habitual, hand) != _of(decision.adapted, hand):
            found.append(self._habit(hand))
        return found

    def _habit(self, hand: int) -> tuple[str, list[str]]:
        decision = self._decision
        usual = _of(decision.adapted, hand)
        instead = self.verb(max(usual, key=usual.__getitem__))
        instead += (
            "" if max(usual.values()) == 1 else f" {percent(max(usual.values()))} of the time"
        )
        if self._players.edit(self._point.path).has_sliders:
            return f"without your sliders it {instead}", ["R4"]
        profile = self._players.profiles[decision.seat]
        rules = [
            rule for rule, trait in (("R1", profile.range), ("R2", profile.aggression)) if trait
        ]
        return f"he is {' and '.join(profile.traits)}, where a balanced player {instead}", rules


def _of(by_token: ByToken, hand: int) -> dict[str, float]:
    return {token: values.item(hand) for token, values in by_token.items()}


def _behind(players: int) -> str:
    return "the big blind" if players == 1 else f"{players} players"
