"""Check a certificate: a spot, both players' strategies, and what is claimed of them."""

from dataclasses import dataclass
from math import fsum
from pathlib import Path
from typing import Any

from .folder import Report
from .poker.best_response import Numbers, Replay, Strategy, Verdict
from .poker.spot_game import Game, Place, read_game
from .poker.spot_tree import IP, OOP, SEATS
from .reading import MAX_FILE_BYTES, UnreadableError, read_json

FORMAT = 1
KIND = "certificate"
MAX_PLAYERS = 10
# Shares are written to five places, and the solver counts in 32-bit floats.
SHARE_ROUNDING = 1e-4
PAYOFF_ROUNDING = 1e-5
METHOD = "the tree, every showdown, the value of the strategies and a best response to each"
OUTSIDE = "bet sizes outside the tree, and whether anyone holds these ranges"


@dataclass(frozen=True)
class Proof:
    """What a certificate's strategies really do, and where its claims say otherwise."""

    replay: Replay
    verdict: Verdict
    within: float  # what rounding can do to a value or a gain, in starting pots
    problems: list[str]

    @property
    def exploitability(self) -> float:
        return fsum(self.verdict.gains) / 2


def verify_certificate(path: Path) -> Report:
    """Verify a file. One that is no certificate at all is an UnreadableError."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise UnreadableError(
                f"{path}: is larger than the limit of {MAX_FILE_BYTES / 1e6:g} MB"
            )
        certificate = read_certificate(str(path), path.read_bytes())
    except OSError as error:
        raise UnreadableError(f"{path}: cannot be read: {error.strerror}") from None
    try:
        proof = prove(path.name, certificate)
    except UnreadableError as error:
        return Report(str(path), [str(error)])
    (oop, ip), gains = proof.verdict.values, proof.verdict.gains
    recomputed = [
        METHOD,
        f"OOP wins {oop:.3%} of the pot, and IP {ip:.3%}",
        f"a best response gains {gains[OOP]:.3%} for OOP, and {gains[IP]:.3%} for IP",
        f"exploitability is {proof.exploitability:.3%} of the pot",
    ]
    locks = ["play that leaves the spot's locks"] if proof.replay.game.locks else []
    return Report(str(path), proof.problems, recomputed, [], [OUTSIDE, *locks])


def read_certificate(name: str, data: bytes) -> dict[str, Any]:
    certificate = read_json(name, data, exact=False)
    if certificate.get("kind") != KIND:
        raise UnreadableError(
            f"{name}: is not a certificate; name a worksheet's folder, "
            "or a file from feltwork solve --certificate"
        )
    if (version := certificate.get("format")) != FORMAT:
        raise UnreadableError(
            f"{name} has format {version}, and this verifier reads format {FORMAT}"
        )
    return certificate


def prove(name: str, certificate: dict[str, Any]) -> Proof:
    """Play a certificate out. One that cannot be played is an UnreadableError."""
    try:
        return _prove(certificate)
    except KeyError as error:
        raise UnreadableError(f"{name} cannot be checked: it lacks {error}") from None
    except (
        ArithmeticError,
        AttributeError,
        IndexError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise UnreadableError(f"{name} cannot be checked: {error}") from None


def _prove(certificate: dict[str, Any]) -> Proof:
    game = read_game(certificate["spot"])
    if len(game.stacks) > MAX_PLAYERS:
        raise ValueError(f"its tournament has more than {MAX_PLAYERS} players")
    replay = Replay(game, _read_strategy(game, certificate["hands"], certificate["strategy"]))
    verdict = replay.verdict()
    # Rounding grows with the most that one hand can swing.
    payoffs = [game.payoffs(seat, node) for node in game.start.node.endings() for seat in (OOP, IP)]
    proof = Proof(replay, verdict, PAYOFF_ROUNDING * max(w - loss for w, _, loss in payoffs), [])
    claims = [("exploitability", certificate["exploitability"], proof.exploitability)]
    for seat, side in enumerate(SEATS):
        claims.append((f"values.{side}", certificate["values"][side], verdict.values[seat]))
        claims.append((f"gains.{side}", certificate["gains"][side], verdict.gains[seat]))
    for key, claimed, found in claims:
        if not abs(claimed - found) <= proof.within:
            proof.problems.append(f"{key} is {claimed:.4%} of the pot, but should be {found:.4%}")
    return proof


def _read_strategy(game: Game, hands: dict[str, list[str]], written: dict[str, Any]) -> Strategy:
    """The strategy at every decision of our own tree, with holdings in our own order."""
    orders = []
    for side, weights in zip(SEATS, game.ranges, strict=True):
        if sorted(hands[side]) != sorted(weights):
            raise ValueError(f"hands.{side} is not the range of the spot")
        orders.append({holding: hands[side].index(holding) for holding in weights})
    strategy: Strategy = {}
    unused = dict(written)
    for place in game.start.decisions():
        order, tokens = orders[place.node.actor or 0], list(place.node.children)
        if len(tokens) == 1:
            strategy[place.line] = {tokens[0]: [1.0] * len(order)}
            continue
        rows = unused.pop(place.line, {})
        if rows.keys() != set(tokens) or any(len(row) != len(order) for row in rows.values()):
            raise ValueError(f'at "{place.line}" every hand needs a share of {", ".join(tokens)}')
        locked = game.locked(place)
        plays = []
        for holding, column in order.items():
            plays.append(_play(place, holding, [rows[token][column] for token in tokens]))
            if holding in locked and any(plays[-1]):
                pairs = zip(plays[-1], locked[holding].values(), strict=True)
                if any(abs(share - fixed) > SHARE_ROUNDING for share, fixed in pairs):
                    raise ValueError(f'at "{place.line}" {holding} does not keep to its lock')
        strategy[place.line] = dict(zip(tokens, map(list, zip(*plays, strict=True)), strict=True))
    if unused:
        raise ValueError(f'"{next(iter(unused))}" is not a choice in the tree of the spot')
    return strategy


def _play(place: Place, holding: str, shares: Numbers) -> Numbers:
    """One holding's shares, made to add up to 1. A holding that the river blocks has none."""
    blocked = place.board[-1] in (holding[:2], holding[2:])
    total = fsum(shares)
    if min(shares) < 0 or not abs(total - (0 if blocked else 1)) <= SHARE_ROUNDING:
        raise ValueError(f'at "{place.line}" the shares of {holding} are no way to play it')
    return [share / (total or 1) for share in shares]
