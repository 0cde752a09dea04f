"""Small spots for the solver's tests, as the JSON of a spot file."""

from feltwork.formats.records import load
from feltwork.tree.spot import Spot

RANGES = {"oop": "AA,99:0.5,AKs,A5s,QJs,76s:0.25,KQo:0.5", "ip": "KK,TT,AQs,KQs,JTs,87s,AJo:0.25"}


def both(bets, raises=""):
    return {side: {"bet": bets.split(), "raise": raises.split()} for side in ("oop", "ip")}


def written(board="Kd8c3s2hJd", **changes):
    sizes = {"flop": both("a"), "turn": both("50%", "a"), "river": both("50% a", "a")}
    spot = {"board": board, "pot": 16, "stack": 40, "ranges": RANGES, "sizes": sizes}
    return {"format": 1} | spot | changes


def spot(board="Kd8c3s2hJd", **changes):
    return load(Spot, written(board, **changes))
