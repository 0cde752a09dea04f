"""How many real hands are read, refused, or read wrongly. Give a folder of them for each site.

    python tests/benchmarks/real_hands.py FOLDER...

A hand that is read has agreed with its site's pot. Here its stacks, cards, board, order of play and
winners are also held against its bare text, by rules that know no site's layout. In PokerStars'
layout, so are the hero's statistics. A PokerNow hand must instead leave the stacks that the next
one starts with. Each disagreement is printed, to be judged by eye.
"""

import re
import sys
from collections import Counter
from fractions import Fraction
from itertools import groupby, pairwise
from pathlib import Path

from feltwork.cards.deck import CARD_NAMES
from feltwork.formats.text import decode
from feltwork.study.leaks.statistics import chances
from feltwork.table.history.archives import read_paths
from feltwork.table.history.files import Skipped

sys.path.insert(0, str(Path(__file__).parents[2]))
from tests.study.leaks.text_count import count_text

OTHER_GAME = re.compile(r"not (no-limit )?hold'em")
VERBS = {"f": "fold", "x": "check", "c": "call|raise|all.?in", "b": "bet|raise|all.?in|cap"}
RESTACK = re.compile(r"stack of|stack from|adding|rebought")
WINS = re.compile(r"collect|wins|won|result|win=.\D*[0.,]*[1-9]", re.IGNORECASE)


def numbers(line):
    """Each figure, read with a decimal point and with a decimal comma."""
    for figure in re.findall(r"\d(?:[\d.,]|\s(?=\d{3}))*", line):
        figure = re.sub(r"\s", "", figure).strip(".,")
        for text in (figure.replace(",", ""), figure.replace(".", "").replace(",", ".")):
            if text.count(".") < 2:
                yield Fraction(text)


def cards(line):
    """Written as Ah, 10h or hA."""
    for word in re.findall(r"\b\w\w\b", re.sub(r"(?<=\b\w)10\b|\b10(?=\w\b)", "T", line)):
        yield from (word[0].upper() + word[1].lower(), word[1].upper() + word[0].lower())


def is_in_order(wanted, lines, fits):
    rest = iter(lines)
    return all(any(fits(each, line) for line in rest) for each in wanted)


def disagreements(hand, lines):
    text, source = "\n".join(lines), hand.source
    if source.site == "PHH":  # it has no prose; the tests hold it against pokerkit
        return
    own = [[line for line in lines if name in line] for name in hand.players]
    for seat, name in enumerate(hand.start.names):
        figures = {figure for line in own[seat] for figure in numbers(line)}
        if hand.setup.stacks[seat] not in figures and not re.search(r"(?i)\bcap\b", text):
            yield "stack"
        held = {CARD_NAMES[card] for card in source.cards.get(name, ())}
        if not held <= {*cards(" ".join(own[seat]))}:
            yield "cards"
        if hand.payout and hand.payout.won[seat] and not any(map(WINS.search, own[seat])):
            yield "winner"
    board = [CARD_NAMES[card] for card in hand.played.board]
    if not is_in_order(board, cards(text), str.__eq__):
        yield "board"
    acts = [
        (hand.players[step.before.actor], VERBS[step.action.move.value.replace("r", "b")])
        for step in hand.played.steps
        if step.action
    ]
    if "<action" not in text and not is_in_order(
        acts, lines, lambda act, line: act[0] in line and re.search(act[1], line, re.IGNORECASE)
    ):
        yield "actions"
    if source.hero and source.site in ("PokerStars", "GGPoker"):
        counted = sorted(
            chance[:2] for chance in chances(hand, hand.start.names.index(source.hero))
        )
        if counted != sorted(count_text(re.sub(r"(?<=\d),(?=\d{3})", "", text)).items()):
            yield "statistics"


def broken_stacks(hand, after, lines):
    """The log runs backwards. A player who buys chips or sits down again is let off."""
    if after is None or isinstance(after, Skipped):
        return
    moves = [line for line in lines[after.source.line : hand.source.line] if RESTACK.search(line)]
    later = dict(zip(after.players, after.setup.stacks, strict=True))
    for seat, name in enumerate(hand.players):
        if name in later and not any(name in line for line in moves):
            left = hand.setup.stacks[seat] + (hand.net(seat) or 0)
            yield from ["next stack"] * (left != later[name])


def audit(folder):
    count, causes = Counter(), Counter()
    for file, group in groupby(
        read_paths([folder]), lambda each: getattr(each, "source", each).file
    ):
        found, lines = list(group), []
        starts = [getattr(each, "source", each).line for each in found]
        for (each, after), (start, end) in zip(
            pairwise([*found, None]), pairwise([*starts, 0]), strict=True
        ):
            if isinstance(each, Skipped):
                kind = "other games" if OTHER_GAME.search(each.cause) else "refused"
                count[kind if each.line else "files with no hand"] += 1
                causes[re.sub(r"[\d.]*\d", "N", each.cause)] += kind == "refused" and each.line > 0
                continue
            lines = lines or [*map(str.strip, decode(Path(file).read_bytes()).split("\n"))]
            if each.source.site == "PokerNow":
                faults = set(broken_stacks(each, after, lines))
            else:
                faults = set(disagreements(each, lines[start - 1 : end - 1 if end else None]))
            count.update(read=1, disagree=bool(faults))
            if faults:
                print(f"    {file}: line {start}: {', '.join(sorted(faults))}")
    print(f"{folder.name}: {', '.join(f'{n:,} {kind}' for kind, n in sorted(count.items()))}")
    for cause, n in (+causes).most_common():
        print(f"    {n:,}: {cause}", flush=True)


if __name__ == "__main__":
    for each in sys.argv[1:]:
        audit(Path(each))
