import pytest

from feltwork.formats.records import load
from feltwork.tree.spot import Spot

# The big blind has called the button's flop bet, and the turn went check, check.
WIDE = {
    "board": "Qs8d3c5hKd",
    "pot": 12,
    "stack": 45,
    "ranges": {
        "oop": "99-66,44,33:0.5,Q9s-Q5s,QTo-Q9o,A8s,J8s,T8s,98s,87s,86s,85s,A8o,98o,A3s,K8s,43s,"
        "AJo-ATo:0.5,A4s,A2s,KJs-KTs:0.5,JTs,J9s,T9s,JTo:0.5",
        "ip": "JJ-66,55,KK:0.25,Q9s-Q7s,QTo,KJs-K9s,KJo-KTo,AKo:0.25,A8s,T8s,98s,87s,A5s,65s,"
        "AJs-A9s,AJo-ATo,JTs,J9s,T9s,JTo,T9o:0.5,97s,76s",
    },
}
# The nuts or air against a bluff-catcher, with no card in common: its solution is a closed form.
POLAR = {
    "board": "Ks9d7h4c2s",
    "pot": 16,
    "stack": 16,
    "ranges": {"oop": "AA,65s,JTs,T8s", "ip": "QQ"},
}


@pytest.fixture(scope="session")
def wide_json():
    return WIDE


@pytest.fixture(scope="session")
def wide():
    """`wide(stack=100)` is that spot with some keys changed."""
    return lambda **changes: load(Spot, WIDE | changes)


@pytest.fixture(scope="session")
def polar():
    return lambda **changes: load(Spot, POLAR | changes)


@pytest.fixture(scope="module")
def flop(wide):
    return lambda **changes: wide(**{"board": "Qs8d3d", "initiative": "ip"} | changes)


@pytest.fixture(scope="module")
def turn(flop):
    return lambda **changes: flop(board="Qs8d3d5h", **changes)
