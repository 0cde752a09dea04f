"""One spot solved twice: for plain chips, and with prizes, a lock or rake."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from ....formats.errors import InputError, located
from ....icm.exact import icm_values
from ....solver.certificate import MAX_PLAYERS, written_strategy
from ....solver.flop_play import FlopPlay
from ....solver.postflop.holdem import FixedPlay
from ....solver.postflop.solve import solve
from ....solver.stored_flop import flop_game
from ....table.pots import Rake
from ....table.setup import SPOT_SEATS
from ....table.state import Street
from ....tree.spot import Spot
from ...kind import Kind, Solving, WithAttachments, slow
from ...page.pictures.canvas import Picture
from ...page.pictures.decisions import decision_cover, decision_panels
from ...page.tags import Ref, value_of
from ...parts.evidence import Evidence, Solved
from ...parts.setting import Setting, rounded, setting
from ...parts.solved import Step, Study, StudyFixture, arrival, onward, study
from ...parts.solved_questions import hand_questions, told
from ...questions import Question, listed

Change = Literal["tournament", "locks", "rake"]
CHANGES: dict[Change, str] = {
    "tournament": "For prize money",
    "locks": "With the lock",
    "rake": "With rake",
}


@dataclass(frozen=True, kw_only=True)
class SpotComparison(StudyFixture):
    def __post_init__(self) -> None:
        super().__post_init__()
        if sum(bool(getattr(self.spot, name)) for name in CHANGES) != 1:
            raise InputError("needs just one of tournament, locks and rake to compare", "spot")
        if len({_locked_seat(self.spot, lock.line) for lock in self.spot.locks}) > 1:
            raise InputError("must all be one player's, for the other to exploit", "spot.locks")
        if self.spot.street is Street.FLOP:
            for index, lock in enumerate(self.spot.locks):
                if None in self.spot.tree().follow(lock.line, self.spot.board).path:
                    cause = "must stay on the flop; for a later lock, start the spot on the turn"
                    raise InputError(cause, f"spot.locks[{index}].line")
        if self.spot.tournament and 2 + len(self.spot.tournament.others) > MAX_PLAYERS:
            cause = f"a worksheet takes at most {MAX_PLAYERS} players in all"
            raise InputError(cause, "spot.tournament.others")

    @property
    def change(self) -> Change:
        return next(name for name in CHANGES if getattr(self.spot, name))


@dataclass(frozen=True)
class Prizes:
    """OOP's and IP's stacks come first. What each is worth is counted with the pot split."""

    payouts: tuple[Fraction, ...]
    stacks: tuple[Fraction, ...]
    worth: tuple[float, ...]


@dataclass(frozen=True)
class Leak:
    """A locked decision, and how often each action is taken there without and with the lock."""

    steps: tuple[Step, ...]
    tokens: tuple[str, ...]
    plain: tuple[float, ...]
    changed: tuple[float, ...]


@dataclass(frozen=True)
class Exploit:
    """The free player's EV in chips: at equilibrium, against the lock, and once found out."""

    seat: str
    leaks: tuple[Leak, ...]
    balanced: float
    exploiting: float
    countered: float
    gain: float
    risk: float


@dataclass(frozen=True)
class Compared:
    setting: Setting
    target: Fraction
    change: Change
    prizes: Prizes | None
    exploit: Exploit | None
    rake: Rake | None
    plain: Study
    changed: Study


def compute(fixture: SpotComparison, solving: Solving) -> WithAttachments:
    spot, target, evidence = fixture.spot, fixture.aim, Evidence(solving)
    spots = {
        "certificate-plain": replace(spot, tournament=None, locks=(), rake=None),
        "certificate-changed": spot,
    }
    plain, changed = solutions = evidence.solved(spots, target)
    studies = [
        study(solution, fixture.decisions, target, onward(evidence, name))
        for name, solution in zip(spots, solutions, strict=True)
    ]
    exploit = _exploit(plain, changed, evidence) if spot.locks else None
    results = Compared(
        setting(spot), target, fixture.change, _prizes(spot), exploit, spot.rake, *studies
    )
    return WithAttachments(results, evidence.attachments)


def _locked_seat(spot: Spot, line: str) -> int:
    return spot.tree().follow(line, spot.board).state.actor or 0


def _prizes(spot: Spot) -> Prizes | None:
    if not spot.tournament:
        return None
    payouts, others = spot.tournament.payouts, spot.tournament.others
    values = icm_values([*(stack + spot.pot / 2 for stack in spot.behind), *others], payouts)
    return Prizes(payouts, (*spot.behind, *others), tuple(rounded(float(v)) for v in values))


def _countered(plain: Spot, changed: Solved, free: int, evidence: Evidence) -> float:
    """The share of the pot that the exploit wins from an opponent who is no longer locked."""
    if isinstance(changed, FlopPlay):
        # Only the flop's play is stored, so only that is held.
        stored = changed.stored
        held = {
            line: rows for line, rows in stored.strategy.items() if changed.at(line).actor == free
        }
        (answered,) = evidence.shelf.solved([flop_game(plain, stored.game.target, held)])
        return answered.values[free]
    exploit = [
        FixedPlay(view.line, written_strategy(view))
        for view in changed.root.decisions()
        if view.actor == free and len(view.tokens) > 1
    ]
    # A best response does not depend on what its player did before, so one iteration will do.
    counter = solve(plain, target=0, max_iterations=1, locks=exploit)
    return counter.values[free] - counter.score.gains[1 - free]


def _exploit(plain: Solved, changed: Solved, evidence: Evidence) -> Exploit:
    spot = changed.spot
    free, pot = 1 - _locked_seat(spot, spot.locks[0].line), float(spot.pot)
    balanced, exploiting = pot * plain.values[free], pot * changed.values[free]
    countered = pot * _countered(plain.spot, changed, free, evidence)
    leaks = []
    for index, lock in enumerate(spot.locks):
        with located(f"spot.locks[{index}].line"):
            before, after = plain.at(lock.line), changed.at(lock.line)
        shares = (arrival(s, v).frequencies for s, v in ((plain, before), (changed, after)))
        leaks.append(Leak(arrival(changed, after).steps, after.tokens, *shares))
    amounts = balanced, exploiting, countered, exploiting - balanced, balanced - countered
    return Exploit(SPOT_SEATS[free].upper(), tuple(leaks), *map(rounded, amounts))


def questions(r: Ref) -> Iterator[Question]:
    yield from hand_questions("plain", r.setting, r.plain)
    yield from hand_questions(
        "changed", r.setting, r.changed, _change(r), "prize" if r.prizes else "chips"
    )


def _change(r: Ref) -> str:
    if r.prizes:
        oop, ip, *others = r.prizes.stacks
        rest = f", and the others have {listed(map(format, others))}" if others else ""
        prizes = listed(map(format, r.prizes.payouts))
        return f"The prizes are {prizes}. OOP has {oop} behind and IP {ip}{rest}."
    if r.rake:
        cap = "" if value_of(r.rake.cap) is None else f", up to {r.rake.cap}"
        return f"The house takes {r.rake.percent}% of the pot{cap}."
    habits = []
    for leak in r.exploit.leaks:
        plays = listed(
            f"{token:deed} {now:percent:0} of the time (at equilibrium {was:percent:0})"
            for token, now, was in zip(leak.tokens, leak.changed, leak.plain, strict=True)
        )
        when = f"After “{told(leak.steps, r.setting.board)}”" if leak.steps else "At the start"
        habits.append(f"{when}, {'IP' if r.exploit.seat == 'OOP' else 'OOP'} {plays}.")
    return " ".join(habits)


def pictures(r: Ref) -> dict[str, Picture]:
    return {
        "cover.svg": decision_cover(CHANGES[value_of(r.change)], r.changed.decisions[0]),
        **decision_panels("plain", r.plain),
        **decision_panels("changed", r.changed),
    }


KIND = Kind(
    title="One spot, solved twice",
    summary="The same spot for plain chips, and with prizes, a locked strategy or rake. "
    "See which decisions change, and what each choice earns.",
    topic="Strategy",
    fixture=SpotComparison,
    example={
        "spot": {
            "board": "Ks9d7h4c2s",
            "pot": 20,
            "stack": 20,
            "ranges": {"oop": "AA,99,QJs,65s", "ip": "KQs,A9s,88"},
            "sizes": {"river": {"oop": {"bet": ["a"]}}},
            "tournament": {"payouts": [65, 35], "others": [8], "behind": {"oop": 50}},
        },
        "decisions": [{"line": "a", "hands": ["KhQh", "8h8d"]}],
    },
    compute=slow(compute),
    results=Compared,
    questions=questions,
    pictures=pictures,
    tables={"plain.csv": "results.plain.answers", "changed.csv": "results.changed.answers"},
    labels=("bounded",),
    standalone=False,
)
