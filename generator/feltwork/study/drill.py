"""One question to practise on: a decision, two cards, and the mark of every answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from ..cards.deck import COMBO_NAMES, combo_index, parse_holding
from ..engine.advice import ComboAdvice
from ..engine.hand import Hand
from ..engine.hand_record import HandRecord, hand_record
from ..engine.replay import Replay, replay_hand
from ..formats.errors import InputError, located, quoted, suggestion
from ..solver.preflop.tables import table_format
from .dealing import TOPICS, dealt_question, dealt_stack, topic_of
from .marking import Mark, blunder_bb, mark


@dataclass(frozen=True, eq=False)
class Drill:
    """The player to act at the end of a hand's line holds `cards`."""

    hand: Hand
    replay: Replay
    record: HandRecord
    cards: str  # as "AhKd"

    @property
    def topic(self) -> str:
        return topic_of(self.replay)

    @property
    def advice(self) -> ComboAdvice:
        return self.record["hands"][self.cards]

    @property
    def marks(self) -> Mapping[str, Mark]:
        """By the token of each action on offer."""
        blunder = blunder_bb(float(self.replay.played.state.pot), not self.replay.postflop)
        return {token: mark(self.advice, token, blunder) for token in self.record["options"]}


def drill_at(hand: Hand, cards: str) -> Drill:
    """The question at the end of any hand.

    >>> drill = drill_at(Hand(players=2, stack=Fraction(20), line="a"), "Ah As")
    >>> drill.topic, drill.cards, drill.marks["c"].verdict, drill.marks["f"].verdict
    ('defend', 'AsAh', 'right', 'blunder')
    """
    replay = replay_hand(hand)
    record = hand_record(replay)
    if not record["hands"]:
        raise InputError("must end where a player has a choice", "line")
    with located("cards"):
        name = COMBO_NAMES[combo_index(*parse_holding(cards))]
        if name not in record["hands"]:
            raise InputError(f"{record['actor']} never comes here with {name}")
    return Drill(hand, replay, record, name)


def dealt_drill(topic: str, seed: int, table: str, stack: Fraction | None = None) -> Drill:
    """A question on a topic. With no `stack`, any depth of the library that suits it will do."""
    if topic not in TOPICS:
        raise InputError(f"{quoted(topic)} is unknown; {suggestion(topic, TOPICS)}", "topic")
    chance = Random(seed)
    depth = dealt_stack(table_format(table), topic, chance) if stack is None else stack
    return drill_at(*dealt_question(Hand(table=table, stack=depth), topic, chance))
