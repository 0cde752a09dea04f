"""A moment of a hand as the table and the trainer draw it: seats, story and choices."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ....cards.deck import cards_text
from ....engine.hand import Hand
from ....engine.hand_record import HandRecord
from ....engine.replay import Replay
from ....formats.numbers import trimmed_text
from ....formats.rounding import rounded_parts
from ....table.line import Step
from ....table.state import Street
from ..encoding import Inline
from .actions import ActionView, sized_action_view
from .felt import FeltView, SeatView, Tag, ante_note, bet_tag
from .strategy import RANGE_PLACES, StrategyView, advised_combos, strategy_view


@dataclass(frozen=True)
class DealStep:
    street: str
    cards: str


@dataclass(frozen=True)
class ActionStep:
    street: str
    seat: str
    action: ActionView
    edited: bool  # whether the reader has adjusted its decision


@dataclass(frozen=True)
class OptionView:
    action: ActionView
    share: float  # of the range, as it is shown
    is_taken: bool  # by some hand, however few


@dataclass(frozen=True)
class ChoiceView(Inline):
    """What the player to act may do, and what his range does."""

    options: Sequence[OptionView]
    strategy: StrategyView | None


def choice_view(replay: Replay, record: HandRecord) -> ChoiceView:
    actions = [sized_action_view(token, replay.played.state) for token in record["options"]]
    # The summary quotes a preflop decision's shares, from before the record rounded them.
    decision = replay.preflop_decision
    taken = decision.situation.frequencies(decision.strategy) if decision else record["actions"]
    shares = [taken.get(action.token, 0.0) for action in actions]
    options = zip(actions, rounded_parts(shares, RANGE_PLACES), shares, strict=True)
    errors = list(decision.situation.point.errors.values()) if decision else []
    combos = advised_combos(record["hands"])
    return ChoiceView(
        [OptionView(action, shown, share > 0) for action, shown, share in options],
        strategy_view(actions, combos, shares, errors) if combos else None,
    )


def step_views(steps: Sequence[Step], edited: Collection[int] = ()) -> list[DealStep | ActionStep]:
    """The story of a hand (static/parts/history.js)."""
    views: list[DealStep | ActionStep] = []
    for at, step in enumerate(steps):
        state = step.before
        if state.actor is None:
            views.append(DealStep(step.after.street.label, cards_text(step.cards)))
        else:
            seat, action = state.names[state.actor], sized_action_view(step.token, state)
            views.append(ActionStep(state.street.label, seat, action, at in edited))
    return views


def felt_view(hand: Hand, replay: Replay) -> FeltView:
    state = replay.played.state
    did = {
        step.before.actor: _tag(step)
        for step in replay.played.steps
        if step.action and step.before.street is state.street and step.before.actor in state.live
    }
    if state.actor is None:
        state = state.gathered()
    seats = [
        SeatView(
            name=name,
            behind=trimmed_text(state.stacks[seat]),
            folded=seat not in state.live,
            button=seat == state.order[-1],
            traits=[*profile.traits, *[size] * (size != "average")],
            did=did.get(seat) or bet_tag(state, seat),
        )
        for seat, (name, profile, size) in enumerate(
            zip(hand.seats, hand.seat_profiles, hand.seat_classes, strict=True)
        )
    ]
    return FeltView(
        seats=seats,
        board=cards_text(replay.played.board),
        pot=trimmed_text(state.pot),
        note=ante_note(state) or (hand.game.terms if hand.game.rake else None),
        actor=None if replay.actor is None else state.names[replay.actor],
    )


def facing(replay: Replay) -> str:
    """What the player to act is up against: "BTN bets 1.38 into 5.5"."""
    state = replay.played.state
    street = [s for s in replay.played.steps if s.action and s.before.street is state.street]
    acted = [step for step in street if step.token != "f"]
    wagers = [step for step in acted if step.action and step.action.is_wager]
    if not acted:
        return "Folded to him" if street else "First to act"
    last = (wagers or acted)[-1]
    name, to = last.before.names[last.before.actor or 0], trimmed_text(last.after.top_bet)
    if not wagers:
        return f"{name} {'limps' if state.street is Street.PREFLOP else 'checks'}"
    verb = {"a": f"is all-in for {to}", "r": f"raises to {to}"}.get(last.token[0])
    callers = len(acted) - 1 - acted.index(last)
    calls = f", {callers} {'calls' if callers == 1 else 'call'}" if callers else ""
    return f"{name} {verb or f'bets {to} into {trimmed_text(last.before.pot)}'}{calls}"


def _tag(step: Step) -> Tag:
    action = sized_action_view(step.token, step.before)
    return Tag(action.label, action.kind or "")
