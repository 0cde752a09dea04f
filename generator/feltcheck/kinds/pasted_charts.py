"""Check a coach's own charts: read his ranges again, and count what each action takes."""

from collections.abc import Iterator
from copy import deepcopy
from fractions import Fraction
from string import ascii_lowercase
from typing import Any

from ..audit import Audit
from ..claims import Asked, Field, grid, pick, row, shaded, work_out
from ..poker.betting import Hand, seat_names, tokens
from ..poker.cards import CLASSES
from ..poker.classes import CLASS_OF, class_named
from ..poker.grids import expect_grid
from ..poker.ranges import read_range
from ..poker.sizes import amount_text
from ..poker.tables import Table
from ..reading import number, read_json

RIGHT_FROM, WITHIN = Fraction(1, 10), Fraction(1, 20)
COMBOS = {name: {"": 6, "s": 4, "o": 12}[name[2:]] for name in CLASSES}
Shares = dict[str, Fraction]  # by class


def take(hand: Hand, written: str) -> str:
    """Play an action, and spell it as a record does."""
    seat, top = hand.actor or 0, hand.top
    hand.play(written)
    if hand.top > top:
        return f"r{amount_text(hand.top)}" if hand.behind[seat] else "a"
    return "c" if written == "a" else written


def by_class(text: str) -> Shares:
    shares = dict.fromkeys(CLASSES, Fraction(0))
    for holding, weight in read_range(text).items():
        shares[CLASS_OF[holding]] += weight / COMBOS[CLASS_OF[holding]]
    return shares


class Chart:
    def __init__(self, table: Table, stack: Fraction, line: str) -> None:
        self.hand, self.stack = table.start(stack), stack
        self.steps = [(self.hand.actor, take(self.hand, token)) for token in tokens(line)]
        self.key = stack, " ".join(token for _, token in self.steps)
        self.seat = self.hand.actor or 0

    def read(self, ranges: dict[str, str]) -> "Chart":
        pasted, sizes = {}, {}
        for written, text in ranges.items():
            token = take(after := deepcopy(self.hand), written.strip().lower())
            pasted[token], sizes[token] = by_class(text), after.top
        out = "f" if self.hand.to_call(self.seat) else "x"
        total = {name: sum(shares[name] for shares in pasted.values()) for name in CLASSES}
        self.listed = {name: min(total[name], 1) for name in CLASSES} if out in pasted else None
        paying = ["c"] if "c" in pasted or self.hand.top > 1 else []
        paying += sorted(set(pasted) - {out, "c"}, key=sizes.__getitem__)
        self.shares = {token: dict.fromkeys(CLASSES, Fraction(0)) for token in (out, *paying)}
        for name in CLASSES:
            whole = total[name] if total[name] > 1 or (total[name] and out in pasted) else 1
            for token in pasted.keys() - {out}:
                self.shares[token][name] = pasted[token][name] / whole
            self.shares[out][name] = 1 - sum((self.shares[t][name] for t in paying), Fraction(0))
        return self

    def reach(self, book: "dict[Any, Chart]") -> dict[str, Any]:
        """By the chart of his last action if there is one, and else by the hands listed here."""
        own = [at for at, (seat, _) in enumerate(self.steps) if seat == self.seat]
        if own:
            *before, token = (token for _, token in self.steps[: own[-1] + 1])
            earlier = book.get((self.stack, " ".join(before)))
            if earlier and any(earlier.shares.get(token, {}).values()):
                came = earlier.reach(book)
                return {name: came[name] * earlier.shares[token][name] for name in CLASSES}
        return self.listed or dict.fromkeys(CLASSES, 1)


def check(inputs: dict[str, Any], audit: Audit) -> None:
    source = inputs
    if inputs.get("table"):
        source = read_json("table.json", audit.attachment("table.json"), exact=True)
        audit.cannot_check("that table.json is what the course's table holds today")
    table = Table(int(number(source["players"])), number(source.get("ante") or 0), None)

    def chart_of(written: dict[str, Any]) -> Chart:
        stack = written.get("stack") or inputs.get("stack") or source["charts"][0]["stack"]
        return Chart(table, number(stack), written.get("line", ""))

    charts = [chart_of(written).read(written["ranges"]) for written in source["charts"]]
    book = {chart.key: chart for chart in charts}
    head = {"players": table.players, "ante": table.ante, "right_from": RIGHT_FROM}
    audit.expect("results", head | {"within": WITHIN})
    for place, asked in enumerate(inputs["charts"]):
        chart, key = book[chart_of(asked).key], f"results.charts.{place}"
        reach = chart.reach(book)
        audit.expect(key, printed(chart, reach, asked, seat_names(table.players)))
        strategy = {
            t: {h: s[name] for h, name in CLASS_OF.items()} for t, s in chart.shares.items()
        }
        expect_grid(audit, f"{key}.grid", {h: reach[n] for h, n in CLASS_OF.items()}, strategy)
    audit.recomputed(
        "each pot by replaying its line, and each grid and mark from the pasted ranges"
    )
    audit.cannot_check("that the charts are good ones: they and their notes are the author's")


def printed(
    chart: Chart, reach: dict[str, Any], asked: dict[str, Any], seats: list[str]
) -> dict[str, Any]:
    def answer(name: str) -> dict[str, Any]:
        share = {token: shares[name] for token, shares in chart.shares.items()}
        right = {token: own >= RIGHT_FROM for token, own in share.items()}
        return {
            "hand": name,
            "share": share,
            "usual": max(share, key=share.__getitem__),
            "right": right,
        }

    paying = list(chart.shares.values())[1:]
    playing = sum(COMBOS[n] * reach[n] * shares[n] for shares in paying for n in CLASSES)
    return {
        "stack": chart.stack,
        "line": chart.key[1],
        "steps": [{"seat": seats[s or 0], "token": t} for s, t in chart.steps if t != "f"],
        "actor": seats[chart.seat],
        "pot": chart.hand.pot,
        "to_call": chart.hand.to_call(chart.seat),
        "plays": Fraction(playing) / sum(COMBOS[name] * reach[name] for name in CLASSES),
        "answers": [answer(class_named(name)) for name in asked.get("hands", ())],
        "note": asked.get("note"),
    }


def questions(r: Field) -> Iterator[Asked]:
    for letter, chart in zip(ascii_lowercase, r.charts, strict=False):
        given = f"… You are {chart.actor}, with {chart.pot} in the pot and {chart.to_call} to call."
        prompt = f"{given} With what share of your range does the chart put chips in?"
        yield work_out(f"range-{letter}", prompt, chart.plays, "share", r.within)
        for own, hand in zip(ascii_lowercase, chart.answers, strict=False):
            meanings = {
                str(action.token): hand.usual() if hand.right[action.token()] else action.token()
                for action in chart.grid.actions
            }
            prompt = f"{given} You hold {hand.hand}. What does the chart do?"
            yield pick(f"hand-{letter}-{own}", prompt, hand.usual, meanings)


def worked_key(r: Field) -> Iterator[str]:
    for letter, chart in zip(ascii_lowercase, r.charts, strict=False):
        story = " ".join(f"{step.seat}: {step.token}." for step in chart.steps) or "First in."
        yield grid(chart.grid)
        yield (
            f"({letter}) {chart.actor}, {chart.stack} bb. {story} "
            f"The chart puts chips in with {chart.plays} of the range."
        )
        actions = [action.token for action in chart.grid.actions]
        if chart.answers:
            yield row("Hand", *actions)
        for hand in chart.answers:
            yield row(hand.hand, *(shaded(hand.share[t()], hand.right[t()]) for t in actions))
