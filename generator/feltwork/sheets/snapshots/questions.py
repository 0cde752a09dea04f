"""A snapshot's questions: the price of each call, and each hand, marked by the engine's EVs."""

from collections.abc import Iterator
from string import ascii_lowercase

from ..questions import Option, Question, Slip, decision, listed, number
from ..tags import Ref, value_of

_FAULTS = {
    "f": "Folding a hand that earns more by going on",
    "x": "Missing a bet",
    "c": "Calling where another choice earns more",
}


def questions(r: Ref) -> Iterator[Question]:
    """`price-a` is the first decision's price, and `hand-a-b` its second hand."""
    for index, d in enumerate(r.decisions):
        letter, given = ascii_lowercase[index], _givens(r, d)
        if d.price:
            yield _price(f"price-{letter}", given, d, in_prizes=bool(d.stage or r.prizes))
        tokens = [action.token for action in d.grid.actions]
        hands = [answer for answer in r.answers if answer.decision == index and len(tokens) > 1]
        for own, hand in zip(ascii_lowercase, hands, strict=False):
            worth = listed(f"{token:action} {hand.ev[token]:signed}" for token in tokens)
            yield decision(
                f"hand-{letter}-{own}",
                f"{given} You hold {hand.cards:suits}. What do you do?{_ranges(r)}",
                [Option(f"{token:action}", hand.ev[token], _fault(token)) for token in tokens],
                "bb",
                f"{hand.why} The engine's EVs are {worth}.",
                hand.margin,
            )


def _price(name: str, given: str, d: Ref, in_prizes: bool) -> Question:
    ask = f"{given} If no more money goes in, what equity does a call need"
    in_chips = f"The call is {d.price.in_chips:both} of the pot that it can win."
    if not in_prizes:
        rake = f" After the rake it needs {d.price.needs:percent:1}."
        is_raked = abs(value_of(d.price.needs) - value_of(d.price.in_chips)) > 0.001
        return number(name, f"{ask}?", d.price.needs, "share", in_chips + rake * is_raked)
    # Nobody works ICM out at the table, so the question is the step that comes before it.
    working = f"{in_chips} In prize money it needs {d.price.needs:percent:1}."
    slip = Slip(d.price.needs, "Counting prize money where chips were asked for")
    return number(name, f"{ask}, counted in chips?", d.price.in_chips, "share", working, [slip])


def _givens(r: Ref, d: Ref) -> str:
    if r.table:
        ante = f", after an ante of {r.table.ante} bb in all" if r.table.ante else ""
        sentences = [f"{r.table.players} players have {r.table.stack} bb each{ante}"]
    else:
        spot = r.setting
        sentences = [f"On {spot.board:suits} the pot is {spot.pot}, with {spot.stack} behind"]
    if r.prizes:
        prizes, stacks = (listed(f"{chips}" for chips in part) for part in (r.prizes, r.stacks))
        sentences.append(f"The prizes are {prizes}, and the stacks, from OOP's on, {stacks}")
    if d.stage:
        sentences.append(f"{d.stage.left} are left in a tournament that pays {d.stage.paid}")
        sentences += [f"{size.seat}'s stack is {size.words}" for size in d.stage.classes]
    sentences += [f"{profile.seat} is {profile.words}" for profile in d.profiles]
    for step in d.steps:
        if step.seat:
            sentences.append(f"{step.seat}: {step.token:action}")
        else:
            sentences.append(f"The {step.street} is {step.token:suits}")
    facing = f" and {d.to_call} to call" if d.to_call else ""
    return ". ".join([*sentences, f"You are {d.actor}, with {d.pot} in the pot{facing}."])


def _ranges(r: Ref) -> str:
    if not r.setting:
        return ""
    return f" <small>OOP holds {r.setting.ranges[0]}. IP holds {r.setting.ranges[1]}.</small>"


def _fault(token: Ref) -> str:
    return _FAULTS.get(value_of(token), "Betting the wrong hand, or the wrong amount")
