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


def check(inputs: dict[str, Any], audit: Audit) -> None:
    on_cards = {checker.__name__: checker for checker in ON_CARDS}
    on_chips = {checker.__name__: checker for checker in ON_CHIPS}
    for index, problem in enumerate(inputs["problems"]):
        key = f"results.problems.{index}"
        [(name, given)] = ((name, given) for name, given in problem.items() if given)
        found = on_cards[name](given, audit, key) if name in on_cards else on_chips[name](given)
        audit.expect(key, {"type": name} | found)
    audit.recomputed("every answer and every slip, from the outcomes of each problem")


def questions(r: Field) -> Iterator[Asked]:
    return lettered(r.problems, lambda problem: getattr(asked, problem.type())(problem))


def worked_key(r: Field) -> Iterator[str]:
    return right_answers(questions(r))
