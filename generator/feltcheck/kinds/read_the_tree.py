"""Check a printed tree, and the position, calls and raises at the end of each line."""

from collections.abc import Iterator
from fractions import Fraction
from string import ascii_lowercase
from typing import Any

from ..audit import Audit
from ..claims import Asked, Field, pick, row
from ..poker.betting import seat_names
from ..poker.sizes import written_sizes
from ..poker.trees import Walk, seat_name
from ..reading import number

# Each printed row: its name, the settings of its sizes, their suffix, and those of its call rule.
ROWS = (
    ("open", "open", "", "open"),
    ("raise over limps", "over_limps", "", "open"),
    ("3-bet", "three_bet", "", "three_bet"),
    ("squeeze over an IP caller", "squeeze", "_vs_ip", "three_bet"),
    ("squeeze over an OOP caller", "squeeze", "_vs_oop", "three_bet"),
    ("4-bet", "four_bet", "", "four_bet"),
    ("cold 4-bet", "cold_four_bet", "", "cold_four_bet"),
    ("5-bet", "five_bet", "", "five_bet"),
    ("6-bet", "six_bet", "", "six_bet"),
)


def check(inputs: dict[str, Any], audit: Audit) -> None:
    audit.expect("results", printed_tree(Walk(inputs.get("tree", {}))))
    for index, line in enumerate(inputs["lines"]):
        walk = Walk(inputs.get("tree", {}))
        steps = walk.play(line)
        seat, options = walk.seat, walk.options()
        audit.require(walk.hand.street == 0, "a line runs past the flop")
        last = {"seat": walk.names[seat], "options": options, "taken": None}
        audit.expect(f"results.walks.{index}", [*steps, last])
        answer = {
            "line": " ".join(step["taken"] for step in steps),
            "seat": walk.names[seat],
            "position": walk.position(seat).upper(),
            "raiser": walk.names[walk.raises[-1][0]] if walk.raises else None,
            "faced": walk.hand.top,
            "pot": walk.hand.pot,
            "entered": seat in walk.entered,
            "cold": walk.is_cold(),
            "cold_calls": walk.cold_calls,
            "call_rule": walk.call_rule() if walk.raises else None,
            "may_call": "c" in options or "x" in options,
            "row": walk.row()[0],
            "raises": " ".join(option for option in options if option[0] in "ra"),
        }
        audit.expect(f"results.answers.{index}", answer)
    audit.recomputed("the options at every decision of every line, from the tree's rules")


def printed_tree(start: Walk) -> dict[str, Any]:
    rules, stacks = start.rules, [number(stack) for stack in start.stacks]
    limps, limits = set(map(seat_name, rules["limps"])), rules["limits"]
    return {
        "players": len(stacks),
        "stacks": stacks if len(set(stacks)) > 1 else stacks[:1],
        "first_pot": start.hand.pot,
        "straddle": number(start.spec["table"]["straddle"]),
        "rows": [printed_row(rules, *names) for names in ROWS],
        "limps": [seat for seat in seat_names(10) if seat in limps],
        "cold_calls": rules["cold_calls"] | {"limit": whole(rules["cold_calls"]["limit"])},
        "max_flop_players": whole(rules["max_flop_players"]),
        "max_entering": whole(rules["max_entering"]),
        "limits": {name: optional(limit) for name, limit in limits.items()}
        | {"raise_cap": whole(limits["raise_cap"])},
    }


def printed_row(
    rules: dict[str, Any], name: str, key: str, suffix: str, call: str
) -> dict[str, Any]:
    def sizes(listed: list[str]) -> list[dict[str, Any]]:
        return [{"number": size, "unit": unit} for size, unit in written_sizes(listed)]

    named = {seat_name(seat): listed for seat, listed in rules[key]["seats"].items()}
    return {
        "name": name,
        "ip": sizes(rules[key]["ip" + suffix]),
        "oop": sizes(rules[key]["oop" + suffix]),
        "seats": [{"seat": seat, "sizes": sizes(named[seat])} for seat in sorted(named)],
        "per_caller": number(rules[key]["per_caller"]),
        "call": rules[call]["call"],
    }


def optional(written: Any) -> Fraction | None:
    return None if written is None else number(written)


def whole(written: Any) -> int | None:
    return None if written is None else int(number(written))


def questions(r: Field) -> Iterator[Asked]:
    for letter, a in zip(ascii_lowercase, r.answers, strict=False):
        if a.raiser:
            you = f"… You are {a.seat}."
            sides = {"Yes, I am in position": "IP", "No, out of position": "OOP"}
            yield pick(f"position-{letter}", f"{you} Will you have position …", a.position, sides)
            yield pick(f"cold-{letter}", f"{you} … be cold?", a.cold, {"Yes": True, "No": False})


def worked_key(r: Field) -> Iterator[str]:
    yield row(
        "So far", "To act", "IP or OOP?", "Would a call be cold?", "May he call?", "His raise"
    )
    for a, walk in zip(r.answers, r.walks, strict=True):
        story = "; ".join(f"{s.seat} {s.taken}" for s in walk if s.taken() not in (None, "f"))
        options = walk[-1].options
        raises = ", ".join(f"{option}" for option in options if option()[0] in "ra")
        cold = "Yes" if a.cold else "No"
        call = "Checks" if "x" in options() else "Yes" if a.may_call else "No"
        yield row(
            story or "Nobody has entered", a.seat, a.position, cold, call, raises or "No raise"
        )
        acts = f"He acts {'after' if a.position() == 'IP' else 'before'} {a.raiser}"
        size = f"Size: the {a.position} {a.row}, against {a.faced} bb."
        yield f"{acts if a.raiser else 'Nobody has raised'}… {size}"
