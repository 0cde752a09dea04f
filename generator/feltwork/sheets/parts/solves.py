"""The flop solves that a worksheet keeps in its folder, so that only the first `generate` is slow.

A solve is found by its game, and is used whichever solver made it. Until the folder is written,
finished solves and the checkpoint of the one under way lie in a hidden folder beside it.
"""

import hashlib
import json
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from ...cards.deck import cards_text
from ...formats.errors import InputError, located
from ...formats.records import dump, load
from ...formats.text import decode_json, parse_json, read_bytes
from ...solver.postflop.solve import DEFAULT_ITERATIONS, MAX_THREADS
from ...solver.postflop.solver import Progress
from ...solver.stored_flop import FlopGame, StoredFlop, solve_to_store, stored_numbers
from ..folder.staging import SOLVES
from ..kind import UNFINISHED, Solving

# As for a certificate, this is what the verifier can replay in about half a minute.
MAX_NUMBERS = 2_000_000
MAX_BYTES = 50_000_000
AGAIN = "restore it, or run feltwork generate --solve-again"


@dataclass(frozen=True, kw_only=True)
class Solves:
    """solves.json."""

    format: Literal[1] = 1
    kind: Literal["flop-solves"] = "flop-solves"
    sha256: str  # of `solves`, as JSON with no spaces
    solves: tuple[StoredFlop, ...]


class Shelf:
    """The solves of one worksheet. `file` holds those that were asked for, and no others."""

    def __init__(self, solving: Solving) -> None:
        self._solving = solving
        self._used: list[StoredFlop] = []
        self._kept: Sequence[StoredFlop] = ()
        if solving.folder and not solving.again and (solving.folder / SOLVES).exists():
            self._kept = _read(solving.folder / SOLVES)

    def solved(self, games: Sequence[FlopGame], notes: Sequence[str] = ()) -> list[StoredFlop]:
        """Each game's solve. `notes` are told to whoever must wait for one."""
        if (numbers := len(games) * stored_numbers(games[0].spot)) > MAX_NUMBERS:
            raise InputError(
                f"its solves would hold about {numbers:,} numbers, and a worksheet keeps at most "
                f"{MAX_NUMBERS:,}; use fewer flops, fewer flop sizes or narrower ranges",
                "spot",
            )
        known = {_key(solve.game): solve for solve in (*self._kept, *self._used)}
        keys = [_key(game) for game in games]
        if missing := [key for key in dict.fromkeys(keys) if key not in known]:
            known |= zip(missing, self._solve(missing, notes), strict=True)
        used = {_key(solve.game) for solve in self._used}
        self._used += [known[key] for key in dict.fromkeys(keys) if key not in used]
        return [known[key] for key in keys]

    @property
    def file(self) -> dict[str, Solves]:
        """For a worksheet's attachments."""
        if not self._used:
            return {}
        return {SOLVES: Solves(sha256=_digest(self._used), solves=tuple(self._used))}

    def _solve(self, games: Sequence[str], notes: Sequence[str]) -> list[StoredFlop]:
        from ...solver.jobs import Job, run_jobs, usable_cores  # a browser has no processes

        with ExitStack() as stack:
            folder = self._solving.folder or Path(stack.enter_context(TemporaryDirectory()))
            count = f"{len(games)} flop solve{'s' * (len(games) > 1)}"
            show = stack.enter_context(self._solving.watch([*notes, f"{count} to run"]))
            threads = min(usable_cores(), MAX_THREADS)

            def work(text: str) -> bytes:
                game = load(FlopGame, parse_json(text))
                checkpoint = folder / UNFINISHED / f"{Job(work, text).key}.checkpoint"
                report = _reporter(show, game, games.index(text), len(games))
                solve = solve_to_store(game, threads, checkpoint, report)
                checkpoint.unlink(missing_ok=True)
                return json.dumps(dump(solve)).encode()

            results = run_jobs([Job(work, game) for game in games], folder / UNFINISHED, workers=1)
        return [load(StoredFlop, parse_json(result.decode())) for result in results]


def _reporter(
    show: Callable[[float, str], bool], game: FlopGame, place: int, count: int
) -> Callable[[Progress], bool]:
    def report(state: Progress) -> bool:
        share = (place + state.share_done(float(game.target), DEFAULT_ITERATIONS)) / count
        gap = f", {state.gap:.2%} of the pot" if state.measured_at else ""
        return show(share, f"{place + 1} of {count}, {cards_text(game.spot.board)}{gap}")

    return report


def _key(game: FlopGame) -> str:
    """A stored game is written out afresh too, so a later release's new keys change nothing."""
    return json.dumps(dump(game))


def _digest(solves: object) -> str:
    return hashlib.sha256(json.dumps(dump(solves), separators=(",", ":")).encode()).hexdigest()


def _read(path: Path) -> tuple[StoredFlop, ...]:
    with located(file=path):
        try:
            text = decode_json(read_bytes(path, MAX_BYTES))
            file = load(Solves, parse_json(text))
        except InputError as error:
            if error.field == "format":
                raise
            raise InputError(f"is damaged, or is not a worksheet's solves; {AGAIN}") from None
        if file.sha256 != _digest(json.loads(text)["solves"]):
            raise InputError(f"does not agree with its own checksum; {AGAIN}")
    return file.solves
