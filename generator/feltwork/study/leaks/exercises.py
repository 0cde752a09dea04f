"""Practice on a leak: the keys of a trainer link, and the fixture of a worksheet of fresh hands."""

from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from itertools import cycle, islice
from random import Random

from ...engine.advice import ComboAdvice
from ...engine.explain.verdict import LEAST_SHARE
from ...engine.hand import Hand
from ...engine.hand_record import advise_hand
from ...engine.margins import loss
from ...formats.errors import InputError
from ..dealing import LINE_JOINT
from .groups import Fault, Leak
from .report import LeakReport

DECISIONS, HANDS = 4, 3
# A first hand is from the tenth that lies nearest the border, and a second from the nearer half.
_NEAREST, _LEAST_POOL = (10, 2), 30


def trainer_keys(leak: Leak) -> dict[str, str] | None:
    """The trainer deals other cards on his own lines. None if no line fits its table."""
    practice = leak.practice
    # A link drops an empty value, so the line of the first player to act is a bare joint.
    lines = LINE_JOINT.join(practice.lines) or LINE_JOINT
    keys = {"table": practice.table, "stack": str(practice.stack), "lines": lines}
    return keys if practice.lines else None


def worksheet(report: LeakReport, number: int) -> tuple[str, dict[str, object]]:
    """A kind and its keys: a leak's costliest lines, with other cards than he went wrong with."""
    if not 1 <= number <= len(report.groups):
        found = f"the report lists {len(report.groups)}" if report.groups else "none was found"
        raise InputError(f"there is no leak {number} to make a worksheet of: {found}", "leak")
    leak, decisions = report.groups[number - 1], report.decisions
    practice, is_preflop = leak.practice, leak.street == "preflop"
    held = {each.cards for each in decisions if each.spot == leak.spot and each.is_mistake}
    asked = list(islice(_questions(leak, held), DECISIONS))
    if not asked:
        raise InputError("has no line that the library's table can play; choose another", "leak")
    head = {"title": leak.title, "summary": f"Fresh hands for your leak: {leak.words}."}
    if is_preflop:
        charts = [{"stack": practice.stack, "line": line, "hands": hands} for line, hands in asked]
        return "preflop-charts", head | {"table": practice.table, "charts": charts}
    return "strategy-snapshot", head | {
        "hand": {"table": practice.table, "stack": practice.stack},
        "decisions": [{"line": line, "hands": hands} for line, hands in asked],
    }


def _questions(leak: Leak, held: Collection[str]) -> Iterator[tuple[str, list[str]]]:
    """Before the flop a spot may have a single line, which then comes round again."""
    practice, is_preflop = leak.practice, leak.street == "preflop"
    chance, used = Random(" ".join(leak.hands)), set(held)
    for line in islice(cycle(practice.lines), max(DECISIONS * is_preflop, len(practice.lines))):
        record = advise_hand(Hand(table=practice.table, stack=Fraction(practice.stack), line=line))
        by_combo = record["hands"]
        names = {combo: hand["hand"] if is_preflop else combo for combo, hand in by_combo.items()}
        stale = {names[combo] for combo in used if combo in names}
        fresh = {combo: hand for combo, hand in by_combo.items() if names[combo] not in stale}
        if record["reached"] and (combos := _chosen(fresh, leak.faults[0], chance)):
            used.update(combos)
            yield line, [names[combo] for combo in combos]


def _chosen(hands: Mapping[str, ComboAdvice], fault: Fault, chance: Random) -> list[str]:
    """Mostly hands with which his fault is a mistake, and one with which his move is right, so
    that the answer cannot be guessed. Some are close, and some cost him dearly."""

    def lead(hand: ComboAdvice, move: str) -> float:
        """By how much the move is a mistake, or less than nothing if it is none."""
        lost = (loss(hand["ev"], hand["best"], token) for token in hand["ev"] if token[0] == move)
        return min(lost, default=0.0) - hand["margin"]

    def takes(hand: ComboAdvice, move: str) -> bool:
        return any(t[0] == move and share >= LEAST_SHARE for t, share in hand["strategy"].items())

    def draw(wrong: str, right: str, count: int) -> None:
        leads = {c: lead(hand, wrong) for c, hand in hands.items() if takes(hand, right)}
        pool = [combo for combo in leads if leads[combo] > 0 and not takes(hands[combo], wrong)]
        pool.sort(key=leads.__getitem__)
        for part in _NEAREST[:count]:
            near = pool[: max(len(pool) // part, _LEAST_POOL)]
            # One of each class before the flop, and of each sort of holding after it.
            sorts = {hands[combo]["hand"] for combo in chosen}
            if near := [combo for combo in near if hands[combo]["hand"] not in sorts]:
                chosen.extend(chance.choices(near, [hands[combo]["weight"] for combo in near]))

    chosen: list[str] = []
    draw(fault.played, fault.better, HANDS - 1)
    draw(fault.better, fault.played, 1)
    for wrong in "fxcbra":  # where the fault is of size, or does not arise on this line
        for right in "fxcbra".replace(wrong, ""):
            draw(wrong, right, min(HANDS - len(chosen), 1))
    chance.shuffle(chosen)
    return chosen
