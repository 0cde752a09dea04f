"""The engine's figures that cannot be derived: whether they are sane, and how many there are."""

from typing import Any

from ...audit import Audit
from ...poker.classes import CLASS_OF
from ...poker.sanity import IN_RANGE, check_sanity
from ...poker.tables import is_a_courses
from .lines import Replay

NEARLY_SURE = 0.95  # an equity


def check_sane(
    audit: Audit, key: str, rows: dict[str, str], turn: Replay, hand: dict[str, Any]
) -> None:
    """An author's edits and charts may make any hand do anything."""
    decision, plays = audit.read(key), {holding: audit.read(row) for holding, row in rows.items()}
    if hand.get("edits") or (decision["is_edited"] and is_a_courses(hand.get("table"))):
        audit.cannot_check("whether the strategy is sane, since the author has edited it")
        return
    audit.expect(f"{key}.is_edited", False)
    is_plain = not any((decision["stage"], decision["profiles"], audit.read("results.prizes")))
    if not turn.board:
        classes = {CLASS_OF[holding]: play for holding, play in plays.items()}
        tokens = classes[next(iter(classes))]["ev"]
        shares, evs = (
            {token: {name: play[part][token] for name, play in classes.items()} for token in tokens}
            for part in ("share", "ev")
        )
        weights = {name: play["weight"] for name, play in classes.items()}
        check_sanity(audit, key, weights, shares, evs, is_plain and not hand.get("assumptions"))
        return
    for holding, play in plays.items():
        audit.require(not play["ev"].get("f"), f"in {key} a fold of {holding} is worth something")
        if is_plain and play["equity"] > NEARLY_SURE and play["ev"].get("c", 0) > 0:
            fault = f"{key} is no sane strategy: it folds {holding}, which nearly always wins"
            audit.require(play["share"]["f"] <= IN_RANGE, fault)
    audit.tested("after the flop, a fold is worth nothing; for chips, no all but sure winner folds")


def count_evs(audit: Audit, places: dict[tuple[int, str], str]) -> None:
    """The page's own count must be what this run did. `places` has each combo's row.

    A hand that is asked about repeats its combo's row, so its EVs are as sure as that row's.
    """
    done = set(audit.recomputed_keys)

    def are_recomputed(play: dict[str, Any]) -> list[bool]:
        index, cards = play["decision"], play["cards"]
        row = places.get((index, cards)) or places[index, CLASS_OF[cards]]
        return [f"{row}.ev.{token}" in done for token in play["ev"]]

    asked = [each for play in audit.read("results.answers") for each in are_recomputed(play)]
    every = asked + [each for play in audit.read("results.combos") for each in are_recomputed(play)]
    if audit.read("format") > 1:
        counts = {"held": len(every), "asked": len(asked), "recomputed": sum(every)}
        audit.expect("results.evs", counts)
    audit.recomputed(f"{sum(every):,} of the record's {len(every):,} EVs")
    audit.tested(
        f"the hands asked about, with {len(asked):,} of {len(every):,} EVs, repeat their rows"
    )
