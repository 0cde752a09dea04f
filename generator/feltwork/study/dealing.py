"""Dealing a spot to practise: a line that the engine would play, and a hand worth asking about."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from ..cards.deck import CARD_NAMES, cards_text
from ..engine.advice import ComboAdvice, range_shares
from ..engine.edits import is_wager
from ..engine.hand import Hand
from ..engine.preflop.charts import chart_edits
from ..engine.replay import Replay, replay_hand
from ..formats.errors import InputError
from ..formats.numbers import decimal_text
from ..solver.preflop.tables import TableFormat
from ..solver.preflop.uncertainty import margin
from ..table.state import Street

TOPICS = {
    "open": "First in",
    "defend": "Facing a raise",
    "three-bet": "Facing a 3-bet",
    "flop": "Flop",
    "turn": "Turn",
    "river": "River",
}

# Short stacks are seldom more than all-in or fold.
_AT_ANY_DEPTH, _SHORT_BB = ("open", "defend"), 15
_TRIES = 60
# An action that less of the range takes is a freak, and makes neither a line nor a choice.
_RARE = 0.02
# Hands whose two best moves lie within about this many pots of each other are asked most.
_CLOSE_POTS = 0.05
# But where the model cannot tell them apart, either is right, and the hand is asked this much less.
_UNSURE = 0.1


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


def dealt_line(table: Hand, topic: str, chance: Random) -> str:
    """A line that ends at a real choice on this topic: one of the course's charts, if any is."""
    charted = [
        " ".join(path)
        for path in chart_edits(table.game, table.stack)
        if list(TOPICS)[min(sum(map(is_wager, path)), 2)] == topic
    ]
    if charted:
        return chance.choice(charted)
    for _ in range(_TRIES):
        first = chance.randrange(table.players - 1)
        # The big blind meets most raises, as he does in play.
        second = chance.choice([table.players - 1, chance.randrange(first + 1, table.players)])
        if (line := _walked(_Walk(table, (first, second), chance), topic)) is not None:
            return line
    stack = decimal_text(table.stack)
    cause = f'at {stack} bb, play hardly ever gets to "{TOPICS[topic]}"'
    raise InputError(f"{cause}; try a deeper stack")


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


def dealt_cards(hands: Mapping[str, ComboAdvice], pot: float, chance: Random) -> str:
    """A combo of the range. Rare actions and close choices come up more often than in play."""
    taken: dict[str, float] = {}
    for hand in hands.values():
        for token, share in hand["strategy"].items():
            taken[token] = taken.get(token, 0.0) + hand["weight"] * share

    def interest(hand: ComboAdvice) -> float:
        move = max(hand["strategy"], key=hand["strategy"].__getitem__)
        ev, errors = hand["ev"], hand.get("ev_error", {})
        rival = max(
            (token for token in ev if token[0] != move[0]), key=ev.__getitem__, default=move
        )
        lead = abs(ev[move] - ev[rival])
        weight = hand["weight"] / taken[move] ** 0.5 / (_CLOSE_POTS + lead / pot)
        is_unsure = lead < margin(errors.get(move, 0.0), errors.get(rival, 0.0))
        return float(weight * _UNSURE if is_unsure else weight)

    return chance.choices(list(hands), [interest(hand) for hand in hands.values()])[0]
