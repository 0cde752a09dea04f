"""The verdicts of a review: each loss and mark, from the EVs that the fixture carries."""

from fractions import Fraction
from typing import Any

from ...audit import Audit
from ...poker.betting import ZERO, tokens
from ...reading import number


def check_verdicts(
    inputs: dict[str, Any], audit: Audit, deeds: list[dict[str, Any]], hero: str
) -> None:
    """`deeds` are the hand's actions, as the checker has played them."""
    if not inputs.get("advice"):
        if audit.read("format") > 1:
            audit.expect("results.verdicts", None)
        return
    graded: list[dict[str, Any]] = []
    ungraded, whole = [], inputs["line"].split()
    for given in inputs["advice"]["decisions"]:
        start = given["line"].split()
        deed = deeds[sum(token != "/" for token in tokens(given["line"])) - 1]
        is_his = start == whole[: len(start)] and deed["seat"] == hero
        audit.require(is_his, "the advice is for a decision that the reader did not make")
        if given.get("cause"):
            ungraded.append({"deed": deed, "cause": given["cause"]})
        else:
            graded.append({"deed": deed} | marked(given))
    cost = sum((each["loss"] for each in graded if each["is_mistake"]), ZERO)
    audit.expect("results.verdicts", {"graded": graded, "ungraded": ungraded, "cost": cost})
    audit.recomputed("each loss and verdict, from the EVs and margins in the fixture")
    audit.cannot_check("that those EVs and margins are the library's and the engine's")


def marked(given: dict[str, Any]) -> dict[str, Any]:
    evs = {token: Fraction(str(ev)) for token, ev in given["ev"].items()}
    loss, margin = (
        max(evs[given["best"]] - evs[given["played"]], ZERO),
        number(given.get("margin", 0)),
    )
    return {
        "source": given.get("source", ""),
        "options": [{"token": token, "ev": ev} for token, ev in evs.items()],
        "played": given["played"],
        "best": given["best"],
        "loss": loss,
        "margin": margin,
        "is_mistake": loss > margin,
    }
