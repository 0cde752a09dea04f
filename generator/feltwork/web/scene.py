"""A moment of a hand as the table and the trainer draw it: seats, story and choices."""

from collections.abc import Collection, Sequence

from ..cards.deck import cards_text
from ..engine.course import Course
from ..engine.request import Hand
from ..formats.numbers import percent_text, trimmed_text
from ..table.line import Step, parse_action
from ..table.state import Move, State, Street
from .strategy import action_view


def option_view(token: str, state: State) -> dict[str, object]:
    """An action in a player's words, with its size as he thinks of it."""
    action, view = parse_action(token, state), action_view(token)
    size = None
    if action.all_in:
        size = trimmed_text(min(action.to, state.effective_to))
    elif action.move is Move.BET:
        view["label"], size = (
            f"Bet {trimmed_text(action.to)}",
            percent_text(action.to / state.pot, 0),
        )
    elif action.move is Move.RAISE:
        view["label"] = f"Raise {trimmed_text(action.to)}"
    elif action.move is Move.CALL:
        view["label"], size = "Limp" if _is_unraised(state) else "Call", trimmed_text(state.to_call)
    return view | {"size": size}


def step_views(steps: Sequence[Step], edited: Collection[int] = ()) -> list[dict[str, object]]:
    """The story of a hand (static/parts/history.js)."""
    views: list[dict[str, object]] = []
    for at, step in enumerate(steps):
        if step.before.actor is None:
            views.append({"street": step.after.street.label, "cards": cards_text(step.cards)})
        else:
            who = {"street": step.before.street.label, "seat": step.before.names[step.before.actor]}
            views.append(option_view(step.token, step.before) | who | {"edited": at in edited})
    return views


def felt_view(hand: Hand, course: Course) -> dict[str, object]:
    """The table from above (static/parts/felt.js)."""
    state = course.played.state
    did = {
        step.before.actor: option_view(step.token, step.before)
        for step in course.played.steps
        if step.action and step.before.street is state.street and step.before.actor in state.live
    }
    if state.actor is None:
        state = state.gathered()
    seats = [
        {
            "name": name,
            "behind": trimmed_text(state.stacks[seat]),
            "folded": seat not in state.live,
            "button": seat == state.order[-1],
            "traits": [*profile.traits, *[size] * (size != "average")],
            "did": did.get(seat) or _blind(state, seat),
        }
        for seat, (name, profile, size) in enumerate(
            zip(hand.seats, hand.seat_profiles, hand.seat_classes, strict=True)
        )
    ]
    return {
        "seats": seats,
        "board": cards_text(course.played.board),
        "pot": trimmed_text(state.pot),
        "actor": None if course.actor is None else state.names[course.actor],
    }


def facing(course: Course) -> str:
    """What the player to act is up against: "BTN bets 1.38 into 5.5"."""
    state = course.played.state
    street = [s for s in course.played.steps if s.action and s.before.street is state.street]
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


def _is_unraised(state: State) -> bool:
    return state.street is Street.PREFLOP and state.top_bet == state.big_blind


def _blind(state: State, seat: int) -> dict[str, object] | None:
    is_posted = seat in state.live and state.bets[seat]
    return {"label": trimmed_text(state.bets[seat]), "kind": "blind"} if is_posted else None
