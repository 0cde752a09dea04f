"""Check charts of the preflop library: the pots, the ranges, the totals and the marks."""

from collections.abc import Iterator
from math import prod
from string import ascii_lowercase
from typing import Any

from ..audit import ROUNDING, Audit
from ..claims import Asked, Field, grid, row, shaded, work_out
from ..poker.betting import Hand, seat_names, tokens
from ..poker.cards import CLASSES
from ..poker.classes import ByClass, by_class, class_named, expect_chart, mean, play, plays
from ..poker.marks import LIBRARY_FLOOR, first_format_margin, library_margin, right_choices
from ..poker.sanity import check_sanity
from ..poker.tables import Table, asked_table, checked_errors
from ..reading import number, read_json
from ._hands import hand_question

LABELS = ["heuristic"]
# The most that a range may lose, on average, against each hand's best action: a share of the pot.
TOLERANCE = 0.01
MOVES = {"f": "Fold", "x": "Check", "c": "Call", "r": "Raise", "a": "All-in"}


def check(inputs: dict[str, Any], audit: Audit) -> None:
    evidence = read_json("solution.json", audit.attachment("solution.json"), exact=False)["charts"]
    table = asked_table(audit, inputs, audit.read("results"))
    head = {"players": table.players, "ante": table.ante, "lesson": inputs.get("lesson")}
    rake = {"rake": table.rake} if table.rake or audit.read("format") > 1 else {}
    audit.expect("results", head | rake | {"margin": LIBRARY_FLOOR})
    event = audit.values.get("results.tournament")
    if event:
        audit.cannot_check("the stacks and prizes that were solved for", "results.tournament")
    elif "results.tournament" in audit.values:
        audit.expect("results.tournament", None)
    rows: list[dict[str, Any]] = []
    for chart, (asked, solved) in enumerate(zip(inputs["charts"], evidence, strict=True)):
        stack = int(number(asked.get("stack") or audit.read(f"results.charts.{chart}.stack")))
        hand, spot = replay(
            table, seated(event) if event else table.start(stack), asked.get("line", "")
        )
        if event:
            spot |= {"stack": number(event["seats"][hand.actor or 0]["stack"]), "needs": None}
        else:
            spot["stack"] = stack
        earlier = [by_class(line) for line in solved["earlier"]]
        weights = {name: prod((row[name] for row in earlier), start=1.0) for name in CLASSES}
        shares, evs = ({t: by_class(x) for t, x in solved[key].items()} for key in ("shares", "ev"))
        expect_chart(audit, chart, weights, shares)
        key = f"results.charts.{chart}"
        errors = checked_errors(audit, f"{key}.errors", hand, list(evs), has_equal_stacks=not event)
        named = (play(chart, class_named(name), weights, shares, evs) for name in asked["hands"])
        audit.expect(key, spot | {"answers": [marked(audit, h, errors) for h in named]}, ROUNDING)
        rows += plays(chart, weights, shares, evs)
        if audit.read(key).get("is_reached") is False:
            audit.cannot_check("the play in a line that is only a guide", f"{key}.is_reached")
            continue
        if audit.read("format") > 1:
            audit.expect(f"{key}.is_reached", True)
        loss = mean_loss(weights, shares, evs)
        audit.require(loss <= TOLERANCE * spot["pot"], f"chart {chart} loses {loss} by its own EVs")
        check_sanity(audit, key, weights, shares, evs, is_solved=not event)
    audit.expect("results.hands", rows, ROUNDING)
    audit.recomputed("each pot and price, by replaying the line; the ranges, totals and marks")
    audit.cannot_check(
        "that the strategies and EVs in solution.json are the library's. None was recomputed: they "
        "only agree with each other, and pass the tests above"
    )


def seated(event: dict[str, Any]) -> Hand:
    """The start of a hand at a tournament's table."""
    stacks = [seat["stack"] for seat in event["seats"]]
    hand = Hand(event | {"stacks": stacks, "blinds": [event["small_blind"], 1]})
    hand.dead += number(event["pot"])
    return hand


def replay(table: Table, hand: Hand, line: str) -> tuple[Hand, dict[str, Any]]:
    names, steps = seat_names(table.players), []
    for token in tokens(line):
        seat, top = hand.actor or 0, hand.top
        hand.play(token)
        if hand.top > top:
            token = f"r{float(hand.top):g}" if hand.behind[seat] else "a"
        steps.append(
            {"seat": names[seat], "token": "c" if token == "a" and hand.top == top else token}
        )
    to_call = hand.to_call(hand.actor or 0)
    return hand, {
        "line": " ".join(step["token"] for step in steps),
        "steps": [step for step in steps if step["token"] != "f"],
        "actor": names[hand.actor or 0],
        "pot": hand.pot,
        "to_call": to_call,
        "needs": to_call / table.less_rake(hand.pot + to_call) if hand.top > 1 else None,
    }


def mean_loss(weights: ByClass, shares: dict[str, Any], evs: dict[str, Any]) -> float:
    best = {hand: max(row[hand] for row in evs.values()) for hand in CLASSES}
    lost = {h: sum(shares[t][h] * (best[h] - evs[t][h]) for t in shares) for h in CLASSES}
    return mean(lost, weights)


def marked(audit: Audit, row: dict[str, Any], errors: dict[str, float]) -> dict[str, Any]:
    """A hand's row with the choices that are right, judged by its EVs as the record rounds them."""
    evs = {token: round(ev, 4) for token, ev in row["ev"].items()}
    margin = library_margin(evs, errors)
    if audit.read("format") == 1:
        margin = first_format_margin(margin, [row | {"ev": evs}])
    return row | {"right": right_choices(evs, margin), "margin": margin}


def questions(r: Field) -> Iterator[Asked]:
    for letter, chart in zip(ascii_lowercase, r.charts, strict=False):
        given = f"… You are {chart.actor}, with {chart.pot} in the pot and {chart.to_call} to call."
        if chart.needs:
            prompt = f"{given} … what equity would a call need?"
            yield work_out(f"price-{letter}", prompt, chart.needs, "share")
        for own, hand in zip(ascii_lowercase, chart.answers, strict=False):
            prompt = f"{given} You hold {hand.hand}. What do you do?"
            yield hand_question(f"hand-{letter}-{own}", prompt, chart.grid, hand.ev, hand.margin)


def worked_key(r: Field) -> Iterator[str]:
    for letter, chart in zip(ascii_lowercase, r.charts, strict=False):
        story = " ".join(f"{step.seat}: {step.token}." for step in chart.steps) or "First in."
        needs = "" if chart.needs() is None else f"A call needs {chart.needs}."
        yield f"({letter}) {chart.actor}, {chart.stack} bb. {story} {needs}"
        yield grid(chart.grid)
        actions = [action.token() for action in chart.grid.actions]
        yield row("EV", *(MOVES[token[0]] for token in actions))
        for hand in chart.answers:
            yield row(hand.hand, *(shaded(hand.ev[token], hand.right[token]) for token in actions))
        if "errors" in chart():
            yield row("±", *(chart.errors[token] for token in actions))
