"""The report's sentences and tables, for the terminal and the page alike."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ...solver.preflop.tables import table_format
from .decision import Decision, Ungraded
from .groups import TOO_FEW, Leak
from .spots import verb
from .statistics import STATISTICS, Statistic
from .winnings import SeatResults

Rows = list[list[str]]
"""A table, whose first row is its headings."""


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "hand"), counted(1200, "hand")
    ('1 hand', '1,200 hands')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"


def signed(amount: float, places: int = 1) -> str:
    """
    >>> signed(-1234.56), signed(0.04), signed(2.0, 0)
    ('−1,234.6', '0.0', '+2')
    """
    text = f"{abs(amount):,.{places}f}"
    return text if not text.strip("0.") else f"{'−' if amount < 0 else '+'}{text}"


def statistics_rows(stats: Mapping[str, Statistic]) -> Rows:
    def percent(share: float | None) -> str:
        return "–" if share is None else f"{share:.1%}"

    rows = [["Statistic", "You", "Library", "Interval", "Count", "Chances"]]
    for key, each in stats.items():
        ends = f"{100 * each.interval[0]:.1f} to {each.interval[1]:.1%}" if each.interval else "–"
        counts = f"{each.count:,}", f"{each.chances:,}"
        rows.append([STATISTICS[key], percent(each.share), percent(each.library), ends, *counts])
    return rows


def results_rows(results: Sequence[SeatResults]) -> Rows:
    rows = [["Seat", "Hands", "Won", "Per 100", "Adjusted", "Per 100", "Interval"]]
    for row in results:
        amounts = (x for each in (row.won, row.adjusted) for x in (each.total_bb, each.per_100))
        ends = " to ".join(signed(end, 0) for end in row.adjusted.interval or ()) or "too few"
        rows.append([row.seat, f"{row.hands:,}", *map(signed, amounts), ends])
    return rows


def cause_rows(ungraded: Sequence[Ungraded]) -> Rows:
    causes = Counter(each.cause for each in ungraded).most_common()
    return [["Cause", "Decisions"], *([c[0].upper() + c[1:], f"{n:,}"] for c, n in causes)]


def headline(leak: Leak) -> str:
    return f"{leak.title}: {leak.words}"


def evidence(leak: Leak) -> str:
    """What a spot cost, and how far that can be trusted."""
    decisions, (low, high) = counted(leak.count, "decision"), leak.interval
    cost = f"{counted(leak.mistakes, 'mistake')} in {decisions} cost {leak.loss_bb:,.1f} bb"
    sentences = [f"{cost} (interval {low:,.1f} to {high:,.1f})." if leak.mistakes else ""]
    if not leak.doubt:
        sentences.append(f"That is {leak.per_100:,.2f} bb per 100 hands.")
        for other in leak.faults[1:2]:
            sentences.append(f"In {other.count:,} of the mistakes, {other.words}.")
    if leak.doubt == TOO_FEW:
        sentences.append("The sample is too small to tell a leak from a slip.")
    elif leak.doubt and not leak.mistakes:
        sentences.append(
            f"In {decisions}, small losses come to {leak.close_bb:,.1f} bb, but each is within "
            "the error of its figures."
        )
    elif leak.doubt:
        sentences.append("That is within what the error of the figures can explain.")
    elif leak.close_bb >= 0.05:
        sentences.append(f"Choices too close to call may have cost {leak.close_bb:,.1f} bb more.")
    return " ".join(filter(None, sentences))


def habits(leak: Leak) -> str:
    """His frequencies in the spot, beside the model's; or nothing, if they are not known."""
    if not leak.habits:
        return ""
    first, *others = leak.habits
    model = "library" if leak.street == "preflop" else "engine"
    return (
        f"You {first.move} {first.share:.0%} of the time (the {model}, with the same cards, "
        f"{first.model:.0%}){''.join(f', {h.move} {h.share:.0%} ({h.model:.0%})' for h in others)}."
    )


def action_text(spot: str, token: str) -> str:
    """
    >>> action_text("defend-big-blind", "r11"), action_text("river-bet", "b4.13")
    ('3-bet to 11', 'bet 4.13')
    """
    size = {"r": f" to {token[1:]}", "b": f" {token[1:]}"}.get(token[0], "")
    return verb(spot, token) + size


def played_text(decision: Decision) -> str:
    """At the size that he chose, and not the one that stands for it."""
    size, token = decision.drift.size, decision.played
    return action_text(decision.spot, f"{token[0]}{size.hand:g}" if size and token[1:] else token)


def drift_text(decision: Decision) -> str:
    """The table that graded a decision, and where the hand differs from it."""
    drift = decision.drift
    is_preflop = decision.street == "preflop"
    pairs = {
        "stack": drift.stack,
        "pot" if is_preflop else "flop’s pot": drift.pot,
        "call": drift.to_call,
        "your size": drift.size,
    }
    table = f"{table_format(decision.table).name} at {decision.stack} bb"
    apart = (
        f"{name} {p.hand:g} ({p.table:g} there)" for name, p in pairs.items() if p and p[0] != p[1]
    )
    return "; ".join([table, *["one seat earlier"] * drift.is_early, *apart])
