"""Solving a game: running the kernels, measuring the result, and reading it back."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from operator import mul
from typing import NamedTuple

import numpy as np

from ...compiled.machine import new_machine
from . import fields as f
from .board_writer import BoardWriter
from .boards import Board
from .game import PLAYERS, Floats, Ints, Runout
from .layout import Layout
from .nodes import Placed
from .schedule import STEPS_AT_ONCE, era_end, next_check, steps

# A call to the kernels cannot be interrupted, so it covers at most about this much memory.
_WORDS_PER_CALL = 1 << 26
# A thread takes boards in batches of about this much, which outweighs the cost of the call.
_WORDS_PER_BATCH = 1 << 19


@dataclass(frozen=True)
class Score:
    """What each player gets from the average strategies, and would gain by a best response."""

    values: tuple[float, float]
    gains: tuple[float, float]

    @property
    def exploitability(self) -> float:
        return (self.gains[0] + self.gains[1]) / 2


class Progress(NamedTuple):
    """Where a solve stands. With the stored regrets and averages, this is all its state."""

    iterations: int = 0
    measured_at: int = 0  # the iteration of the last measurement
    gap: float = math.inf  # what it found

    def share_done(self, target: float, limit: int) -> float:
        """A guess for a progress bar: the gap falls about as the iterations to the power 1.6."""
        guess = (
            self.measured_at * (self.gap / target) ** 0.625
            if target and self.measured_at
            else limit
        )
        return min(1, self.iterations / max(1, min(guess, limit)))


class Solver:
    """Discounted CFR with alternating updates, on one game in one machine's memory."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.machine = layout, new_machine(f.PROGRAM, layout.words)
        self.hands = layout.boards.hands
        self.placed = layout.write(self.machine)
        self.root, self.bare_showdown = self.placed[:2]
        self._set_up_boards(BoardWriter(layout, self.machine, self.placed))
        self.progress = Progress()
        self._pool: ThreadPoolExecutor | None = None
        self._block = -1
        self._slots: dict[Board, tuple[Ints, Ints]] = {}
        self._top = layout.address[layout.boards.root], layout.frames[0].address, self.root.address
        self._top_weights = []
        first, second = self.hands
        deals = (first.weights * first.meets(second, second.weights)).sum()
        for player, order in zip(PLAYERS, layout.boards.orders(layout.boards.root), strict=True):
            weights = self.hands[player].weights[order.leaders]
            self.machine.write(self._range_row(player), weights.astype(np.float32))
            self._top_weights.append((weights * order.sizes / deals).tolist())
        self._load_schedule(0)

    def _set_up_boards(self, writer: BoardWriter) -> None:
        for board in self.layout.boards.root.later:
            writer.write_family(board)

    def solve(
        self, target: float, limit: int, report: Callable[[Progress], bool] = lambda _: True
    ) -> Score:
        """Iterate until the gap is at most `target`, or `limit` iterations are done.

        In a zero-sum game the gap is the exploitability; otherwise it is the larger gain.
        `report` is called between iterations, and stops the solve by returning False. Where it
        was stopped and taken up again makes no difference to the result.
        """
        most = max(1, _WORDS_PER_CALL // self.layout.words)
        score = None
        with self._threads():
            while self.progress.gap > target and self.progress.iterations < limit:
                done, measured_at, gap = self.progress
                due = max(done + 1, next_check(measured_at, gap, target)) if target else limit + 1
                self._train(min(due, limit, done + most))
                score = None
                if self.progress.iterations == due:
                    score = self.measure(target)
                if not report(self.progress):
                    break
            return score or self._score(self._totals(f.RESPOND))

    def gap(self, score: Score) -> float:
        return score.exploitability if self.layout.survey.is_zero_sum else max(score.gains)

    def measure(self, target: float) -> Score | None:
        """Note the gap. In a zero-sum game, that takes only the best responses until the end."""
        best = self._totals(f.RESPOND)
        gap = (best[0] + best[1]) / 2
        score = None if self.layout.survey.is_zero_sum and gap > target else self._score(best)
        done = self.progress.iterations
        self.progress = Progress(done, done, self.gap(score) if score else gap)
        return score

    def _score(self, best: tuple[float, float]) -> Score:
        first = self._total(f.FOLLOW, 0)
        second = -first if self.layout.survey.is_zero_sum else self._total(f.FOLLOW, 1)
        return Score((first, second), (max(0.0, best[0] - first), max(0.0, best[1] - second)))

    def _range_row(self, player: int) -> int:
        return self.layout.range_rows + player * self.layout.row_size

    def _load_schedule(self, iteration: int) -> int:
        """Have an iteration's step in the machine's schedule, and return its place there."""
        block, step = divmod(iteration, STEPS_AT_ONCE)
        if block != self._block:
            self.machine.write(self.layout.schedule, steps(block))
            self._block = block
        return step

    def _train(self, until: int) -> None:
        while (done := self.progress.iterations) < until:
            step = self._load_schedule(done)
            if done == era_end(done):
                self._shrink_averages()
            end = min(until, era_end(done + 1))
            count = 1 if self._pool else min(end - done, STEPS_AT_ONCE - step)
            if self._pool:
                for hero in PLAYERS:
                    self.machine.run(f.PREPARE, f.LEARN, hero, step)
                    self._walk_on_threads(self._pool, hero)
            else:
                self.machine.run(f.TRAIN, *self._top, step, step + count)
            self.progress = self.progress._replace(iterations=done + count)

    def _shrink_averages(self) -> None:
        layout = self.layout
        plain, packed, end = (
            at // f.LANES for at in (layout.averages, layout.packed, layout.words)
        )
        self.machine.run(f.SHRINK, plain, packed, False)
        self.machine.run(f.SHRINK, packed, end, True)

    def _prepare(self, mode: int, hero: int) -> None:
        self.machine.run(f.PREPARE, mode, hero)

    def _totals(self, mode: int) -> tuple[float, float]:
        return self._total(mode, 0), self._total(mode, 1)

    def _total(self, mode: int, hero: int) -> float:
        if self._pool:
            self._prepare(mode, hero)
            self._walk_on_threads(self._pool, hero)
        else:
            self.machine.run(f.WALK_GAME, *self._top, mode, hero)
        weights, row = self._top_weights[hero], self.layout.frames[0].record[f.ROWS]
        values = self.machine.read(row, len(weights), np.float32).tolist()
        total: float = math.fsum(map(mul, weights, values))
        return total + self.root.baselines[hero]

    @contextmanager
    def _threads(self) -> Iterator[None]:
        layout = self.layout
        if not layout.thread_frames or not layout.boards.root.later:
            yield
            return
        with ThreadPoolExecutor(len(layout.thread_frames) - 1) as self._pool:
            try:
                yield
            finally:
                self._pool = None

    def _walk_on_threads(self, pool: ThreadPoolExecutor, hero: int) -> None:
        """One walk of the whole game. Threads share out the boards of the next street."""
        layout, run = self.layout, self.machine.run
        board, top_frame, _ = self._top
        boards = layout.boards.root.later
        batch = max(1, min(_WORDS_PER_BATCH * len(boards) // layout.words, len(boards) // 4))
        waiting = iter(range(0, len(boards), batch))

        def visit(frame: int) -> None:
            for index in waiting:
                first, count = layout.address[boards[index]], min(batch, len(boards) - index)
                parked = layout.parking + index * layout.parking_size
                run(f.VISIT, first, count, frame, top_frame, parked)

        run(f.OPEN, *self._top, self._range_row(1 - hero))
        own, *others = (frames[0].address for frames in layout.thread_frames)
        running = [pool.submit(visit, frame) for frame in others]
        visit(own)
        for thread in running:
            thread.result()
        run(f.CLOSE, board, top_frame, layout.parking)

    def _find(self, runout: Runout) -> tuple[Board, list[Ints]]:
        """The board that stands for a runout, and each player's hands' slots there, or -1."""
        board, stand_ins = self.layout.boards.find(runout)
        if board not in self._slots:
            first, second = self.layout.boards.orders(board)
            self._slots[board] = first.slot_of, second.slot_of
        return board, [self._slots[board][player][stand_ins[player]] for player in PLAYERS]

    def _read_rows(self, address: int, count: int, slots: Ints) -> Floats:
        """Rows of slots as rows of hands, with 0 for a hand that the board blocks."""
        rows = self.machine.read(address, count * self.layout.row_size, np.float32)
        return np.where(slots >= 0, rows.reshape(count, -1)[:, slots], 0).astype(np.float64)

    def strategy(self, place: Placed, player: int, runout: Runout) -> Floats:
        """The average strategy at a decision: a row for each action, a column for each hand."""
        layout = self.layout
        board, slots = self._find(runout)
        side, frame = layout.address[board] + player * f.SIDE_SIZE, layout.frames[place.street]
        self._prepare(f.FOLLOW, player)
        self.machine.write(layout.query_row, np.ones(layout.row_size, dtype=np.float32))
        self.machine.run(f.STRATEGY, side, frame.address, place.address, layout.query_row)
        shares = self._read_rows(frame.record[f.ROWS], len(place.children), slots[player])
        whole: Floats = shares / np.where(slots[player] >= 0, shares.sum(axis=0), 1)
        return whole

    def values(self, place: Placed, hero: int, runout: Runout, villain_reach: Floats) -> Floats:
        """What each hero hand gets from a node on, against a range. NaN where it meets none."""
        layout = self.layout
        board, slots = self._find(runout)
        live = slots[1 - hero] >= 0
        reach = np.where(live, villain_reach, 0) / (villain_reach.max() or 1)
        row = np.zeros(layout.row_size, dtype=np.float32)
        row[slots[1 - hero][live]] = reach[live]
        frame = layout.frames[place.street]
        self._prepare(f.FOLLOW, hero)
        self.machine.write(layout.query_row, row)
        self.machine.run(
            f.WALK, layout.address[board], frame.address, place.address, layout.query_row
        )
        (totals,) = self._read_rows(frame.record[f.ROWS], 1, slots[hero])
        met = self.hands[hero].meets(self.hands[1 - hero], reach)
        # Float32 sums cannot resolve a range that a hand blocks all but a trace of.
        known = (met > 1e-5 * reach.sum()) & (slots[hero] >= 0)
        return np.where(known, totals / np.where(known, met, 1) + place.baselines[hero], np.nan)
