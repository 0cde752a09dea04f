"""Dealing a spot to practise: a line that the engine would play, and a hand worth asking about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from ..cards.deck import CARD_NAMES, cards_text
from ..engine.advice import ComboAdvice, range_shares
from ..engine.edits import is_wager
from ..engine.hand import Hand
from ..engine.hand_record import hand_record
from ..engine.margins import loss
from ..engine.preflop.charts import chart_edits
from ..engine.replay import Replay, replay_hand
from ..formats.errors import InputError
from ..formats.numbers import decimal_text
from ..solver.preflop.tables import TableFormat
from ..table.state import Street
from .marking import is_worth_asking

TOPICS = {
    "open": "First in",
    "defend": "Facing a raise",
    "three-bet": "Facing a 3-bet",
    "flop": "Flop",
    "turn": "Turn",
    "river": "River",
}

LINE_JOINT = ","  # between the lines of a link

# Short stacks are seldom more than all-in or fold.
_AT_ANY_DEPTH, _SHORT_BB = ("open", "defend"), 15
_TRIES = 60
# An action that less of the range takes is a freak, and makes neither a line nor a choice.
_RARE = 0.02
# Hands whose nearest wrong answer loses about this many pots, or less, are asked most.
_CLOSE_POTS = 0.05


@dataclass(frozen=True)
class _Walk:
    """A hand under way, in which only two seats do anything but fold."""

    hand: Hand
    seats: tuple[int, int]
    chance: Random

    @property
    def replay(self) -> Replay:
        return replay_hand(self.hand)

    def then(self, token: str) -> "_Walk":
        return replace(self, hand=replace(self.hand, line=f"{self.hand.line} {token}".strip()))


def topic_of(replay: Replay) -> str:
    """The key in TOPICS of the decision at the end of a course."""
    if replay.played.state.street is not Street.PREFLOP:
        return replay.played.state.street.label
    raises = sum(bool(step.action and step.action.is_wager) for step in replay.played.steps)
    return list(TOPICS)[min(raises, 2)]


def suits(topic: str, stack: Fraction) -> bool:
    """Whether hands at that depth often get to the topic."""
    return stack >= _SHORT_BB or topic in _AT_ANY_DEPTH


def dealt_stack(table: TableFormat, topic: str, chance: Random) -> Fraction:
    """A depth of the library that suits the topic."""
    depths = [stack for stack in table.stacks if topic in _AT_ANY_DEPTH or stack > _SHORT_BB]
    return Fraction(chance.choice(depths or table.stacks))


def dealt_question(table: Hand, topic: str, chance: Random) -> tuple[Hand, str]:
    """A line that ends at a real choice on this topic, and a combo that can go wrong there."""
    for line in _lines(table, topic, chance):
        hand = replace(table, line=line)
        if cards := _dealt_cards(replay_hand(hand), chance):
            return hand, cards
    stack = decimal_text(table.stack)
    cause = f'at {stack} bb, play hardly ever gets to "{TOPICS[topic]}"'
    raise InputError(f"{cause}; try a deeper stack")


def _lines(table: Hand, topic: str, chance: Random) -> Iterator[str]:
    """Those on a topic, in a random order, with any of the course's charts first."""
    charted = [
        " ".join(path)
        for path in chart_edits(table.game, table.stack)
        if list(TOPICS)[min(sum(map(is_wager, path)), 2)] == topic
    ]
    yield from chance.sample(charted, len(charted))
    for _ in range(_TRIES):
        first = chance.randrange(table.players - 1)
        # The big blind meets most raises, as he does in play.
        second = chance.choice([table.players - 1, chance.randrange(first + 1, table.players)])
        if (line := _walked(_Walk(table, (first, second), chance), topic)) is not None:
            yield line


def dealt_on(table: Hand, lines: Sequence[str], chance: Random) -> tuple[Hand, str]:
    """The same on one of these lines, as for a student's own leak."""
    for line in chance.sample(lines, len(lines)):
        hand = replace(table, line=line)
        if cards := _dealt_cards(replay_hand(hand), chance):
            return hand, cards
    raise InputError("none of them ends at a choice that a hand can get wrong", "lines")


def _walked(walk: _Walk, topic: str) -> str | None:
    """Play on to the topic's street, and stop at one of its choices. None at a dead end."""
    found = None
    while not (replay := walk.replay).played.state.is_over:
        state = replay.played.state
        if replay.actor is None:
            if found is not None or topic not in ("flop", "turn", "river")[state.street :]:
                break
            left = [card for card in range(len(CARD_NAMES)) if card not in replay.played.board]
            cards = walk.chance.sample(left, 1 if replay.played.board else 3)
            walk = walk.then(cards_text(sorted(cards, reverse=True)))
        elif replay.actor not in walk.seats:
            walk = walk.then("f")
        else:
            shares = {token: share for token, share in _shares(replay).items() if share >= _RARE}
            if topic_of(replay) == topic and len(shares) > 1:
                found = walk.hand.line
                if state.street is Street.PREFLOP or walk.chance.random() < 0.5:
                    break
            if not (onward := _onward(shares, replay, topic)):
                break
            walk = walk.then(walk.chance.choices(list(onward), list(onward.values()))[0])
    return found


def _shares(replay: Replay) -> dict[str, float]:
    if replay.preflop_decision:
        return replay.preflop_decision.situation.frequencies(replay.preflop_decision.strategy)
    decision = replay.postflop and replay.postflop.decision
    return range_shares(decision) if decision else {}


def _onward(shares: Mapping[str, float], replay: Replay, topic: str) -> dict[str, float]:
    """The actions after which the topic can still come up."""
    here = topic_of(replay)
    may_be_all_in = (here, topic) in (("open", "defend"), ("defend", "three-bet"), (topic, topic))
    ending = {"f"} | (set() if may_be_all_in else {"a"})
    if topic in ("defend", "three-bet"):
        ending |= {"c", "x"}
    return {token: share for token, share in shares.items() if token not in ending}


def _dealt_cards(replay: Replay, chance: Random) -> str | None:
    """Rare actions and narrow choices come up more often than in play."""
    record, pot = hand_record(replay), float(replay.played.state.pot)
    # A hand whose one wrong answer is a freak, such as all-in for a hundred, asks nothing.
    usual = [token for token, share in record["actions"].items() if share >= _RARE]
    hands = {name: hand for name, hand in record["hands"].items() if is_worth_asking(hand, usual)}
    taken: dict[str, float] = {}
    for hand in hands.values():
        taken[hand["compares"][0]] = taken.get(hand["compares"][0], 0.0) + hand["weight"]

    def interest(hand: ComboAdvice) -> float:
        losses = (loss(hand["ev"], hand["best"], token) for token in usual)
        lead = min(lost for lost in losses if lost > hand["margin"])
        return float(
            hand["weight"] / taken[hand["compares"][0]] ** 0.5 / (_CLOSE_POTS + lead / pot)
        )

    return chance.choices(list(hands), list(map(interest, hands.values())))[0] if hands else None
