"""Check solves.json: flop strategies, with each hand's EV wherever the flop's betting ends.

The flop's betting is replayed in full. So is a runout on which nobody can bet. The EVs that come
from betting on the turn and the river cannot be: that play is not stored.
"""

import base64
import hashlib
import json
import struct
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from operator import mul
from typing import Any

from .audit import Audit
from .certificate import OUTSIDE, Proof
from .poker.best_response import Numbers, Replay, Strategy, Verdict, dot
from .poker.cards import DECK, read_cards, spell
from .poker.runouts import Runouts
from .poker.spot_game import Game, Place, Shares, read_game
from .poker.spot_tree import FLOP, IP, OOP
from .reading import UnreadableError, read_json

SOLVES = "solves.json"
FORMAT, WHOLE = 1, 10_000
# Showdowns are counted for so many pairs of holdings in all, which takes about fifteen seconds.
MOST_PAIRS, PAIRS_FOR_A_HOLDING = 3_000_000, 200


class FlopReplay(Replay):
    """A flop's betting. Where it ends, a holding is worth its stored EV."""

    def __init__(self, game: Game, stored: dict[str, Any], with_showdowns: bool) -> None:
        super().__init__(game, {})
        self.stored, self.with_showdowns = stored, with_showdowns
        self.flop = spell(game.start.board)
        self.places = [game.start]
        for place in self.places:
            self.places += map(place.after, place.node.children)
            if place.node.children:
                self.strategy[place.line] = self.shares(place, stored["strategy"])

    def shares(self, place: Place, strategies: dict[str, dict[str, str]]) -> dict[str, Numbers]:
        """The first action has no row, and takes what the others leave."""
        seat, (first, *others) = place.node.actor or 0, place.node.children
        rows = [self._numbers(seat, strategies[place.line][token]) for token in others]
        whole = [WHOLE] * len(self.cards[seat])
        rows.insert(0, [all_ - sum(taken) for all_, *taken in zip(whole, *rows, strict=True)])
        if min(map(min, rows)) < 0:
            raise ValueError(f'at "{place.line}" its shares are no way to play')
        return {t: [n / WHOLE for n in row] for t, row in zip([first, *others], rows, strict=True)}

    def _numbers(self, seat: int, row: str) -> list[int]:
        """A row goes by each holding's higher card and then its lower, from the deuces up."""
        places = _places(tuple(self.cards[seat]))
        if not row:
            return [0] * len(places)
        numbers = struct.unpack(f"<{len(places)}h", base64.b64decode(row, validate=True))
        return [numbers[place] for place in places]

    def values(self, seat: int, place: Place, opposing: Numbers) -> tuple[Numbers, Numbers]:
        if place.node.actor is not None or place.node.folded is not None:
            return super().values(seat, place, opposing)
        evs, step = self._numbers(seat, self.stored["ends"][place.line][seat]), self.stored["step"]
        giving_up = self.game.payoffs(seat, place.node)[-1]
        met = self.met(seat, opposing)
        values = [(ev * step / WHOLE + giving_up) * n for ev, n in zip(evs, met, strict=True)]
        return values, values

    def pot_shares(self, seat: int, opposing: Numbers) -> Numbers:
        """For each holding, the opposing weight that it beats over the runouts. A tie is half."""
        by_oop, by_ip = _showdowns(self.flop, *map(tuple, self.game.ranges))
        if seat == OOP:
            return [sum(map(mul, shares, opposing)) for shares in by_oop]
        met = self.met(IP, opposing)
        return [n - sum(map(mul, lost, opposing)) for n, lost in zip(met, by_ip, strict=True)]


@lru_cache(maxsize=8)
def _places(holdings: tuple[tuple[str, str], ...]) -> list[int]:
    ordered = sorted(holdings, key=lambda cards: (DECK.index(cards[0]), DECK.index(cards[1])))
    place = {cards: index for index, cards in enumerate(ordered)}
    return [place[cards] for cards in holdings]


@lru_cache(maxsize=32)
def _showdowns(flop: str, oop: tuple[str, ...], ip: tuple[str, ...]) -> tuple[list[Any], ...]:
    """OOP's share of the pot in every deal: by his own holding, and by IP's."""
    runouts = Runouts(tuple(read_cards(flop)))
    rows = [runouts.shares(holding, ip) for holding in oop]
    return rows, list(zip(*rows, strict=True))


class Solves:
    """A worksheet's solves. Each is checked as it is asked for; call `finish` after the last."""

    def __init__(self, audit: Audit) -> None:
        file = read_json(SOLVES, audit.attachment(SOLVES), exact=False)
        if (file.get("kind"), file.get("format")) != ("flop-solves", FORMAT):
            raise UnreadableError(f"{SOLVES} is not of format {FORMAT}, which this verifier reads")
        text = json.dumps(file["solves"], separators=(",", ":"))
        if hashlib.sha256(text.encode()).hexdigest() != file["sha256"]:
            raise UnreadableError(f"{SOLVES} does not agree with its own checksum")
        self._audit, self._stored = audit, file["solves"]
        self._used: set[int] = set()
        self._pairs_left = MOST_PAIRS
        self._counted: dict[str, bool] = {}  # by flop: whether its showdowns are

    @property
    def solvers(self) -> list[str]:
        return sorted({stored["solver"] for stored in self._stored})

    def proven(
        self, spot: dict[str, Any], target: Fraction, fixed: Strategy | None = None
    ) -> Proof:
        """The stored solve of a flop spot, in which the `fixed` decisions are played so."""
        game, flop = read_game(spot, (FLOP,)), spell(read_cards(spot["board"]))
        wanted = replace(game, start=Place(game.start.node, tuple(read_cards(flop))))
        if flop not in self._counted:
            oop, ip = map(len, game.ranges)
            self._pairs_left -= oop * ip + PAIRS_FOR_A_HOLDING * (oop + ip)
            self._counted[flop] = self._pairs_left >= 0
        for index, stored in enumerate(self._stored):
            own = stored["game"]
            if (
                (own["spot"]["board"], Fraction(own["target"])) == (flop, target)
                and own["fixed"].keys() == (fixed or {}).keys()
                and read_game(own["spot"], (FLOP,)) == wanted
            ):
                replay = FlopReplay(game, stored, self._counted[flop])
                if all(_alike(replay.strategy[line], s) for line, s in (fixed or {}).items()):
                    self._used.add(index)
                    proof = _prove(replay, target)
                    self._audit.problems += [f"in {SOLVES}, on {flop} {p}" for p in proof.problems]
                    return proof
        played = ", played as it says" if fixed else ""
        raise UnreadableError(f"{SOLVES} has no solve of {flop} for inputs.json{played}")

    def finish(self) -> None:
        """Say what was and was not established."""
        audit, flops = self._audit, len(self._counted)
        audit.require(len(self._used) == len(self._stored), f"{SOLVES} has a solve to spare")
        audit.recomputed(
            f"from {SOLVES}: the flop's tree, the value of the strategies, and a best response to "
            "each on the flop, given the stored EVs where the flop's betting ends"
        )
        if counted := sum(self._counted.values()):
            audit.recomputed(
                f"on {counted} of {flops} flops, every showdown over all runouts: the equities, "
                "and each hand's EV after an all-in on the flop"
            )
        if skipped := [flop for flop, is_counted in self._counted.items() if not is_counted]:
            cause = "which would take too long"
            audit.cannot_check(f"equities and all-ins on {', '.join(skipped)}, {cause}")
        how = "that the stored EVs share out just what is in the pot, where the game is for chips"
        audit.cross_checks.append(how)
        audit.cannot_check(
            "the play of the turn and the river, which is not stored: each hand's EV where the "
            "flop ends with betting to come, and what a best response gains after it. So the "
            "solver's error, and every bound that rests on it, is the solver's own figure; "
            "`feltwork generate --solve-again` reproduces it"
        )
        audit.cannot_check(OUTSIDE)


def _alike(stored: dict[str, Numbers], due: dict[str, Numbers]) -> bool:
    pairs = (pair for token in stored for pair in zip(stored[token], due[token], strict=True))
    return all(abs(a - b) <= 1.01 / WHOLE for a, b in pairs)


def _prove(replay: FlopReplay, target: Fraction) -> Proof:
    stored, game = replay.stored, replay.game
    claimed = Verdict(tuple(stored["values"]), tuple(stored["gains"]))
    proof = Proof(replay, claimed, 2 * stored["step"] / WHOLE, [])
    for place in replay.places:
        holdings = list(game.ranges[place.node.actor or 0])
        for holding, play in game.locked(place).items():
            shares, at = replay.strategy[place.line], holdings.index(holding)
            if any(abs(shares[token][at] - play[token]) > 2 / WHOLE for token in play):
                proof.problems.append(f'{holding} does not keep to its lock at "{place.line}"')
        if place.node.actor is None and place.node.folded is None:
            proof.problems.extend(_faults_of_an_end(replay, place, proof.within))
    # A best response keeps to what is fixed, as it does to a lock.
    held = tuple(
        (place.tokens, Shares({holding: {} for holding in game.ranges[place.node.actor or 0]}))
        for place in replay.places
        if place.line in stored["game"]["fixed"]
    )
    replay.game = replace(game, locks=game.locks + held)
    found = replay.verdict()
    replay.game = game
    for seat, side in enumerate(("OOP", "IP")):
        if not abs(found.values[seat] - claimed.values[seat]) <= proof.within:
            due = f"{found.values[seat]:.3%} of the pot"
            proof.problems.append(f"{side} wins {due}, not {claimed.values[seat]:.3%}")
        if claimed.gains[seat] < 0 or not found.gains[seat] <= claimed.gains[seat] + proof.within:
            due = f"{found.gains[seat]:.3%} of the pot on the flop alone"
            proof.problems.append(f"{side} can gain {due}, not {claimed.gains[seat]:.3%} in all")
    if not proof.exploitability <= target + 1e-6:
        proof.problems.append(f"the error of {proof.exploitability:.3%} misses the target")
    return proof


def _faults_of_an_end(replay: FlopReplay, place: Place, within: float) -> list[str]:
    game, ranges, faults = replay.game, replay.ranges_at(place), []
    values = [replay.values(seat, place, ranges[1 - seat])[0] for seat in (OOP, IP)]
    if not game.payouts and not game.rake[0]:
        won = dot(ranges[OOP], values[OOP]) + dot(ranges[IP], values[IP])
        if abs(won - replay.deals(ranges)) > within * replay.deals(replay.start):
            faults.append(f'the EVs after "{place.line}" do not add up to the pot')
    ending, *others = islice(place.node.endings(), 2)
    if replay.with_showdowns and not others:
        for seat in (OOP, IP):
            win, tie, loss = game.payoffs(seat, ending)
            # Under ICM a tie is not worth half of a win, and equity does not tell how many tie.
            slack = abs(tie - (win + loss) / 2) + within * max(1, win - loss)
            met, whole = (
                replay.met(seat, ranges[1 - seat]),
                replay.met(seat, replay.start[1 - seat]),
            )
            shares = replay.pot_shares(seat, ranges[1 - seat])
            for value, share, n, most in zip(values[seat], shares, met, whole, strict=True):
                if abs(value - (n * loss + share * (win - loss))) > slack * most:
                    return [*faults, f'an EV after "{place.line}" is not that of its showdowns']
    return faults
