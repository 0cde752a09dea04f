"""The `advice` of a review's fixture: the reader's decisions, graded as `feltwork leaks` does."""

from ....cards.deck import cards_text
from ....study.leaks.decision import Decision, Ungraded
from ....study.leaks.grading import grade_hand
from ....study.leaks.postflop import grade
from ....study.leaks.wording import drift_text
from ....table.history.replay import RecordedLedger


def advice_keys(ledger: RecordedLedger, seat: str) -> dict[str, object]:
    """Nothing, unless that seat's cards are known and it has a decision."""
    if not (cards := ledger.source.cards.get(seat)):
        return {}
    graded = grade_hand(ledger.replayed(), ledger.seats.index(seat))
    turns: list[Decision | Ungraded] = [*graded.decisions, *graded.ungraded]
    if flop := graded.flop:
        turns += (each for part in flop.graded(grade(flop.inputs)) for each in part)
    tokens = ledger.hand.line.split()
    decisions = [
        {"line": " ".join(tokens[: turn.step + 1])} | _figures(turn)
        for turn in sorted(turns, key=lambda turn: turn.step)
    ]
    return {"advice": {"cards": cards_text(cards), "decisions": decisions}} if decisions else {}


def _figures(turn: Decision | Ungraded) -> dict[str, object]:
    if isinstance(turn, Ungraded):
        return {"cause": turn.cause}
    ev = {token: f"{round(value, 4) + 0.0:.4f}" for token, value in turn.ev.items()}
    return {
        "source": drift_text(turn),
        "played": turn.played,
        "best": turn.best,
        "ev": ev if turn.played in ev else {turn.played: "0"} | ev,  # a fold to no bet
        "margin": f"{turn.margin_bb:.4f}",
    }
