"""What a reader must know about a solution, in the same words on the command line and the site."""

from .solution import HeldPlay, Solution, View

# A line that comes up less often than this has little weight in the exploitability.
RARE_LINE = 0.001
# A smaller share of a range would read as 0.0%, and is left out of tables.
SMALLEST_CLASS = 0.0005


def accuracy(solution: Solution) -> str:
    """How far the values can be trusted, and in what game."""
    spot, gap = solution.spot, f"{solution.exploitability_pct:.3f}% of the pot"
    if solution.is_sampled:
        return (
            f"Only {solution.holdem.runouts} cards are dealt on each street. That game is "
            f"solved to {gap}; the whole deck may give other values."
        )
    notes = [f"The exploitability is {gap}, by exact best response on every runout."]
    if spot.tournament:
        notes.append("Under ICM, each player's pot is what winning it adds to his prize equity.")
    if not solution.solver.layout.survey.is_zero_sum:
        notes.append("The game is not zero-sum, so the target holds for each player's own gain.")
    if spot.locks:
        notes.append("Locked hands keep their strategy in the best responses too.")
    return " ".join(notes)


def held_note(held: HeldPlay) -> str:
    """What solving a subtree alone leaves out."""
    note = (
        f"Only the subtree after {held.line} was solved again, with the play before it held fixed. "
        "Players who knew of the locks might also change that earlier play. The values and the "
        "exploitability are the subtree's, as shares of the pot at its start."
    )
    if held.likelihood < RARE_LINE:
        note += (
            f" That play comes up less than {RARE_LINE:.1%} of the time, so its ranges are noisy."
        )
    return note


def line_warning(view: View) -> str:
    """Why the strategy at a view deserves doubt, or nothing."""
    if view.likelihood >= RARE_LINE:
        return ""
    return (
        f"The solution plays this line less than {RARE_LINE:.1%} of the time, so its ranges are "
        "mostly noise and the strategy here is unreliable. Lock the earlier action to study it."
    )


def amount_text(ev: float, solution: Solution) -> str:
    """An EV, with as many decimals as give the starting pot four figures."""
    places = sum(min(solution.pot_worth) < limit for limit in (1000, 100, 10, 1, 0.1, 0.01))
    return f"{round(ev, places) + 0.0:,.{places}f}"
