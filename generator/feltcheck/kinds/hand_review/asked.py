"""What a review asks, and what its key must show."""

from collections.abc import Iterator

from ...claims import Asked, Field, amount, decide, row, shaded, work_out


def questions(r: Field) -> Iterator[Asked]:
    if r.last:
        spot = f"It is {r.last.odds.to_call} to call, and the pot is {r.last.odds.pot} …"
        if r.equity() is not None:
            evs = {"Fold": None, "Call": r.call_ev}
            yield decide("call-or-fold", f"{spot} you win {r.equity} …", evs)
        yield work_out("price", f"{spot} does a call need, …", r.last.odds.needed, "share")
    yield work_out("total-pot", "… How large is the pot, before rake?", r.total_pot, "chips")
    if len(r.rounds) > 1:
        yield work_out("flop-spr", "The flop … What is the SPR?", r.rounds[1].depth.spr, "ratio")


def worked_key(r: Field) -> Iterator[str]:
    yield row("Street", "Put in", "Returned", "Pot at its end")
    for count, s in enumerate(r.rounds, start=1):
        cells = row(s.street().capitalize(), s.put_in, s.returned or "–", s.pot)
        yield shaded(cells, count == len(r.rounds))
    yield f"The pot is … {r.total_pot}…"
    if r.prices:
        yield row("Decision", "Pot to be won", "To call", "Equity needed")
        yield from (row(_moment(p), p.odds.pot, p.odds.to_call, p.odds.needed) for p in r.prices)
    yield from _beside_the_tree(r)
    if r.last and r.equity() is None:
        yield f"… a call beats a fold where it wins more than {r.last.odds.needed} of the time."
    elif r.last:
        ev = amount(r.call_ev)
        verdict = "a call beats a fold" if ev > 0 else "a fold beats a call"
        yield f"… = {r.call_ev}, so on your estimate {verdict if ev else 'the two are equal'}."
    if "verdicts" in r() and r.verdicts:
        yield from _verdicts(r.verdicts)


def _verdicts(verdicts: Field) -> Iterator[str]:
    if verdicts.graded:
        yield row("Your decision", "Verdict", "Best, in bb", "EV lost", "Margin")
    for each in verdicts.graded:
        word = "A mistake" if each.is_mistake else "Close enough" if each.loss else "Right"
        done = f"{each.deed.street().capitalize()}: {each.deed.seat} {each.deed.move()}s…"
        yield row(done, word, each.best, each.loss, each.margin)
    if verdicts.graded:
        yield f"Your mistakes cost {verdicts.cost} bb." if verdicts.cost else "None is a mistake."


def _beside_the_tree(r: Field) -> Iterator[str]:
    if streets := [s for s in r.rounds if s.tree]:
        yield row("Street", "Your pot", "Tree’s pot", "Drift", "Your SPR", "Tree’s SPR", "Drift")
    for s in streets:
        pots, sprs = (s.depth.pot, s.tree.pot, s.pot_drift), (s.depth.spr, s.tree.spr, s.spr_drift)
        yield row(s.street().capitalize(), *pots, *sprs)
    if prices := [p for p in r.prices if p.tree]:
        yield row("Decision", "Tree’s pot", "To call", "Needed there", "Needed here")
    for p in prices:
        yield row(_moment(p), p.tree.pot, p.tree.to_call, p.tree.needed, p.odds.needed)


def _moment(price: Field) -> str:
    return f"{price.street().capitalize()}: {price.seat} {price.move()}s"
