"""The `vary` of a fixture that has none. It changes the givens, and keeps the task."""

import json
import re
from collections.abc import Callable
from itertools import combinations, islice, permutations
from math import comb
from typing import TYPE_CHECKING, Any

from ....cards.deck import cards_text
from ....formats.records import load
from ...kind import find_kind
from ...record import Record, build_record
from ..drawing import shuffled
from ..vary import SAME_QUESTIONS, Json
from .amounts import amount_ranges
from .deals import other_deals
from .hands import chart_hands, flop_hands, pasted_hands, snapshot_hands, solved_hands
from .lines import lines_alike, resized

if TYPE_CHECKING:  # it needs NumPy, and the exact kinds must not
    from ...parts.many_flops import FlopsFixture

_ORDERS, _SETS_OF_FLOPS, _FEW_FLOPS = 5_000, 500, 5


def default_ranges(fixture: Json, record: Record | None = None) -> Json:
    """`record` is the fixture's own, if that is at hand."""
    choose = _BY_KIND.get(fixture["kind"])
    ranges = (
        choose(fixture, (record or build_record(fixture)).results)
        if choose
        else amount_ranges(fixture)
    )
    return ranges and ranges | {SAME_QUESTIONS: True}


def _problems(fixture: Json, results: Any) -> Json:
    ranges: Json = {}
    counted: list[object] = []
    for place, problem in enumerate(fixture["problems"]):
        [(name, keys)] = [(name, keys) for name, keys in problem.items() if keys]
        if deals := other_deals(name, keys):
            ranges[f"problems.{place}.{name}"] = deals
        elif name == "ledger":
            ranges[f"problems.{place}.ledger.line"] = resized(keys["line"])
        counted.append(None if deals else problem)
    return ranges | amount_ranges({"problems": counted})


def _questions(fixture: Json, results: Any) -> Json:
    """A number that no question prints is a constant of its formulas."""
    entries = fixture["questions"]
    asks = [ask for entry in entries for ask in (entry, *entry.get("parts", ()))]
    texts = [
        [ask.get("story"), ask.get("ask"), *(c["label"] for c in ask.get("choices", ()))]
        for ask in asks
    ]
    fields = re.findall(r"\{([^{}]*)\}", json.dumps(texts, ensure_ascii=False))
    printed = set(re.findall(r"\w+", " ".join(fields)))
    for name, formula in reversed(fixture.get("formulas", {}).items()):
        printed.update(re.findall(r"\w+", str(formula)) if name in printed else ())
    numbers = {name: n for name, n in fixture.get("numbers", {}).items() if name in printed}
    ranges = amount_ranges({"numbers": numbers})
    may_shuffle = fixture.get("shuffle") is not None or not ranges
    return ranges | ({"shuffle": {"from": 1, "to": _ORDERS}} if may_shuffle else {})


def _hand_review(fixture: Json, results: Any) -> Json:
    """It is no longer the hand that was played, so it has no stated pot."""
    amounts = amount_ranges({key: fixture.get(key) for key in ("stacks", "equity")})
    return amounts | {"line": resized(fixture["line"]), "stated_pot": [None]}


def _push_or_fold(fixture: Json, results: Any) -> Json:
    """Here `bb` is a stack, and not the size of the blind."""
    stack = amount_ranges({"stack": fixture.get("bb")}).get("stack")
    return amount_ranges(fixture) | ({"bb": stack} if stack else {})


def _toy_game(fixture: Json, results: Any) -> Json:
    """Kuhn poker has one size of bet."""
    is_kuhn = fixture["game"] == "kuhn"
    return {"pot": {"from": 2, "to": 1000, "step": 2}} if is_kuhn else amount_ranges(fixture)


def _some_flops(fixture: Json, results: Any) -> Json:
    """Two thirds of the flops, which are solved already. Of a few, the questions need them all."""
    own: FlopsFixture = load(find_kind(fixture["kind"]).fixture, fixture)
    flops = [f"{cards_text(flop.cards)}:{flop.deals:g}" for flop in own.chosen().weights]
    if len(flops) <= _FEW_FLOPS:
        rules = getattr(own, "rules", ())
        ranges: Json = {"flops, sample": [[list(order), None] for order in permutations(flops)]}
        return ranges | ({"rules": list(map(list, permutations(rules)))} if rules else {})
    size = len(flops) - len(flops) // 3
    if comb(len(flops), size) <= _SETS_OF_FLOPS:
        picks = list(combinations(range(len(flops)), size))
    else:
        drawn = (sorted(islice(shuffled(len(flops), str(n)), size)) for n in range(_SETS_OF_FLOPS))
        picks = list(dict.fromkeys(map(tuple, drawn)))
    return {"flops, sample": [[[flops[at] for at in pick], None] for pick in picks]}


def _many_flops(fixture: Json, results: Any) -> Json:
    return (flop_hands if fixture.get("decisions") else _some_flops)(fixture, results)


# Each takes the fixture and its results. Any other kind has its amounts varied.
_BY_KIND: dict[str, Callable[[Json, Any], Json]] = {
    "flop-report": _many_flops,
    "hand-review": _hand_review,
    "pasted-charts": pasted_hands,
    "preflop-charts": chart_hands,
    "problems": _problems,
    "push-or-fold": _push_or_fold,
    "questions": _questions,
    "read-the-tree": lambda fixture, results: lines_alike(fixture),
    "rule-of-thumb": _many_flops,
    "solved-spot": lambda fixture, results: solved_hands(fixture, [results.solved]),
    "spot-comparison": lambda fixture, r: solved_hands(fixture, [r.plain, r.changed]),
    "strategy-snapshot": snapshot_hands,
    "toy-game": _toy_game,
}
