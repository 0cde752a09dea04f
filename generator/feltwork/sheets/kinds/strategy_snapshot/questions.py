"""A snapshot's questions: the price of each call, and each hand, marked by the engine's EVs."""

from collections.abc import Iterator
from string import ascii_lowercase

from ...page.tags import Ref, value_of
from ...parts.hand_questions import Choices, both_ranges, hand_decision, rake_words, table_words
from ...questions import Question, Slip, listed, number


def questions(r: Ref) -> Iterator[Question]:
    """`price-a` is the first decision's price, and `hand-a-b` its second hand."""
    ranges = f" {both_ranges(r.setting)}" if r.setting else ""
    for index, d in enumerate(r.decisions):
        letter, given = ascii_lowercase[index], _givens(r, d)
        if d.price:
            yield _price(f"price-{letter}", given, d, in_prizes=bool(d.stage or r.prizes))
        hands = [a for a in r.answers if a.decision == index and len(d.grid.actions) > 1]
        for own, hand in zip(ascii_lowercase, hands, strict=False):
            yield hand_decision(
                f"hand-{letter}-{own}",
                f"{given} You hold {hand.cards:suits}. What do you do?{ranges}",
                f"{hand.why} The engine's EVs are",
                Choices(d.grid, hand.ev, "bb", hand.margin, d.errors),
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
        sentences = [table_words(r.table, r.table.stack)]
    else:
        spot = r.setting
        sentences = [f"On {spot.board:suits} the pot is {spot.pot}, with {spot.stack} behind"]
    if r.rake:
        sentences.append(rake_words(r.rake))
    if r.prizes:
        prizes, stacks = (listed(f"{chips}" for chips in part) for part in (r.prizes, r.stacks))
        sentences.append(f"The prizes are {prizes}, and the stacks, from OOP's on, {stacks}")
    if d.stage:
        sentences.append(f"{d.stage.left} are left in a tournament that pays {d.stage.paid}")
        sentences += [f"{size.seat}'s stack is {size.words}" for size in d.stage.classes]
    sentences += [f"{profile.seat} is {profile.words}" for profile in d.profiles]
    for step in d.steps:
        if step.seat:
            sentences.append(f"{step.seat} {step.token:deed}")
        else:
            sentences.append(f"The {step.street} is {step.token:suits}")
    facing = f" and {d.to_call} to call" if d.to_call else ""
    return ". ".join([*sentences, f"You are {d.actor}, with {d.pot} in the pot{facing}."])
