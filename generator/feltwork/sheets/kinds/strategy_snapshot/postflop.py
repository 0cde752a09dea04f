"""A decision on the flop, turn or river, and on request a solve beside it."""

from ....cards.deck import COMBO_NAMES, cards_text
from ....engine.advice import postflop_combos, range_shares
from ....engine.explain.postflop import PostflopExplainer
from ....engine.postflop.decision import Decision
from ....engine.postflop.line import PostflopLine
from ....engine.postflop.wager_range import WagerRange
from ....engine.shares import Floats, mean
from ....formats.errors import InputError, located
from ....table.setup import SPOT_SEATS
from ...parts.grid import GridAction, strategy_grid
from ...parts.setting import MAX_ACTIONS, rounded
from .record import EnginePlay, Price, Shot, Solved, Wager, by_name


def postflop_shot(postflop: PostflopLine, street_start: PostflopLine | None) -> Shot:
    """With a `street_start`, that street is solved and the engine graded on it."""
    if not (decision := postflop.decision):
        raise InputError("ends where nobody is to act", "line")
    if postflop.restarts:
        raise InputError(f"the {postflop.restarts[0]} leaves no hand that plays this way", "line")
    situation, state = decision.situation, decision.situation.state
    tokens, weights = list(range_shares(decision)), situation.ranges[situation.hero]
    if len(tokens) > MAX_ACTIONS:
        raise InputError(f"ends at {len(tokens)} actions, and a sheet has room for {MAX_ACTIONS}")
    strategy = {a.token: s.tolist() for a, s in decision.strategy.items() if a.token in tokens}
    wager_ranges = [
        wager_range for wager_range in decision.taken if wager_range.action.token in tokens
    ]
    featured = decision.faced or max(
        wager_ranges, key=lambda p: mean(p.shares, weights), default=None
    )
    wager = _wager(featured) if featured else None
    in_chips = state.to_call / state.called_pot
    with located("solve"):
        solver, solved = _solved(postflop, street_start) if street_start else (None, {})
    play = EnginePlay(
        street=state.street.label,
        board=cards_text(situation.board),
        actor=state.names[situation.hero].upper(),
        pot=state.pot,
        to_call=state.to_call,
        grid=strategy_grid(weights.tolist(), strategy),
        price=Price(wager.price, in_chips) if wager and decision.faced else None,
        equity=rounded(mean(situation.against_villain.equity, situation.hero_deals)),
        wager=wager,
        solver=solver,
    )
    # The verifier derives a bet's EV where it follows from the one response that it expects.
    is_derivable = situation.on_river and decision.grounds.method.values_by_response
    evidence = _evidence(postflop, decision, featured, wager_ranges if is_derivable else None)
    hands = postflop_combos(decision, situation.board)
    return Shot(play, hands, solved, PostflopExplainer(decision).reason, evidence)


def _wager(wager_range: WagerRange) -> Wager:
    terms = wager_range.appraisal.terms
    weights = terms.situation.ranges[terms.situation.hero]
    bluffs = mean(wager_range.bluffs, weights) / mean(wager_range.shares, weights)
    return Wager(
        wager_range.action.token, *map(rounded, (terms.price, terms.minimum_defence, bluffs))
    )


def _solved(
    postflop: PostflopLine, start: PostflopLine
) -> tuple[Solved, dict[str, dict[str, float]]]:
    # The solver is loaded only for a sheet that asks for it.
    from ....engine.grading.grade import grade_solved, most_gain
    from ....engine.grading.solves import graded_spot, solved, trimmed
    from ....solver.postflop.holdem import Holdem

    situation = postflop.situation
    spot = graded_spot(start.street_spot, situation.assumptions)
    free = solved(trimmed(Holdem(spot)), most_gain(spot))
    strategy, weights = free.at(postflop.street_line).strategy, situation.ranges[situation.hero]
    grade = grade_solved(start, free, 100 * most_gain(spot))
    shares = tuple(GridAction(t, rounded(mean(taken, weights))) for t, taken in strategy.items())
    by_combo = {
        COMBO_NAMES[combo]: {token: rounded(taken[combo]) for token, taken in strategy.items()}
        for combo in weights.nonzero()[0].tolist()
    }
    loss = grade.loss[SPOT_SEATS[situation.hero]]
    return Solved("solve", shares, loss, error=grade.error), by_combo


def _evidence(
    postflop: PostflopLine,
    decision: Decision,
    featured: WagerRange | None,
    valued: list[WagerRange] | None,
) -> dict[str, object]:
    situation = decision.situation

    def held(shares: Floats, weights: Floats) -> dict[str, float]:
        return by_name(shares * (weights > 0), COMBO_NAMES)

    def expected(wager_range: WagerRange) -> object:
        response, reraise = wager_range.appraisal.response, wager_range.appraisal.terms.reraise
        return {
            "continues": held(response.continues, situation.ranges[situation.villain]),
            "raises": held(response.raises, situation.ranges[situation.villain]),
            "raise_to": reraise.action.to if reraise else None,
        }

    def made_of(wager_range: WagerRange) -> object:
        before = wager_range.appraisal.terms.situation
        weights = before.ranges[before.hero]
        hands, bluffs = held(wager_range.shares, weights), held(wager_range.bluffs, weights)
        return {"token": wager_range.action.token, "hands": hands, "bluffs": bluffs}

    return {
        "kept": [held(r.kept, r.before.ranges[r.before.hero]) for r in postflop.narrowings],
        "wager": made_of(featured) if featured else None,
        "answers": None if valued is None else {p.action.token: expected(p) for p in valued},
    }
