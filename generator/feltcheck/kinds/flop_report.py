"""Check one decision over many flops against the stored solves."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..audit import Audit
from ..certificate import Proof
from ..claims import Asked, Field, pick, row
from ..flop_solves import FlopReplay
from ..poker.best_response import dot
from ._close_ups import (
    CLEAR_LEAD,
    check_close_ups,
    close_up_key,
    close_up_questions,
    common,
    group_table,
    groups,
    leader,
    quietest,
    verb,
)
from ._flops import CLOSE, ManyFlops, reached, tokens_of

LABELS = ["bounded", "sampled"]
LINE_UP = 5


def check(inputs: dict[str, Any], audit: Audit) -> None:
    sheet = ManyFlops(inputs, audit)
    proofs = sheet.proven()
    equities = {
        flop: equity(audit, f"results.flops.{index}.equity", proof, sheet.seat)
        for index, (flop, proof) in enumerate(proofs.items())
    }

    def line(name: str, flops: list[str]) -> dict[str, Any]:
        actions = sheet.frequencies(proofs, flops, sheet.place.line)
        return {
            "name": name,
            "flops": len(flops),
            "weight": sum(sheet.weights[flop] for flop in flops),
            "equity": sheet.mean({flop: equities[flop] for flop in flops}),
            "value": sheet.mean({f: proofs[f].verdict.values[sheet.seat] for f in flops}),
            "exploitability": sheet.mean({flop: proofs[flop].exploitability for flop in flops}),
            "reached": sheet.mean({f: reached(proofs[f].replay, sheet.place.line) for f in flops}),
            "actions": actions,
            "active": 1 - actions[sheet.tokens[0]],
        }

    lines = {
        "average": line("all", sheet.flops),
        "textures": [line(name, flops) for name, flops in sheet.textures.items()],
        "flops": [line(flop, [flop]) for flop in sheet.flops],
        "groups": list(groups(sheet, proofs)),
    }
    audit.expect("results", lines, CLOSE)
    check_standouts(audit)
    check_close_ups(inputs, audit, sheet, proofs)
    audit.recomputed("every frequency and average, each hand's group, and each grid, EV and mark")
    sheet.solves.finish()


def equity(audit: Audit, key: str, proof: Proof, seat: int) -> float:
    """A range's equity or, on a flop that there was no time for, the record's word for it."""
    replay = proof.replay
    if not (isinstance(replay, FlopReplay) and replay.with_showdowns):
        return float(audit.read(key))
    won = dot(replay.start[seat], replay.pot_shares(seat, replay.start[1 - seat]))
    return won / replay.deals(replay.start)


def check_standouts(audit: Audit) -> None:
    """These follow from the lines as the record has them, which were checked before."""
    flops = audit.read("results.flops")
    ranked = sorted(flops, key=lambda flop: flop["active"])
    taken = [ranked[(len(flops) - 1) * step // (LINE_UP - 1)] for step in range(LINE_UP)]
    line_up = [flop for flop in flops if flop in taken]
    standouts = {
        "most_active": leader(line_up, "active", 1, CLEAR_LEAD),
        "least_active": leader(line_up, "active", -1, CLEAR_LEAD),
        "best": leader(line_up, "value", 1, 4 * max(flop["exploitability"] for flop in line_up)),
        "quietest_group": quietest(audit.read("results.groups")),
    }
    audit.expect("results", {"line_up": line_up, "standouts": standouts})


def questions(r: Field) -> Iterator[Asked]:
    you, out = f"… You are {r.scene.actor}.", r.standouts
    flops = {f"{flop.name}": flop.name() for flop in r.line_up}
    for name, answer in (("most", out.most_active), ("least", out.least_active)):
        if answer:
            prompt = f"{you} On which flop does the solver {verb(r)} {name} often?"
            yield pick(f"{name}-often", prompt, answer, flops)
    if out.best:
        prompt = f"{you} On which flop do you win the largest share of the pot?"
        yield pick("best-flop", prompt, out.best, flops)
    if out.quietest_group:
        prompt = f"{you} … which hands does the solver {verb(r)} least often?"
        yield pick("quietest-hands", prompt, out.quietest_group, common(list(r.groups)))
    yield from close_up_questions(r)


def flop_table(r: Field, lines: Iterable[Field]) -> Iterator[str]:
    yield row("Flop", "Weight", "Equity", "Share of the pot won", *r.scene.tokens)
    for line in lines:
        actions = (line.actions[token] for token in tokens_of(r))
        yield row(line.name, line.weight, line.equity, line.value, *actions)


def worked_key(r: Field) -> Iterator[str]:
    out, does = r.standouts, f"{verb(r)}s"
    yield from flop_table(r, r.line_up)
    verdicts = {
        f"The solver {does} most often on {out.most_active}.": out.most_active,
        f"The solver {does} least often on {out.least_active}.": out.least_active,
        f"You win most on {out.best}.": out.best,
    }
    if any(verdicts.values()):
        yield " ".join(words for words, stands_out in verdicts.items() if stands_out)
    yield from group_table(r, "Hands", list(r.groups))
    if out.quietest_group:
        yield f"… it {does} least often with: {out.quietest_group}."
    yield (
        f"In all, the solver {does} {r.average.active} of the time. With {r.average.equity} "
        f"equity, {r.scene.actor} wins {r.average.value} of the pot.…"
    )
    yield from close_up_key(r)
    yield from flop_table(r, sorted(r.flops, key=lambda flop: -flop.active()))
    yield f"… exploited for {r.average.exploitability} of the pot."
