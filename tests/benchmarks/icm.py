"""ICM in floats, in CPU time: a final table beside pokerkit, then large fields with 15% paid.

python tests/benchmarks/icm.py [PLAYERS ...]
"""

import random
import sys
import time
import timeit

from pokerkit import calculate_icm

from feltwork.icm.floats import icm_floats

STACKS = [310, 245, 190, 160, 125, 95, 70, 50, 35, 20]
PAYOUTS = [2900, 1900, 1350, 1000, 780, 620, 500, 400, 300, 250]


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def main():
    theirs, peer_seconds = timed(lambda: tuple(calculate_icm(PAYOUTS, STACKS)))
    ours, first = timed(icm_floats, STACKS, PAYOUTS)
    if max(abs(a - b) for a, b in zip(ours.values, theirs, strict=True)) > 1e-6:
        raise SystemExit(f"pokerkit says {theirs}, not {ours.values}")
    later = min(
        timeit.repeat(
            lambda: icm_floats(STACKS, PAYOUTS), timer=time.process_time, number=1, repeat=20
        )
    )
    print(f"10 players: pokerkit {peer_seconds:.2f} s")
    for name, seconds in (("first call", first), ("later calls", later)):
        print(f"  {name} {seconds * 1e3:.2f} ms, {peer_seconds / seconds:,.0f}x")

    rng = random.Random(0)
    for players in map(int, sys.argv[1:] or ["1000", "5000"]):
        stacks = [rng.lognormvariate(10, 0.8) for _ in range(players)]
        payouts = [10_000 / place**0.9 for place in range(1, players * 15 // 100 + 1)]
        estimate, seconds = timed(icm_floats, stacks, payouts)
        print(f"{players:,} players: {seconds:.2f} s, error {estimate.error:.0e} of 10,000")


if __name__ == "__main__":
    main()
