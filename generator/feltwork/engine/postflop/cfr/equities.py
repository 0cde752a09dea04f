"""B1: the tables that value a showdown with cards to come: by bucket, and slot by slot."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ....compiled.program import LANES
from ....table.setup import IP, OOP
from . import fields as f
from .subgame import Subgame
from .workspace import Contents, floats, of_seat, room


def equity_contents(game: Subgame, widths: Sequence[int], sheets: int) -> Contents:
    """What a workspace needs for so many sheets of showdowns. `widths` are of each seat's rows."""
    leads = _leads(game)
    contents: Contents = {}
    for seat, own in ((OOP, leads), (IP, leads.T)):
        runouts, sizes = game.situation.showdowns.runouts[seat], game.slots[seat].sizes
        table = np.zeros((widths[seat], own.shape[1]), dtype=np.float32)
        scale = (runouts.sign / (2 * runouts.count * sizes)).astype(np.float32)
        np.multiply(own, scale[:, None], out=table[: len(own)])
        exact: Contents = {
            f.LEADS: table,
            f.MISSED: room(sheets, widths[seat] + 1, LANES),
            f.MISSED_MASS: room(sheets, LANES),
        }
        contents |= of_seat(seat, exact | _by_bucket(game, seat, widths[seat], sheets))
    return contents


def _by_bucket(game: Subgame, seat: int, width: int, sheets: int) -> Contents:
    buckets, slots = game.abstraction.buckets[seat], game.slots[seat]
    places = buckets.combos.searchsorted(slots.combos[slots.leaders])
    met, won = game.abstraction.against_buckets(seat)[:, :, places]
    equities = np.sum(won, axis=0) / np.maximum(np.sum(met, axis=0), 2.0**-40)
    bucket_width = len(buckets.shares) + -len(buckets.shares) % f.BLOCK
    return {
        f.BUCKETS: len(buckets.shares),
        f.BUCKET_WIDTH: bucket_width,
        f.WEIGHTS: floats(buckets.shares, bucket_width),
        f.EQUITIES: floats(equities, width),
        f.EDGES: floats(floats(won - equities * met, width).T),
        f.BUCKET_ARRIVALS: room(sheets, bucket_width, LANES),
    }


def _leads(game: Subgame) -> NDArray[np.float32]:
    """[OOP's slot, IP's]: OOP's wins less his losses, over all the combos of both. It is exact."""
    (oop, ip), runouts = game.slots, game.situation.showdowns.runouts[OOP]
    columns = runouts.his.searchsorted(ip.combos[ip.leaders])
    by_combo = runouts.lead.take(columns, axis=1).astype(np.float32)
    rows = runouts.mine.searchsorted(oop.combos)
    leads: NDArray[np.float32] = by_combo[rows[oop.leaders]]
    for further in range(1, int(oop.sizes.max())):
        slots = np.flatnonzero(oop.sizes > further)
        leads[slots] += by_combo[rows[oop.leaders[slots] + further]]
    return leads * ip.sizes.astype(np.float32)
