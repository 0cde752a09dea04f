"""Exact flop equity between two ranges of about 500 combos, beside a peer, on one thread.

    python tests/benchmarks/equity.py [--peer COMMAND]

The peer is run as `COMMAND BOARD RANGE RANGE`, each range a list of combos joined by commas. It
prints the first range's equity and the CPU seconds of its calculation, without start-up.
"""

import argparse
import shlex
import subprocess
import time
import timeit
from functools import partial

from feltwork.cards.deck import COMBO_NAMES, parse_board
from feltwork.cards.equity import equities
from feltwork.cards.matchups import Matchups
from feltwork.cards.ranges import parse_range

FLOPS = ("Td9d6h", "Ks7h2d", "Qh8h3h")
RANGES = (
    "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,85s+,75s+,64s+,54s,A4o+,K9o+,Q9o+,J9o+,T9o",
    "TT-22,AJs-A2s,KJs-K2s,Q2s+,J4s+,T6s+,96s+,85s+,74s+,63s+,53s+,43s,AQo-A4o,K9o+,Q9o+,J9o+,T8o+",
)
ROUNDS = 3


def run_peer(command, flop, ranges):
    lists = [",".join(COMBO_NAMES[combo] for combo in hands.combos) for hands in ranges]
    output = subprocess.check_output([*shlex.split(command), flop, *lists], text=True)
    return map(float, output.split())


def in_numpy(board, hero, villain):
    return Matchups(board, backend="numpy").showdown(villain, hero)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="COMMAND")
    peer = parser.parse_args().peer
    for flop in FLOPS:
        board = parse_board(flop)
        ranges = [parse_range(text).without(board) for text in RANGES]
        equity = equities(ranges, board).equity[0]
        ours, theirs = [], []
        for _ in range(ROUNDS):
            ours.append(
                timeit.timeit(partial(equities, ranges, board), timer=time.process_time, number=1)
            )
            if peer:
                their_equity, seconds = run_peer(peer, flop, ranges)
                if abs(their_equity - equity) > 1e-9:
                    raise SystemExit(f"{flop}: the peer says {their_equity}, not {float(equity)}")
                theirs.append(seconds)
        plain = partial(in_numpy, board, *(hands.whole_weights() for hands in ranges))
        line = f"{flop}, {len(ranges[0].combos)} v {len(ranges[1].combos)} combos:"
        line += f" {min(ours) * 1e3:.1f} ms"
        slower = min(timeit.repeat(plain, timer=time.process_time, number=1, repeat=3))
        line += f"; NumPy alone {slower * 1e3:.0f} ms"
        if theirs:
            line += f"; peer {min(theirs) * 1e3:.0f} ms, {min(theirs) / min(ours):.1f}x"
        print(line)


if __name__ == "__main__":
    main()
