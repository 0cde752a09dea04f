"""Whether `feltwork leaks` finds a planted fault and no other; and its time and memory.

python tests/benchmarks/leaks.py bots [HANDS]     each fault before the flop, at each table
python tests/benchmarks/leaks.py drift [HANDS]    no fault, but graded on the wrong table
python tests/benchmarks/leaks.py rivers [HANDS]   the engine plays on, or calls every river
python tests/benchmarks/leaks.py sway FILE...     real hands' losses, with two rakes' ranges
python tests/benchmarks/leaks.py speed [HANDS]    so many hands, and ten times as many
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path

from feltwork.cards.deck import combo_index
from feltwork.engine.hand import Hand
from feltwork.engine.replay import replay_hand
from feltwork.study.leaks import sample
from feltwork.table.state import FOLD, Street

GAMES = (("cash6-nl50", 100), ("mtt8", 25), ("spin3", 15), ("hu", 50))
MISFITS = (
    ("cash6-nl500", 100, "cash6-nl50"),
    ("cash6-nl50", 100, "mtt8"),
    ("mtt8", 100, "cash6-nl50"),
    ("spin3", 20, "mtt8"),
)
FAULTS = (sample.no_fault, sample.overfolds_big_blind, sample.never_three_bets)


def leaks(folder, texts, *flags):
    """The report, and the CPU seconds and peak megabytes of a fresh process."""
    with Path(folder, "hands.txt").open("w") as file:
        file.writelines(texts)
    command = [sys.executable, "-m", "feltwork", "leaks", "hands.txt", "--json", "--workers", "1"]
    with Path(folder, "report.json").open("w") as out:
        process = subprocess.Popen([*command, *flags], cwd=folder, stdout=out)
        _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    report = json.loads(Path(folder, "report.json").read_bytes())
    return report, used.ru_utime + used.ru_stime, used.ru_maxrss / 1000


def tell(name, report):
    found = [
        f"{x['title']}: {x['words']} ({x['mistakes']}, {x['loss_bb']} bb)" for x in report["leaks"]
    ]
    unsure = f"not yet sure: {len(report['unsure'])}"
    print(name, *(found or ["no leak"]), unsure, sep="\n    ", flush=True)


def bots(folder, hands=2000):
    for table, stack in GAMES:
        for fault in FAULTS:
            texts = sample.sample_history(hands, 1, fault, table, stack)
            tell(
                f"{table} at {stack} bb, {fault.__name__}", leaks(folder, texts, "--flops", "0")[0]
            )


def drift(folder, hands=2000):
    for table, stack, other in MISFITS:
        texts = sample.sample_history(hands, table=table, stack=stack)
        report = leaks(folder, texts, "--flops", "0", "--table", other)[0]
        tell(f"{table} at {stack} bb, {len(report['decisions'])} graded on {other}", report)


@lru_cache(maxsize=2)
def engine_after(line):
    """The engine at the end of a line of its own tokens."""
    if line[-1][0] in "fxcbra" or len(line[-1]) < 6:
        return engine_after(line[:-1]).then(line[-1])
    return replay_hand(Hand(table="cash6-nl50", stack=Fraction(100), line=" ".join(line))).postflop


@cache
def engine_shares(line, cards):
    strategy = engine_after(line).decision.strategy
    return list(strategy), [shares[combo_index(*cards)] for shares in strategy.values()]


def engine_player(calls_rivers):
    """Both play as the engine does where the student has one rival. Bets are rounded to cents."""
    tokens = {}

    def play(turn, chance):
        state = turn.state
        flop = next(
            at for at, token in enumerate(turn.line) if len(token) == 6 and token[0] not in "br"
        )
        seen = len(state.names) - turn.line[:flop].count("f")
        if turn.student not in state.live or seen > 2:
            return sample.fit_or_fold(turn, chance)
        line = tuple(tokens.get(turn.line[: at + 1], token) for at, token in enumerate(turn.line))
        action = chance.choices(*engine_shares(line, turn.cards))[0]
        if action.is_wager:
            in_cents = state.wager(
                state.all_in_to if action.all_in else Fraction(round(100 * action.to))
            )
            tokens[(*turn.line, in_cents.token)] = action.token
            return in_cents
        is_own_river = state.actor == turn.student and state.street is Street.RIVER
        return state.passive if action == FOLD and calls_rivers and is_own_river else action

    return play


def rivers(folder, hands=1000):
    for calls_rivers in (False, True):
        texts = [*sample.sample_history(hands, postflop=engine_player(calls_rivers))]
        for flags in ((), ("--flops", str(hands))):
            report, seconds, _ = leaks(folder, texts, *flags)
            tell(f"calls every river: {calls_rivers}; {report['flops']}; {seconds:.0f} s", report)


def sway(folder, *files):
    texts = [Path(file).read_text("utf-8") + "\n\n" for file in files]
    one, other = (
        {(d["hand"], d["step"]): d for d in leaks(folder, texts, "--table", table)[0]["decisions"]}
        for table in ("cash6-nl50", "cash6-nl500")
    )
    pairs = [(d, other[key]) for key, d in one.items() if key in other and d["street"] != "preflop"]
    far = sum(abs(a["loss_bb"] - b["loss_bb"]) > a["margin_bb"] for a, b in pairs)
    print(f"Of {len(pairs)} losses after the flop, {far} move by more than their margin")


def speed(folder, hands=10_000):
    text, base = "".join(sample.sample_history(hands, 1, sample.overfolds_big_blind)), None
    for times in (1, 10):
        copies = (re.sub(r"Hand #", f"Hand #{copy + 1}", text) for copy in range(times))
        report, seconds, peak = leaks(folder, copies, "--flops", "0")
        base = base or seconds
        print(
            f"{report['hands']:,} hands: {seconds:.1f} s of CPU "
            f"({seconds / base:.1f} times the first), peak {peak:.0f} MB",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        part = {each.__name__: each for each in (bots, drift, rivers, sway, speed)}[sys.argv[1]]
        part(scratch, *(int(each) if each.isdigit() else each for each in sys.argv[2:]))
