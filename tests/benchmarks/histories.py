"""How quickly hand histories are read, and in how much memory.

    python tests/benchmarks/histories.py [HANDS]

Seeded six-seat hands in PokerStars' layout are written to one file, and read in a fresh process:
HANDS of them, ten times as many, and HANDS again with every row of their ledgers made.
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path

from feltwork.cards.deck import CARD_NAMES
from feltwork.table.history.archives import read_paths
from feltwork.table.setup import Table
from feltwork.table.state import FOLD, Street


def money(cents):
    return f"${int(cents) / 100:.2f}"


def play(state, names, deck, rng, lines):
    """About one hand in three sees a flop, as at a real table."""
    while not state.is_over:
        if state.actor is None:
            state = state.next_street()
            cards = deck[state.street.board_size - 1 : state.street.board_size]
            shown = " ".join(deck[:3] if state.street is Street.FLOP else cards)
            lines.append(f"*** {state.street.name} *** [{shown}]")
            continue
        name, luck = names[state.actor], rng.random()
        if luck < 0.2 and state.min_raise_to:
            action = state.wager(max(state.min_raise_to, Fraction(int(state.pot * 3 / 2))))
            rise = f"raises {money(action.to - state.top_bet)} to" if state.top_bet else "bets"
            lines.append(f"{name}: {rise} {money(action.to)}")
        elif luck > 0.35 and state.to_call:
            action = FOLD
            lines.append(f"{name}: folds")
        else:
            action = state.passive
            lines.append(
                f"{name}: " + (f"calls {money(state.to_call)}" if state.to_call else "checks")
            )
        state = state.act(action)
    return state


def hand_text(number, rng):
    names = [f"p{rng.getrandbits(28):07x}" for _ in range(6)]
    stacks = [Fraction(rng.randint(4000, 15000)) for _ in names]
    deck = rng.sample(CARD_NAMES, 7)
    lines = [
        f"PokerStars Hand #{number}: Hold'em No Limit ($0.50/$1.00 USD) - 2026/01/01 12:00:00 ET",
        "Table 'Felt' 6-max Seat #4 is the button",
        *(f"Seat {s + 1}: {names[s]} ({money(stacks[s])} in chips)" for s in range(6)),
        f"{names[4]}: posts small blind $0.50",
        f"{names[5]}: posts big blind $1.00",
        "*** HOLE CARDS ***",
        f"Dealt to {rng.choice(names)} [{deck[5]} {deck[6]}]",
    ]
    start = Table(tuple(stacks), (Fraction(50), Fraction(100))).start()
    end = play(start, names, deck, rng, lines)
    if end.uncalled:
        lines.append(
            f"Uncalled bet ({money(end.uncalled[1])}) returned to {names[end.uncalled[0]]}"
        )
    pot, winner = money(end.gathered().pot), names[max(end.live, key=stacks.__getitem__)]
    lines += [f"{winner} collected {pot} from pot", "*** SUMMARY ***", f"Total pot {pot} | Rake $0"]
    lines += [f"Seat {s + 1}: {names[s]} folded before Flop" for s in range(6) if s not in end.live]
    return "\n".join(lines) + "\n\n\n"


def read(path, job):
    began, count = time.process_time(), 0
    for hand in read_paths([Path(path)]):
        count += bool(hand.ledger() if job == "ledgers" else hand.payout)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(count, time.process_time() - began, peak)


def main(hands):
    rng = random.Random(1)
    text = "".join(hand_text(number, rng) for number in range(hands))
    base = None
    with tempfile.TemporaryDirectory() as folder:
        for job, times in (("reading", 1), ("reading", 10), ("ledgers", 1)):
            path = Path(folder, "hands.txt")
            with path.open("w") as file:
                file.writelines([text] * times)
            said = subprocess.check_output([sys.executable, __file__, path, job], text=True)
            count, seconds, peak = map(float, said.split())
            base = base or seconds
            print(
                f"{job}: {count:,.0f} hands in {path.stat().st_size / 1e6:.0f} MB, "
                f"{seconds:.1f} s of CPU ({seconds / base:.1f} times the first), peak {peak:.0f} MB"
            )


if __name__ == "__main__":
    if len(sys.argv) == 3:
        read(*sys.argv[1:])
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
