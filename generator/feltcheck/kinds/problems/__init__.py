"""Check a sheet of short problems, each by the checker of its type."""

from collections.abc import Iterator
from typing import Any

from ...audit import Audit
from ...claims import Asked, Field
from .._short import lettered, right_answers
from . import asked, cards, chips

ON_CARDS = (cards.showdown, cards.combos, cards.narrowing)
ON_CHIPS = (
    *(chips.position, chips.ledger, chips.raises, chips.outs),
    *(chips.bluff, chips.implied_odds, chips.geometric),
    chips.defence,
)
NOT_IN_FORMAT_1 = {
    *("pot_with_call", "pot_without_folded", "least_added", "one_blind_more"),
    *("of_whole_deck", "per_miss", "pure_break_even", "his_price"),
}


def check(inputs: dict[str, Any], audit: Audit) -> None:
    on_cards = {checker.__name__: checker for checker in ON_CARDS}
    on_chips = {checker.__name__: checker for checker in ON_CHIPS}
    for index, problem in enumerate(inputs["problems"]):
        key = f"results.problems.{index}"
        [(name, given)] = ((name, given) for name, given in problem.items() if given)
        found = on_cards[name](given, audit, key) if name in on_cards else on_chips[name](given)
        if audit.read("format") == 1:
            found = {field: found[field] for field in found if field not in NOT_IN_FORMAT_1}
        audit.expect(key, {"type": name} | found)
    audit.recomputed("every answer and every slip, from the outcomes of each problem")


def questions(r: Field) -> Iterator[Asked]:
    return lettered(r.problems, lambda problem: getattr(asked, problem.type())(problem))


def worked_key(r: Field) -> Iterator[str]:
    return right_answers(questions(r))
