"""Check a sheet of short problems, each by the checker of its type."""

from typing import Any

from .. import card_problems, chip_problems
from ..audit import Audit

ON_CARDS = (card_problems.showdown, card_problems.combos, card_problems.narrowing)
ON_CHIPS = (
    *(chip_problems.position, chip_problems.ledger, chip_problems.raises, chip_problems.outs),
    *(chip_problems.bluff, chip_problems.implied_odds, chip_problems.geometric),
    chip_problems.defence,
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
