"""MonkerSolver's trees as tree specs, and its `.rng` files as ranges."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from ..cards.deck import CLASS_NAMES
from ..cards.ranges import Range, parse_range
from ..formats.errors import InputError, located, quoted
from ..formats.numbers import decimal_text
from ..table.line import parse_action
from ..table.state import ZERO, Action, State, Street
from . import monker_file as file
from .builder import Node
from .overrides import MAX_LINE, MAX_OVERRIDES, Override, in_order
from .postflop import Postflop, PotSizes, StreetSizes
from .preflop import SEATS, CallRule, ColdCalls, Level, OverLimps, Preflop, Squeeze
from .sizing import Limits
from .spec import Seating, TreeSpec

MAX_WHOLE_BYTES = 100_000

_NO_RAISES = Level((), (), CallRule.ANYONE)
_BARE_PREFLOP = Preflop(
    _NO_RAISES,
    OverLimps((), ()),
    _NO_RAISES,
    Squeeze((), (), (), ()),
    *(_NO_RAISES,) * 4,
    limps=SEATS,
    cold_calls=ColdCalls(limit=None),
    max_flop_players=None,
    limits=Limits(),
)
_NO_BETS = PotSizes(StreetSizes(), StreetSizes(), StreetSizes())


def import_tree(data: bytes) -> tuple[TreeSpec, list[str]]:
    """A spec with no sizes of its own, whose overrides are the file's bets; and what it lacks."""
    whole = file.Reader(data)
    whole.skip(whole.word())
    notes = ["the ranges stored after the tree are not read"] * whole.finish()
    reader = file.Reader(data)
    with located("table"):
        spec = TreeSpec(1, _seating(reader.header), _BARE_PREFLOP)
    one_street = len(data) > MAX_WHOLE_BYTES and spec.table.street == "preflop"
    if one_street:
        notes.append(
            f"only the preflop of its {len(data) // 4:,} or so nodes is kept; "
            "later streets take the default sizes"
        )
    else:
        spec = replace(spec, postflop=Postflop(_NO_BETS, _NO_BETS, Limits()))
    replay = _Replay(reader, one_street, [], notes)
    replay.node(spec.tree(), [])
    return replace(spec, overrides=in_order(tuple(replay.overrides))), list(dict.fromkeys(notes))


def _seating(header: file.Header) -> Seating:
    players, street = len(header.stacks), Street(header.street)
    preflop = street is Street.PREFLOP
    # Monker's seat 0 is the button, which heads-up posts the small blind.
    first = (0 if players == 2 else 3 % players) if preflop else 1
    seats = [(first + step) % players for step in range(players)]
    big_blind = header.blinds[seats[-1]] if preflop else file.BIG_BLIND
    posted = [Fraction(header.blinds[s], big_blind or 1) if preflop else ZERO for s in seats]
    straddle = posted[0] if players > 2 else ZERO
    if not big_blind or any(posted[1:-2]) or header.first_to_act != seats[bool(straddle)]:
        raise InputError("its blinds or its first seat to act are not those of a hold'em table")
    stacks = tuple(Fraction(header.stacks[seat], big_blind) for seat in seats)
    table = Seating(
        players,
        stack=max(stacks),
        stacks=stacks if len(set(stacks)) > 1 else None,
        straddle=straddle,
        pot=Fraction(header.dead_money, big_blind),
        street=("preflop", "flop", "turn", "river")[street],
    )
    return replace(table, small_blind=posted[-2]) if preflop else table


@dataclass
class _Replay:
    """Follows the file's codes through the rules of play, and writes down each node's edits."""

    reader: file.Reader
    one_street: bool
    overrides: list[Override]
    notes: list[str]

    def node(self, node: Node, line: list[str]) -> None:
        children = self.reader.word()
        if node.is_deal:
            if self.one_street:
                return self.reader.skip(children)
            if not children:
                return self.notes.append("some lines stop before the river; they check down")
            node, line = node.next_street(), [*line, "/"]
        if bool(children) != (node.state.actor is not None) or len(line) > MAX_LINE:
            fault = (
                "has actions where the hand is over" if children else "ends with a player to act"
            )
            raise InputError(f"after {quoted(' '.join(line))} it {fault}; is it no-limit hold'em?")
        found: dict[Action, str] = {}
        for _ in range(children):
            token = self._token(self.reader.word(), node.state)
            action = parse_action(token, node.state)
            if action in found:
                self.notes.append("some actions come to the same amount; the first is kept")
                self.reader.skip(self.reader.word())
            else:
                found[action] = token
                self.node(node.child(action), [*line, token])
        add = sorted(token for action, token in found.items() if action not in node.actions)
        remove = sorted(action.token for action in node.actions if action not in found)
        if add or remove:
            self.overrides.append(Override(" ".join(line), tuple(add), tuple(remove)))
        if len(self.overrides) > MAX_OVERRIDES:
            raise InputError(
                f"needs more than the {MAX_OVERRIDES:,} overrides that a spec holds, one for each "
                "decision with a bet; save it with fewer seats or sizes"
            )
        return None

    def _token(self, code: int, state: State) -> str:
        if code in (file.FOLD, file.CALL):
            return "f" if code == file.FOLD else state.passive.token
        verb, least = ("r" if state.top_bet else "b"), state.min_raise_to
        chips = code - file.BY_CHIPS
        if least is None:
            self.notes.append("some raises that the rules of play forbid are read as calls")
            return state.passive.token
        if code >= file.BY_PERCENT or code == file.POT:
            percent = 100 if code == file.POT else code - file.BY_PERCENT
            to = state.top_bet + state.called_pot * percent / 100
            token = f"{verb}{percent}%"
        elif code in (file.ALL_IN, file.MIN_RAISE) or 0 < chips <= file.MAX_CHIPS:
            rise = state.big_blind * chips * file.CHIP / file.BIG_BLIND
            named = {file.ALL_IN: state.all_in_to, file.MIN_RAISE: least}
            to = named.get(code, state.top_bet + rise)
            token = verb + decimal_text(to)
        else:
            raise InputError(f"has the action code {code}, whose meaning is not known")
        if to < least:
            self.notes.append("some sizes below the minimum are lifted to it")
            to, token = least, verb + decimal_text(least)
        return "a" if to >= state.effective_to else token


def import_range(text: str, name: str) -> tuple[Range, list[str]]:
    """The range of a `.rng` file, whose name is the codes of its line."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    for hand, numbers in zip(lines[::2], [*lines[1::2], ""], strict=False):
        if hand not in CLASS_NAMES or not re.fullmatch(r"[\d.eE+-]+(;\S*)?", numbers):
            raise InputError(
                f"has {quoted(hand)} over {quoted(numbers)}; a Monker range has a hold'em hand "
                "such as AKs on one line, and weight;EV on the next"
            )
    weights = dict(zip(lines[::2], (line.partition(";")[0] for line in lines[1::2]), strict=True))
    if len(weights) != len(CLASS_NAMES) or len(lines) != 2 * len(CLASS_NAMES):
        raise InputError(f"lists {len(weights)} hands in {len(lines)} lines, not each of 169 once")
    notes = ["each weight is the product along the line, not a share of its last action"]
    if any(line.partition(";")[2] for line in lines):
        notes.append("the EVs are not kept")
    if re.fullmatch(r"(\d{1,5}\.)+rng", name):
        codes = map(int, name.split(".")[:-1])
        notes.append("by its name, the line is: " + ", ".join(map(_code_words, codes)))
    return parse_range(",".join(f"{hand}:{weight}" for hand, weight in weights.items())), notes


def _code_words(code: int) -> str:
    if code >= file.BY_PERCENT:
        return f"raise {code - file.BY_PERCENT}% of the pot"
    if 0 < code - file.BY_CHIPS <= file.MAX_CHIPS:
        return f"raise by {decimal_text(Fraction(code - file.BY_CHIPS, 2))} bb"
    words = {
        file.FOLD: "fold",
        file.CALL: "call",
        file.POT: "raise the pot",
        file.ALL_IN: "all-in",
        file.MIN_RAISE: "minimum raise",
    }
    return words.get(code, f"code {code}")
