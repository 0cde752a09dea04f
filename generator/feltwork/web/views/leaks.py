"""A student's report (static/tools/leaks.js). Every figure is text by now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...cards.deck import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES
from ...formats.numbers import decimal_text
from ...study.leaks import wording
from ...study.leaks.decision import Decision, Ungraded
from ...study.leaks.exercises import trainer_keys
from ...study.leaks.flops import Flop
from ...study.leaks.groups import Leak
from ...study.leaks.report import FlopCount, HeroRow, LeakReport
from ...study.leaks.tally import Tally
from ...table.ledger import Hand
from ..link.hand import Keys

_VERDICTS = {"right": "Right", "close": "Close enough", "mistake": "Mistake", "blunder": "Blunder"}


@dataclass(frozen=True)
class Progress:
    share: float
    words: str


@dataclass(frozen=True, kw_only=True)
class LeakView:
    number: int
    spot: str
    title: str
    words: str
    loss_bb: str
    evidence: str
    habits: str
    trainer: Keys | None


@dataclass(frozen=True, kw_only=True)
class DecisionRow:
    hand: str
    street: str
    kind: str  # "mistake", "graded" or "ungraded"
    note: str  # the table and the drift, or why there is no grade
    table: Keys | None  # of a link that opens the hand there
    ledger: Keys | None = None  # of one that opens it as it was played, if no table can
    seat: str
    cards: str | None
    spot: str | None = None
    played: str | None = None
    better: str | None = None
    verdict: str | None = None
    loss_bb: str | None = None
    margin_bb: str | None = None


@dataclass(frozen=True, kw_only=True)
class LeaksView:
    hands: str
    graded: str
    decisions: str
    mistakes: str
    notes: Sequence[str]
    heroes: Sequence[HeroRow]
    flops: FlopCount
    leaks: Sequence[LeakView]
    unsure: Sequence[LeakView]
    statistics: Sequence[Sequence[str]]  # a row of headings, and then the others
    results: Sequence[Sequence[str]]
    causes: Sequence[Sequence[str]]
    skipped: Sequence[str]
    rows: Sequence[DecisionRow]  # the costliest first


def leaks_view(report: LeakReport, tally: Tally) -> LeaksView:
    groups = [_leak(number, leak) for number, leak in enumerate(report.groups, 1)]
    whole = {flop.hand: _keys(flop) for flop in tally.flops}
    return LeaksView(
        hands=f"{report.hands:,}",
        graded=f"{len(report.decisions):,}",
        decisions=f"{len(report.decisions) + len(report.ungraded):,}",
        mistakes=f"{sum(each.is_mistake for each in report.decisions):,}",
        notes=report.notes,
        heroes=report.heroes,
        flops=report.flops,
        leaks=groups[: len(report.leaks)],
        unsure=groups[len(report.leaks) :],
        statistics=wording.statistics_rows(report.stats),
        results=wording.results_rows(report.results),
        causes=wording.cause_rows(report.ungraded),
        skipped=[str(each) for each in report.skipped],
        rows=[
            *(_graded(each, whole) for each in report.decisions),
            *(_ungraded(each, whole, tally.unmapped.get(each.hand)) for each in report.ungraded),
        ],
    )


def _leak(number: int, leak: Leak) -> LeakView:
    return LeakView(
        number=number,
        spot=leak.spot,
        title=leak.title,
        words=f"{leak.words.capitalize()}.",
        loss_bb=f"{leak.loss_bb:,.1f}",
        evidence=wording.evidence(leak),
        habits=wording.habits(leak),
        trainer=trainer_keys(leak),
    )


def _graded(decision: Decision, whole: Mapping[str, Keys]) -> DecisionRow:
    return DecisionRow(
        hand=decision.hand,
        street=decision.street,
        kind="mistake" if decision.is_mistake else "graded",
        note=wording.drift_text(decision),
        table=_at(decision, whole.get(decision.hand)),
        spot=decision.spot,
        seat=decision.seat,
        cards=decision.cards,
        played=wording.played_text(decision),
        better=wording.action_text(decision.spot, decision.better) if decision.is_mistake else None,
        verdict=_VERDICTS[decision.verdict],
        loss_bb=f"{decision.loss_bb:.2f}",
        margin_bb=f"{decision.margin_bb:.2f}",
    )


def _ungraded(turn: Ungraded, whole: Mapping[str, Keys], played: Hand | None) -> DecisionRow:
    return DecisionRow(
        hand=turn.hand,
        street=turn.street,
        kind="ungraded",
        note=f"Not graded: {turn.cause}",
        table=whole.get(turn.hand),
        ledger=_ledger_keys(played) if played else None,
        seat=turn.seat,
        cards=turn.cards,
    )


def _ledger_keys(hand: Hand) -> Keys | None:
    """None for a hand with forced bets that the ledger's form has no box for."""
    if hand.live_posts or hand.dead_posts or hand.added or hand.free_small_blind:
        return None
    antes = {name: (getattr(hand, name),) for name in ("ante", "bb_ante") if getattr(hand, name)}
    amounts = {"stacks": hand.stacks, "blinds": hand.blinds, "straddles": hand.straddles} | antes
    keys = {name: "; ".join(map(decimal_text, chips)) for name, chips in amounts.items() if chips}
    return keys | {"line": hand.line}


def _keys(flop: Flop) -> Keys:
    """The whole hand, shown as the flop comes."""
    question = flop.question
    at = len(question.preflop.split()) + 1
    return _link(question.table, question.stack, " ".join(flop.table_line()), at, question.cards)


def _at(decision: Decision, whole: Keys | None) -> Keys | None:
    """The hand at a decision. It goes on to its end, where the same table can play that."""
    if decision.line is None:
        return whole
    before, line = decision.line.split(), decision.line
    is_same = whole and (whole["table"], whole["stack"]) == (decision.table, str(decision.stack))
    if whole and is_same and whole["line"].split()[: len(before)] == before:
        line = whole["line"]
    elif decision.street == "preflop" and decision.played in decision.ev:
        line = " ".join([*before, decision.played])
    return _link(decision.table, decision.stack, line, len(before), decision.cards)


def _link(table: str, stack: int, line: str, at: int, cards: str) -> Keys:
    cell = CLASS_NAMES[COMBO_CLASS[COMBO_NAMES.index(cards)]]
    return {"table": table, "stack": str(stack), "line": line, "at": str(at), "hand": cell}
