"""Check what rules of thumb lose: each is read again, and held against the stored solves."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ...audit import ROUNDING, Audit
from ...certificate import Proof
from ...poker.best_response import Numbers, Strategy, added
from .._close_ups import check_close_ups
from .._flops import CLOSE, ManyFlops
from .asked import questions, worked_key
from .reading import Clause, flops_told, hands_told, read_rule

__all__ = ["check", "questions", "worked_key"]

LABELS = ["bounded", "sampled"]
LINE_UP, COMMON = 3, 0.05


def check(inputs: dict[str, Any], audit: Audit) -> None:
    sheet = ManyFlops(inputs, audit)
    free = sheet.proven()
    texts = [inputs["rules"]] if isinstance(inputs["rules"], str) else inputs["rules"]
    textures, flops = [], []
    for index, text in enumerate(texts):
        key, letter = f"results.rules.{index}", "ABC"[index]
        ruled = sheet.proven(check_reading(audit, key, text, sheet, free))
        both = Comparison(letter, sheet, free, ruled)
        overall = both.cost("all", sheet.flops)
        audit.expect(key, {"letter": letter, "text": text, "overall": overall}, CLOSE)
        textures += [both.cost(name, alike) for name, alike in sheet.textures.items()]
        flops += [both.cost(flop, [flop]) for flop in sheet.flops]
        audit.expect(f"{key}.replies", list(both.replies(audit.read(f"{key}.overall"))), CLOSE)
    value = sheet.mean({flop: proof.verdict.values[sheet.seat] for flop, proof in free.items()})
    audit.expect("results", {"value": value, "textures": textures, "flops": flops}, CLOSE)
    rules = sheet.place.node.rules
    check_verdicts(audit, len(texts), rules.pot / rules.big_blind)
    check_close_ups(inputs, audit, sheet, free)
    audit.recomputed(
        "each rule, by a reading of its own: its clauses, every hand's class, and that the locked "
        "solves play just so"
    )
    audit.recomputed(
        "each loss and its bounds, from the solves' values and errors, and each average"
    )
    sheet.solves.finish()


def check_reading(
    audit: Audit, key: str, text: str, sheet: ManyFlops, free: dict[str, Proof]
) -> dict[str, Strategy]:
    """Returns the rule's play on each flop."""
    clauses = read_rule(text, sheet.place.node)
    said, unsaid = len(clauses), Clause(None, [], [], Fraction(1), "x")
    parts = {flop: taken([*clauses, unsaid], sheet.holdings(flop), flop) for flop in sheet.flops}
    if any(any(own[-1]) for own in parts.values()):
        audit.require("x" in sheet.tokens, "a rule does not say what to do with every hand")
        clauses.append(unsaid)
    for index, clause in enumerate(clauses):
        share, solver = sheet.slice(free, {flop: own[index] for flop, own in parts.items()})
        words = audit.read(f"{key}.clauses.{index}.words") if index < said else None
        audit.require(words is None or words in text, f"{key} quotes words that its rule has not")
        reading = {"words": words, "flops": flops_told(clause.flops), "hands": hands_told(clause)}
        reading |= {"often": clause.share, "token": clause.token, "share": share, "solver": solver}
        audit.expect(f"{key}.clauses.{index}", reading, CLOSE)
    names = {name for c in clauses for choice in (*c.named, *c.excepted) for _, name, _ in choice}
    audit.expect(f"{key}.classes", sorted(name for name in names if not name.startswith("=")))

    def share_of(token: str, own: list[Numbers]) -> Numbers:
        rows = (part for clause, part in zip(clauses, own, strict=False) if clause.token == token)
        return added([[0.0] * len(own[0]), *rows])

    return {
        flop: {sheet.place.line: {token: share_of(token, own) for token in sheet.tokens}}
        for flop, own in parts.items()
    }


def taken(clauses: list[Clause], holdings: list[str], flop: str) -> list[Numbers]:
    """How much of each holding each clause takes: its share, or what is left."""
    left, parts = [Fraction(1)] * len(holdings), []
    for clause in clauses:
        part = [
            min(clause.share, rest) if rest and clause.takes(holding, flop) else Fraction(0)
            for holding, rest in zip(holdings, left, strict=True)
        ]
        left = [rest - gone for rest, gone in zip(left, part, strict=True)]
        parts.append(list(map(float, part)))
    return parts


class Comparison:
    def __init__(
        self, letter: str, sheet: ManyFlops, free: dict[str, Proof], ruled: dict[str, Proof]
    ) -> None:
        self.letter, self.sheet, self.free, self.ruled = letter, sheet, free, ruled

    def span(self, proof: Proof) -> tuple[float, float, float]:
        """The least that the actor can be held to, what he wins, and the most that he can get."""
        seat, verdict = self.sheet.seat, proof.verdict
        value = verdict.values[seat]
        return value - verdict.gains[1 - seat], value, value + verdict.gains[seat]

    def cost(self, name: str, flops: list[str]) -> dict[str, Any]:
        sheet, line = self.sheet, self.sheet.place.line
        least, loss, most = (
            sheet.mean(
                {
                    f: max(0, self.span(self.free[f])[n] - self.span(self.ruled[f])[2 - n])
                    for f in flops
                }
            )
            for n in range(3)
        )
        return {
            "rule": self.letter,
            "name": name,
            "flops": len(flops),
            "weight": sum(sheet.weights[flop] for flop in flops),
            "loss": loss,
            "least": least,
            "most": most,
            "doubt": most - least,
            "by_rule": sheet.frequencies(self.ruled, flops, line),
            "by_solver": sheet.frequencies(self.free, flops, line),
        }

    def replies(self, overall: dict[str, Any]) -> Iterator[dict[str, Any]]:
        sheet = self.sheet
        for token in sheet.tokens:
            after = sheet.place.after(token)
            is_common = min(overall["by_rule"][token], overall["by_solver"][token]) >= COMMON
            if is_common and len(after.node.children) > 1:
                yield {
                    "token": token,
                    "tokens": list(after.node.children),
                    "to_rule": sheet.frequencies(self.ruled, sheet.flops, after.line),
                    "to_solver": sheet.frequencies(self.free, sheet.flops, after.line),
                }


def check_verdicts(audit: Audit, count: int, pot_bb: Fraction) -> None:
    """These follow from the losses as the record has them, which were checked before."""
    overall = [audit.read(f"results.rules.{index}.overall") for index in range(count)]
    cheapest = None
    for index, own in enumerate(overall):
        key = f"results.rules.{index}"
        audit.expect(f"{key}.bb_per_hundred", 100 * own["loss"] * pot_bb, ROUNDING)
        if count > 1 and all(own["most"] < other["least"] for other in overall if other is not own):
            cheapest = own["rule"]
        flops = [flop for flop in audit.read("results.flops") if flop["rule"] == own["rule"]]
        ranked = sorted(flops, key=lambda flop: flop["loss"])
        cheaper = [flop for flop in ranked if flop["most"] < ranked[-1]["least"]][: LINE_UP - 1]
        line_up = [flop["name"] for flop in flops if cheaper and flop in (ranked[-1], *cheaper)]
        audit.expect(key, {"worst": ranked[-1]["name"] if cheaper else None, "line_up": line_up})
    audit.expect("results.cheapest", cheapest)
