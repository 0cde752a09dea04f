"""What each toy game asks, and what its key must show."""

from collections.abc import Iterator

from ...claims import Asked, Field, amount, decide, row, shaded, work_out

# The key's heading for each answer, by the name under which the checker played it.
HEADINGS = {
    "clairvoyance": {
        "bluff": "Bluffs per value bet",
        "call": "How often to call",
        "bluff_share": "Share of all bets that are bluffs",
    },
    "kuhn": {
        "second_bluff": "Second player bluffs the jack",
        "second_call": "Second player calls with the queen",
        "first_bluffs_per_value": "First player's bluffs per value bet",
        "first_call_less_bluff": "His calls with the queen, less his bluffs",
    },
    "zero-one": {"bluff": "Bluff below", "call": "Call above", "value": "Bet for value above"},
}


def questions(r: Field) -> Iterator[Asked]:
    a, evs = (
        {each.name(): each.exact for each in r.answers},
        {"Check": None, "Bet": r.bet_over_check},
    )
    if r.game() == "clairvoyance":
        yield work_out("call", "… How often must the bet be called, …", a["call"], "share")
        yield work_out("bluffs-per-value", "… bluffs for each value bet …", a["bluff"], "ratio")
        yield work_out("bluff-share", "… of all the bets are bluffs?", a["bluff_share"], "share")
    elif r.game() == "kuhn":
        yield decide("bet-or-check", "… You act first, with the queen, …", evs)
        yield work_out("bluff", "… You act second … bluff the jack?", a["second_bluff"], "share")
        yield work_out("call", "… You act second … call with the queen?", a["second_call"], "share")
    else:
        yield decide("bet-or-check", f"… You are first, with {r.slip_hand}, …", evs)
        yield work_out("value", "… should the first bet for value?", a["value"], "share")
        yield work_out("bluff", "… Below what number should he bluff, …", a["bluff"], "share")


def worked_key(r: Field) -> Iterator[str]:
    a = {each.name(): each.exact for each in r.answers}
    if r.game() == "clairvoyance":
        yield f"… So he calls P ÷ (P + B) = {a['call']} of the time. …"
        yield f"… = {a['bluff']} bluffs for each value bet."
        yield f"Bluffs ÷ (bluffs + value bets) = {a['bluff_share']}. …"
        yield f"… he wins {r.value} a hand, …"
        yield "A larger bet carries more bluffs and is called less: …"
    elif r.game() == "kuhn":
        queens, jacks = (r.bands[band].parts[0].share for band in (1, 2))
        yield f"Never. … Betting the queen costs {r.slip} each time, …"
        yield f"… So he bluffs {a['second_bluff']} of his jacks."
        yield f"… The queen calls … = {a['second_call']} of the time."
        yield f"… so he bluffs {jacks} of his jacks. … = {queens} of the time. …"
        seat = "second" if amount(r.value) < 0 else "first"
        yield f"The {seat}. … {r.value} for the first player."
    else:
        yield "The best numbers, and the very worst. …"
        yield f"Bluff below {a['bluff']}, call above {a['call']} … value above {a['value']}. …"
        yield f"{'Worse' if amount(r.slip) > 0 else 'Better'}, by {r.slip}. …"
        yield "Both rise. …"
    yield from _table(r)


def _table(r: Field) -> Iterator[str]:
    def cells(heading: str, formula: object, exact: object, solver: object, doubled: object) -> str:
        if r.game() == "kuhn":  # which has one size
            return row(heading, exact, solver)
        return row(heading, formula, exact, solver, doubled)

    yield cells("", "For any size s", "Exact", "Our solver", "At twice the bet")
    for a in r.answers:
        yield cells(HEADINGS[r.game()][a.name()], a.formula, a.exact, a.solver, a.doubled)
    yield shaded(cells("Won by the first to act", "", r.value, r.solver_value, ""))
