"""Histories for tests, written from a line in big blinds."""

from fractions import Fraction

from feltwork.cards.deck import CARD_NAMES
from feltwork.table.history.files import read_hands
from feltwork.table.line import play
from feltwork.table.setup import Table, seat_names


def money(chips):
    return f"${float(chips):.2f}"


def history(line, hero, cards, stacks=(100,) * 6, number=1, name="Alice", **more):
    """`shows` are rivals' cards by seat. The `winner` is by default the last seat that is left."""
    seats = seat_names(len(stacks))
    names = [name if seat == hero else f"Rival{seat}" for seat in seats]
    forced = {key: more[key] for key in ("ante", "straddles") if key in more}
    table = Table(tuple(map(Fraction, map(str, stacks))), (Fraction(1, 2), Fraction(1)), **forced)
    event = " Tournament #9," * more.get("tournament", False)
    lines = [
        f"PokerStars Hand #{number}:{event} Hold'em No Limit ($0.50/$1.00) - 2026/01/01",
        f"Table 'Test' Seat #{max(len(seats) - 2, 1)} is the button",
        *(f"Seat {s + 1}: {names[s]} ({money(c)} in chips)" for s, c in enumerate(table.stacks)),
        *(f"{names[p.seat]}: posts {p.name} {money(p.chips)}" for p in table.posts()),
        "*** HOLE CARDS ***",
        f"Dealt to {name} [{cards[:2]} {cards[2:]}]",
    ]
    played = play(table.start(), line, lenient=True)
    lines += [_said(step, names) for step in played.steps]
    end, rake = played.state, Fraction(more.get("rake", 0))
    if end.uncalled:
        lines.append(
            f"Uncalled bet ({money(end.uncalled[1])}) returned to {names[end.uncalled[0]]}"
        )
    for seat, shown in more.get("shows", {}).items():
        lines.append(f"Rival{seat}: shows [{shown[:2]} {shown[2:]}]")
    pot, winner = end.gathered().pot, seats.index(more.get("winner", seats[end.live[-1]]))
    lines += [f"{names[winner]} collected {money(pot - rake)} from pot", "*** SUMMARY ***"]
    return "\n".join([*lines, f"Total pot {money(pot)} | Rake {money(rake)}\n\n\n"])


def _said(step, names):
    state, action = step.before, step.action
    if action is None:
        return f"*** {step.after.street.name} *** [{' '.join(CARD_NAMES[c] for c in step.cards)}]"
    words = {
        "f": "folds",
        "x": "checks",
        "c": f"calls {money(state.to_call)}",
        "b": f"bets {money(action.to)}",
        "r": f"raises {money(action.to - state.top_bet)} to {money(action.to)}",
    }
    return f"{names[state.actor]}: {words[action.move.value]}"


def recorded(line, hero, cards, **more):
    """The hand as it is read, and the hero's seat."""
    [hand] = read_hands(history(line, hero, cards, **more))
    return hand, hand.start.names.index(hero)
