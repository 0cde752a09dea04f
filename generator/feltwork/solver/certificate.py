"""A turn or river solution, written out so that the verifier can play it and check its claims."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from ..cards.deck import COMBO_NAMES
from ..formats.atomic import write_file
from ..formats.errors import InputError
from ..formats.records import json_text
from ..table.state import Street
from ..tree.builder import walk
from ..tree.spot import Spot
from .postflop.game import Floats
from .postflop.solution import Solution, View

MAX_SHARES = 5_000_000
MAX_PLAYERS = 10
SHARE_PLACES, CLAIM_PLACES = 5, 7
RIVERS = 48


@dataclass(frozen=True)
class Claim:
    """For each player, a share of what the starting pot is worth to him."""

    oop: float
    ip: float


@dataclass(frozen=True)
class Hands:
    oop: tuple[str, ...]
    ip: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Certificate:
    """`strategy[line][token]` is the share of each of the actor's `hands` that takes the action."""

    format: Literal[1] = 1
    kind: Literal["certificate"] = "certificate"
    values: Claim
    gains: Claim  # by a best response
    exploitability: float  # the mean of the gains
    spot: Spot
    hands: Hands
    strategy: dict[str, dict[str, list[float]]]


def check_certifiable(spot: Spot, runouts: int | None = None) -> None:
    """Refuse, before it is solved, a spot that the verifier could not replay in a minute or so."""
    if spot.street is Street.FLOP:
        raise InputError("is a flop; a certificate is for a turn or a river", "board")
    if runouts is not None:
        raise InputError("a certificate needs every river card", "runouts")
    if spot.tournament and 2 + len(spot.tournament.others) > MAX_PLAYERS:
        cause = f"a certificate takes at most {MAX_PLAYERS} players in all"
        raise InputError(cause, "tournament.others")
    combos = [len(hands.without(spot.board).combos) for hands in (spot.ranges.oop, spot.ranges.ip)]
    shares = 0
    for node in walk(spot.tree()):
        if node.state.actor is not None and len(node.actions) > 1:
            boards = 1 if node.state.street is spot.street else RIVERS
            # Each action costs the verifier something, however few hands there are.
            shares += boards * len(node.actions) * max(combos[node.state.actor], 50)
        if shares > MAX_SHARES:
            raise InputError(
                f"a certificate holds at most {MAX_SHARES:,} shares, one for each hand, action "
                "and river card; use fewer river sizes or narrower ranges",
                "sizes",
            )


def certify(solution: Solution) -> Certificate:
    """The certificate of a solve over the whole deck, with no locks but its spot's."""
    combos = solution.holdem.combos
    strategy = {
        view.line: {
            token: [_plain(share) for share in shares[combos[view.actor or 0]].tolist()]
            for token, shares in written_strategy(view).items()
        }
        for view in solution.root.decisions()
        if len(view.tokens) > 1
    }
    return Certificate(
        values=Claim(*(round(value, CLAIM_PLACES) for value in solution.values)),
        gains=Claim(*(round(gain, CLAIM_PLACES) for gain in solution.score.gains)),
        exploitability=round(solution.score.exploitability, CLAIM_PLACES),
        spot=solution.spot,
        hands=Hands(*(tuple(COMBO_NAMES[combo] for combo in own) for own in combos)),
        strategy=strategy,
    )


def write_certificate(solution: Solution, path: Path) -> None:
    write_file(path, json_text(certify(solution)))


def written_strategy(view: View) -> dict[str, Floats]:
    """A decision's shares, rounded as a certificate holds them."""
    scale = 10.0**SHARE_PLACES
    return {token: np.rint(shares * scale) / scale for token, shares in view.strategy.items()}


def _plain(share: float) -> float:
    """Most shares are 0 or 1, and those are written without a point."""
    return int(share) if share.is_integer() else share
