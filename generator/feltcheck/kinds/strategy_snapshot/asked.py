"""What a snapshot asks, and what its key must show."""

from collections.abc import Iterator
from string import ascii_lowercase

from ...claims import Asked, Field, grid, row, shaded, work_out
from .._hands import hand_question, hands_at


def questions(r: Field) -> Iterator[Asked]:
    for index, d in enumerate(r.decisions):
        letter, given = ascii_lowercase[index], f"… You are {d.actor}, with {d.pot} in the pot…"
        if d.price and (d.stage or r.prizes):
            prompt = f"{given} what equity does a call need, counted in chips?"
            yield work_out(f"price-{letter}", prompt, d.price.in_chips, "share")
        elif d.price:
            prompt = f"{given} what equity does a call need?"
            yield work_out(f"price-{letter}", prompt, d.price.needs, "share")
        hands = hands_at(index, r.answers) if len(d.grid.actions) > 1 else []
        for own, hand in zip(ascii_lowercase, hands, strict=False):
            prompt = f"{given} You hold {hand.cards}. What do you do?…"
            yield hand_question(f"hand-{letter}-{own}", prompt, d.grid, hand.ev, hand.margin)


def worked_key(r: Field) -> Iterator[str]:
    for index, d in enumerate(r.decisions):
        yield f"({ascii_lowercase[index]}) … You are {d.actor}, with {d.pot} in the pot…"
        yield grid(d.grid)
        yield from _reasons(d, hands_at(index, r.answers), is_first_format="evs" not in r())
        figures = [f"a call needs {d.price.in_chips}"] if d.price else []
        if d.wager and d.street() == "river":
            figures.append(f"Bluffs make up {d.wager.bluffs} … asks for {d.wager.price}")
        if figures:
            yield f"… {' … '.join(figures)} …"
        if d.solver:
            yield "The solver, …" if d.solver.source() == "solve" else "The solved library, …"


def _reasons(d: Field, hands: list[Field], is_first_format: bool) -> Iterator[str]:
    tokens = [action.token for action in d.grid.actions]
    if is_first_format:
        for hand in hands:
            evs = " · ".join(f"{t} {hand.ev[t()]}" for t in tokens if t() != "f")
            yield row(hand.cards, f"{hand.hand} EV: {evs} {hand.why}")
        return
    unsure = {t: f" ± {d.errors[t]}" for t, error in d.errors().items() if error}
    yield row("", *(f"{t}{unsure.get(t(), '')}" for t in tokens))
    for hand in hands:
        cells = (shaded(f"{hand.ev[t()]} {hand.share[t()]}", hand.right[t()]) for t in tokens)
        yield row(hand.cards, hand.hand, *cells)
        yield row(hand.why)
