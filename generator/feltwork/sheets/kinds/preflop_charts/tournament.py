"""The table and the event of a tree that was solved for prizes, as a sheet states them."""

from dataclasses import dataclass, replace
from fractions import Fraction

from ....formats.errors import InputError
from ....solver.preflop.solution import Solution
from ...page.tags import Ref
from ...parts.all_in import Seat
from ...parts.tournament import MAX_PLAYERS, Hunt, bounty_rules, hunt_of
from ...questions import listed


@dataclass(frozen=True)
class Tournament:
    """Chips are in big blinds, and stacks are before any ante or blind."""

    seats: tuple[Seat, ...]
    small_blind: Fraction
    ante: Fraction
    bb_ante: Fraction
    pot: Fraction  # out of nobody's stack
    left: int
    paid: int
    prizes: tuple[Fraction, ...]  # the best few
    hunt: Hunt | None  # with the seats' bounties alone


def tournament_of(solution: Solution) -> Tournament | None:
    table, event = solution.summary.spec.table, solution.event
    if not event:
        return None
    if table.straddle:
        raise InputError("has a straddle, which a worksheet cannot state", "table")
    stacks, prizes, hunt = table.all_stacks, event.prizes(table.players), None
    if bounties := event.heads(stacks):
        hunt = hunt_of(bounties, stacks + event.others, prizes, event.bounty_model)
        hunt = replace(hunt, heads=hunt.heads[: table.players])
    paid = tuple(filter(None, prizes))
    seats = tuple(map(Seat, solution.root.state.names, stacks))
    forced = table.small_blind, table.ante, table.bb_ante, table.pot
    return Tournament(seats, *forced, len(prizes), len(paid), paid[:MAX_PLAYERS], hunt)


def tournament_words(t: Ref) -> str:
    """Whole sentences, less the last full stop."""
    parts = [f"The stacks are {listed(f'{s.name} {s.stack}' for s in t.seats)} bb"]
    parts += [f"Each player antes {t.ante}"] if t.ante else []
    parts += [f"The big blind antes {t.bb_ante}"] if t.bb_ante else []
    parts += [f"The antes add {t.pot} to the pot"] if t.pot else []
    prizes = f", from the top {listed(f'{prize}' for prize in t.prizes)}" if t.prizes else ""
    parts.append(f"{t.left} players are left and {t.paid} are paid{prizes}")
    if t.hunt:
        parts.append(f"The seats' bounties are {listed(f'{head}' for head in t.hunt.heads)}")
        parts.append(bounty_rules(t.hunt).removesuffix("."))
    return ". ".join(parts)
