"""The games of the library: three table sizes at thirteen stacks, and the sizes played there."""

from fractions import Fraction

from ...formats.errors import InputError
from ...formats.numbers import decimal_text
from ...tree.spec import TreeSpec, load_spec

TABLES = (8, 3, 2)
STACKS = (8, 10, 12, 15, 20, 25, 30, 35, 40, 50, 60, 80, 100)

_DEEP = 40
_LAST_OPEN_JAM = 25
_LAST_JAM_OVER_A_RAISE = 40


def library_spec(players: int, stack: int) -> TreeSpec:
    """The tree of one entry. The 8-max ante is dead money, and `stack` is what is left after it.

    >>> [action.token for action in library_spec(8, 20).tree().follow("r2 c").actions]
    ['f', 'c', 'r7', 'a']
    """
    deep = stack >= _DEEP
    open_jam = ["a"] if stack <= _LAST_OPEN_JAM else []
    jam = ["a"] if stack <= _LAST_JAM_OVER_A_RAISE else []
    opens = ["2.3bb" if deep and players == 8 else "2bb", *open_jam]
    large = ["3.5bb" if deep else "3bb", *open_jam]
    in_position, from_blinds, four_bet = ["2.5x", *jam], ["3.3x", *jam], ["2.3x", *jam]

    def level(ip: list[str], oop: list[str]) -> dict[str, object]:
        return {"ip": ip, "oop": oop, "call": "anyone"}

    preflop = {
        "open": level(opens, large),
        "over_limps": {"ip": large, "oop": large, "per_caller": 0},
        "three_bet": level(in_position, from_blinds),
        "squeeze": {
            "ip_vs_ip": in_position,
            "ip_vs_oop": in_position,
            "oop_vs_ip": from_blinds,
            "oop_vs_oop": from_blinds,
            "per_caller": 1,
        },
        "four_bet": level(four_bet, four_bet),
        "cold_four_bet": level(four_bet, four_bet),
        "five_bet": level(["a"], ["a"]),
        "limps": ["SB"] if players == 8 else ["BTN", "SB"],
        "cold_calls": {"limit": None},
        "max_flop_players": None,
        "limits": {"all_in_percent": 40, "merge_percent": None},
    }
    table = {"players": players, "stack": stack, "pot": 1 if players == 8 else 0}
    return load_spec({"table": table, "preflop": preflop})


def nearest_stack(stack: Fraction) -> int:
    """The library's depth for a stack in big blinds. Halfway between two, it is the deeper.

    >>> nearest_stack(Fraction(17)), nearest_stack(Fraction(45)), nearest_stack(Fraction(250))
    (15, 50, 100)
    """
    if stack <= 0:
        raise InputError(f"must be more than 0, not {decimal_text(stack)}", "stack")
    return min(STACKS, key=lambda depth: (abs(depth - stack), -depth))
