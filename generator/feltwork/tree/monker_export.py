"""A tree as MonkerSolver will replay it, streamed as a `.tree` file.

Monker stores codes, not amounts, and has no code for some sizes. So the tree is built again with
each size moved to its nearest code, and every later size follows from Monker's own amounts.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache, partial
from math import ceil, floor

from ..formats.errors import InputError
from ..formats.numbers import decimal_text, percent_text, rounded_text
from ..table.sizes import Unit
from ..table.state import ZERO, Action, Move, State, Street
from . import monker_file as file
from .builder import Edit, Node, Rules
from .outline import End, Outline, Shape, Start
from .sizing import Wanted
from .story import Story

MAX_NODES = 25_000_000
_KEPT_NODES, _KEPT_STREETS = 4096, 512  # the last few small subtrees and streets are kept

_Run = tuple[bytes, End | None]


class MonkerExport:
    """`chunks` are the file, and `notes` say where it differs from the tree."""

    def __init__(self, root: Node) -> None:
        self._rules = root.rules
        self._moved: dict[str, tuple[Fraction, str]] = {}
        self._table_notes: list[str] = []
        rules = _CodedRules(root.rules.preflop, root.rules.postflop)
        self.root = Node(rules, self._coded_table(root.state), root.story)
        self.root = replace(self.root, edit=self._coded_edits(root, self.root))
        self._header = _header(self.root.state)
        self._outline = Outline(self.root, self._label)
        self._small_subtree = lru_cache(_KEPT_STREETS)(self._joined)
        self._small_street = lru_cache(_KEPT_STREETS)(lambda *key: list(_runs(*key)))
        self.nodes = self._outline.count_within(MAX_NODES, "an export").nodes

    @property
    def notes(self) -> list[str]:
        moved = [f"{name} has no exact code: {how}" for name, (_, how) in self._moved.items()]
        return self._table_notes + sorted(moved)

    def chunks(self) -> Iterator[bytes]:
        yield file.header_bytes(self._header)
        yield from self._subtree(self._outline.root)
        yield file.NO_RANGES

    def _subtree(self, start: Start) -> Iterator[bytes]:
        shape = self._outline.shape(start)
        if start.street is Street.RIVER:
            yield from (run for run, _ in self._street(shape, last=True))
        elif self._outline.count(start).nodes <= _KEPT_NODES:
            yield self._small_subtree(start)
        else:
            yield from self._pieces(start)

    def _joined(self, start: Start) -> bytes:
        return b"".join(self._pieces(start))

    def _pieces(self, start: Start) -> Iterator[bytes]:
        after = cache(partial(self._outline.after, start))
        for run, end in self._street(self._outline.shape(start), last=False):
            yield run
            if end:
                yield from self._subtree(after(end))

    def _street(self, shape: Shape, last: bool) -> Iterable[_Run]:
        return self._small_street(shape, last) if shape.nodes <= _KEPT_NODES else _runs(shape, last)

    def _label(self, node: Node, action: Action) -> int:
        state = node.state
        if not action.is_wager:
            return file.FOLD if action.move is Move.FOLD else file.CALL
        if action.all_in:
            return file.ALL_IN
        wanted = self._rules.wanted(state, node.story, state.actor or 0)
        for size, total in wanted.totals:
            total = max(total, state.full_raise_to)
            if total != action.to and nearest_code(state, total)[1] == action.to:
                self._note(f"{wanted.rule}: {size}", node, total, action.to)
        return nearest_code(state, action.to)[0]

    def _note(self, name: str, node: Node, meant: Fraction, written: Fraction) -> None:
        error = abs(written / meant - 1)
        if error > self._moved.get(name, (0, ""))[0]:
            how = f"it moves by up to {percent_text(error)}"
            if node.state.street is Street.PREFLOP:
                how += f", as from {rounded_text(meant, 3)} to {rounded_text(written, 3)} bb"
            self._moved[name] = error, how

    def _coded_table(self, state: State) -> State:
        """The same start in whole units, with the antes as dead money."""
        unit = state.big_blind / file.BIG_BLIND

        def whole(amount: Fraction) -> Fraction:
            if amount % unit:
                self._table_notes[:] = [f"amounts are rounded up to {decimal_text(unit)} bb"]
            return ceil(amount / unit) * unit

        if not all(state.depths):
            raise InputError("an ante takes a whole stack, and Monker cannot seat an empty one")
        return replace(
            state,
            stacks=tuple(map(whole, state.stacks)),
            bets=tuple(map(whole, state.bets)),
            paid=(ZERO,) * len(state.paid),
            dead=whole(sum(state.paid, state.dead)),
            top_bet=whole(state.top_bet),
            full_raise=whole(state.full_raise),
        )

    def _coded_edits(self, node: Node, twin: Node) -> Edit | None:
        """On an edited line, the coded twin of each node gets that node's own actions."""
        if node.edit is None:
            return None
        edit = Edit()
        steps: dict[Action | None, Action | None] = {None: None} if node.is_deal else {}
        for action in node.actions:
            steps[action] = coded = self._coded_action(node, twin, action)
            if coded in edit.added:
                self._table_notes.append(f'two actions after "{node.line}" share one code')
            edit.added.add(coded)
        edit.removed = set(twin.actions) - edit.added
        for step, coded_step in steps.items():
            if step in node.edit.below:
                child, twin_child = node.child(step), twin.child(coded_step)
                if (child.state.actor, child.is_deal) != (
                    twin_child.state.actor,
                    twin_child.is_deal,
                ):
                    self._table_notes.append(f'the overrides from "{child.line}" on are left out')
                elif below := self._coded_edits(child, twin_child):
                    edit.below[coded_step] = below
        return edit

    def _coded_action(self, node: Node, twin: Node, action: Action) -> Action:
        state = twin.state
        if action.move is Move.FOLD and state.to_call:
            return action
        if not action.is_wager or state.min_raise_to is None:
            return state.passive
        if action.all_in:
            return state.wager(state.all_in_to)
        share = (action.to - node.state.top_bet) / node.state.called_pot
        meant = state.top_bet + share * state.called_pot
        to = nearest_code(state, meant)[1]
        if to != meant:
            self._note("a size on an edited line", twin, meant, to)
        return state.wager(state.all_in_to if to >= state.effective_to else to)


def _runs(root: Shape, last: bool) -> Iterator[_Run]:
    """A street's bytes, broken at each end where the next street's belong."""
    # Monker lists the sizes from the largest down, then all-in, fold and call.
    ranks = {file.CALL: -3, file.FOLD: -2, file.ALL_IN: -1}
    run, stack = bytearray(), [(b"", root)]
    while stack:
        code, shape = stack.pop()
        end = None if last else shape.end
        run += code if end else code + file.word(len(shape.branches))
        last_first = sorted(shape.branches, key=lambda branch: ranks.get(branch[0], 0))
        stack += ((file.word(label), child) for label, child in last_first)
        if end or not stack or len(run) >= _KEPT_NODES:
            yield bytes(run), end
            run.clear()


@dataclass(frozen=True)
class _CodedRules(Rules):
    def wanted(self, state: State, story: Story, seat: int) -> Wanted:
        wanted = super().wanted(state, story, seat)
        totals = tuple(
            (size, total if size.unit is Unit.ALL_IN else nearest_code(state, total)[1])
            for size, total in wanted.totals
        )
        return replace(wanted, totals=totals)


def nearest_code(state: State, total: Fraction) -> tuple[int, Fraction]:
    """The legal code that comes nearest to a total, and the total that it does come to."""
    least, pot = state.full_raise_to, state.called_pot
    rise, codes = max(total, least) - state.top_bet, []
    if state.street is Street.PREFLOP:
        unit = state.big_blind / file.BIG_BLIND
        chip = unit * file.CHIP
        for chips in {floor(rise / chip), ceil(rise / chip)}:
            if chips <= file.MAX_CHIPS and chips * chip >= state.full_raise:
                codes.append((file.BY_CHIPS + chips, state.top_bet + chips * chip))
        # Monker counts whole units and may round either way, so stay clear of the minimum.
        if state.top_bet % unit or state.full_raise % unit or pot % unit:
            least += 4 * unit
    lowest = max(1, ceil(100 * (least - state.top_bet) / pot))
    percent = min(max(round(100 * rise / pot), lowest), file.MAX_PERCENT)
    codes.append((file.BY_PERCENT + percent, state.top_bet + percent * pot / 100))
    return min(codes, key=lambda code: (abs(code[1] - state.top_bet - rise), code[0]))


def _header(state: State) -> file.Header:
    def units(amount: Fraction) -> int:
        return int(amount / state.big_blind * file.BIG_BLIND)

    seats = (state.order[-1], *state.order[:-1])
    if units(state.pot + sum(state.stacks)) > file.MAX_UNITS:
        most = file.MAX_UNITS // file.BIG_BLIND
        raise InputError(f"Monker holds at most {most:,} big blinds in all; set a larger bb")
    return file.Header(
        first_to_act=seats.index(state.next_seat),
        street=int(state.street),
        blinds=tuple(units(state.bets[seat]) for seat in seats if state.street is Street.PREFLOP),
        dead_money=units(state.dead),
        stacks=tuple(units(state.depths[seat]) for seat in seats),
    )
