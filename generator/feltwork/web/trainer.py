"""The trainer: a spot, two cards, and a mark for each answer that the student might give."""

from dataclasses import replace
from random import Random

from ..cards.deck import (
    CLASS_NAMES,
    COMBO_CLASS,
    COMBO_NAMES,
    combo_index,
    parse_holding,
)
from ..engine.advice import HandAdvice
from ..engine.course import follow_hand
from ..engine.hand import hand_record
from ..formats.errors import InputError, located, quoted, suggestion
from ..solver.preflop.tables import STACKS
from .drills import TOPICS, dealt_hand, dealt_line, topic_of
from .hands import read_keys, write_keys
from .scene import facing, felt_view, step_views
from .table import decision_view

__all__ = ["ask", "deal"]

# An action that the engine takes this often with a hand is right, whatever its EV.
LEAST_SHARE = 0.1
# The most that a close answer loses, and the least that a blunder does. After the flop the EVs
# are the rules' estimates, and less sure than the library's.
PREFLOP_LIMITS_BB = (0.05, 1.0)
POSTFLOP_LIMITS_POTS = (0.05, 0.25)


def deal(topic: str, seed: int, players: str = "", stack: str = "") -> dict[str, object]:
    """A spot on a topic, at a table. Any stack of the library will do if none is given."""
    if topic not in TOPICS:
        raise InputError(f"{quoted(topic)} is unknown; {suggestion(topic, TOPICS)}", "topic")
    chance = Random(seed)
    # Short stacks are seldom more than all-in or fold.
    depths = STACKS if topic in ("open", "defend") else STACKS[STACKS.index(20) :]
    table = read_keys({"players": players, "stack": stack or str(chance.choice(depths))}).whole
    hand = replace(table, line=dealt_line(table, topic, chance))
    course = follow_hand(hand)
    cards = dealt_hand(hand_record(course)["hands"], float(course.played.state.pot), chance)
    return ask(cards, **write_keys(hand))


def ask(cards: str, **keys: str) -> dict[str, object]:
    """The question at any state of the table, for the player to act, who holds `cards`."""
    hand = read_keys(keys).shown
    course = follow_hand(hand)
    record = hand_record(course)
    if not record["hands"]:
        raise InputError("must end where a player has a choice", "line")
    with located("cards"):
        name = COMBO_NAMES[combo := combo_index(*parse_holding(cards))]
        if name not in record["hands"]:
            raise InputError(f"{record['actor']} never comes here with {name}")
    advice, pot = record["hands"][name], float(course.played.state.pot)
    close, blunder = (pot * limit for limit in POSTFLOP_LIMITS_POTS)
    limits = (close, blunder) if course.followed else PREFLOP_LIMITS_BB
    view = decision_view(course, record)
    return {
        "spot": write_keys(hand) | {"cards": name},
        "topic": topic_of(course),
        "topics": [list(topic) for topic in TOPICS.items()],
        "stacks": [str(stack) for stack in STACKS],
        "felt": felt_view(hand, course),
        "steps": step_views(course.played.steps),
        "seat": record["actor"],
        "facing": facing(course),
        "class": CLASS_NAMES[COMBO_CLASS[combo]],
        "holding": advice["hand"],
        "equity": advice["equity"],
        "why": advice["why"],
        "options": view["options"],
        "strategy": view["strategy"],
        "marks": {token: mark(advice, token, limits) for token in record["options"]},
    }


def mark(advice: HandAdvice, token: str, limits: tuple[float, float]) -> dict[str, object]:
    """An answer's loss is the EV of the engine's own play less its EV, and never below nothing.

    >>> advice = {"strategy": {"c": 1.0}, "ev": {"f": 0.0, "c": 0.5, "a": 0.45}}
    >>> [(m["verdict"], m["loss"]) for m in (mark(advice, token, (0.05, 1)) for token in "fca")]
    [('mistake', 0.5), ('right', 0.0), ('close', 0.05)]
    """
    share, ev = advice["strategy"].get(token, 0.0), advice["ev"]
    own = sum(taken * ev[action] for action, taken in advice["strategy"].items())
    loss = 0.0 if share >= LEAST_SHARE else round(max(own - ev[token], 0.0), 3)
    wrong = "close" if loss <= limits[0] else "mistake" if loss < limits[1] else "blunder"
    verdict = "right" if share >= LEAST_SHARE else wrong
    return {"share": share, "ev": ev[token], "loss": loss, "verdict": verdict}
