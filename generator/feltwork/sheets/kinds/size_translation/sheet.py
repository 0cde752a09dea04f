"""What it costs to answer a river bet with the strategy of a neighbouring size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from ....cards.deck import Board
from ....formats.errors import InputError
from ....formats.records import PositiveAmount
from ....solver.certificate import written_strategy
from ....solver.postflop.game import Floats
from ....solver.postflop.holdem import FixedPlay
from ....solver.postflop.solution import Solution
from ....solver.postflop.solve import solve
from ....table.setup import IP, OOP
from ....table.sizes import Size, Unit
from ....tree.postflop import PotSizes, SideSizes, StreetSizes
from ....tree.spot import Ranges, Spot
from ...kind import Fixture, Kind, WithAttachments
from ...notations import Share
from ...page.pictures.bars import Bar, Part, bar_chart
from ...page.pictures.canvas import BET, Picture
from ...page.pictures.decisions import grid_panel
from ...page.tags import Ref, fixed, percent
from ...parts.evidence import certified
from ...parts.grid import Grid, strategy_grid
from ...parts.setting import Setting, rounded, setting
from ...parts.solved import arrival
from ...questions import Option, Question, Slip, decision, number

# The losses are small, so the solves must be much closer still.
TARGET = Fraction(1, 50_000)


@dataclass(frozen=True, kw_only=True)
class SizeTranslation(Fixture):
    board: Board
    pot: PositiveAmount  # in big blinds
    stack: PositiveAmount
    ranges: Ranges
    recorded: Share
    neighbours: tuple[Share, Share]

    def __post_init__(self) -> None:
        smaller, larger = self.neighbours
        if len(self.board) != 5:
            raise InputError("must be a river, of five cards", "board")
        if not smaller < self.recorded < larger:
            raise InputError(
                "must be one size below the recorded one, then one above", "neighbours"
            )
        if smaller * self.pot < 1 or larger * self.pot > self.stack:
            raise InputError("must bet at least one big blind, and at most the stack", "neighbours")
        self.spot(self.recorded)

    def spot(self, *bets: Fraction) -> Spot:
        """OOP checks, IP checks or makes one of these bets, and OOP calls or folds."""
        river = StreetSizes(ip=SideSizes(tuple(Size(Unit.POT, 100 * bet) for bet in bets)))
        sizes = PotSizes(river=river)
        return Spot(
            board=self.board, pot=self.pot, stack=self.stack, ranges=self.ranges, sizes=sizes
        )


@dataclass(frozen=True)
class Bet:
    size: Fraction
    chips: Fraction
    price: Fraction
    defence: Fraction  # the calls that make a bluff break even
    made: float  # how often its own solve bets it


@dataclass(frozen=True)
class Reply:
    """A way to answer the recorded bet. Losses are in chips a hand, against the solved reply's."""

    name: str
    smaller_share: Fraction | None  # how often it plays as if against the smaller neighbour
    calls: float
    lost: float  # while the bettor keeps to his equilibrium
    lost_at_worst: float  # once he adapts
    wins_at_worst: float


@dataclass(frozen=True)
class Translated:
    setting: Setting
    target: Fraction
    bets: tuple[Bet, ...]  # the smaller, the recorded, the larger
    mapping: Fraction
    straight_line: Fraction  # the mapping that interpolates between the sizes
    mapped_defence: Fraction
    value: float  # the caller's, in chips
    error: float  # of any loss, in chips
    bettor: Grid
    caller: Grid
    replies: tuple[Reply, ...]  # solved, nearest, farthest, pseudo-harmonic


def pseudo_harmonic(smaller: Fraction, bet: Fraction, larger: Fraction) -> Fraction:
    """How often to treat a bet as the smaller size (Ganzfried and Sandholm, 2013).

    >>> pseudo_harmonic(Fraction(1, 2), Fraction(3, 5), Fraction(3, 4))
    Fraction(9, 16)
    """
    return (larger - bet) * (1 + smaller) / ((larger - smaller) * (1 + bet))


def compute(fixture: SizeTranslation) -> WithAttachments:
    (smaller, larger), recorded, pot = fixture.neighbours, fixture.recorded, fixture.pot
    real, real_proof = certified(fixture.spot(recorded), TARGET)
    tree, tree_proof = certified(fixture.spot(smaller, larger), TARGET)
    solves = [(smaller, tree, 1), (recorded, real, 1), (larger, tree, 2)]
    bets, calls = [], []
    for size, solution, place in solves:
        betting = solution.at("x")
        made = arrival(solution, betting).frequencies[place]
        bets.append(Bet(size, size * pot, size / (1 + 2 * size), 1 / (1 + size), made))
        calls.append(written_strategy(betting.after(betting.tokens[place]))["c"])
    mapping = pseudo_harmonic(smaller, recorded, larger)
    nearest = Fraction(recorded - smaller <= larger - recorded)
    mixes = {"nearest": nearest, "farthest": 1 - nearest, "pseudo-harmonic": mapping}
    replies = [_reply(real, "solved", None, calls[1])]
    for name, mix in mixes.items():
        replies.append(_reply(real, name, mix, float(mix) * calls[0] + float(1 - mix) * calls[2]))
    betting = real.at("x")
    results = Translated(
        setting=replace(setting(real.spot), offers=()),
        target=TARGET,
        bets=tuple(bets),
        mapping=mapping,
        straight_line=(larger - recorded) / (larger - smaller),
        mapped_defence=mapping * bets[0].defence + (1 - mapping) * bets[2].defence,
        value=rounded(float(pot) * real.values[OOP]),
        error=float(2 * TARGET * pot),
        bettor=arrival(real, betting).grid,
        caller=arrival(real, betting.after(betting.tokens[1])).grid,
        replies=tuple(replies),
    )
    proofs = {"certificate-recorded.json": real_proof, "certificate-neighbours.json": tree_proof}
    return WithAttachments(results, proofs)


def _reply(real: Solution, name: str, mix: Fraction | None, calls: Floats) -> Reply:
    betting = real.at("x")
    caller = FixedPlay(f"x {betting.tokens[1]}", {"f": (1 - calls).clip(0, 1), "c": calls})
    bettor = FixedPlay("x", written_strategy(betting))
    # With every hand locked there is nothing to learn: these solves only measure.
    steady = solve(real.spot, target=0, max_iterations=1, locks=[caller, bettor])
    adapted = solve(real.spot, target=0, max_iterations=1, locks=[caller])
    value, pot = real.values[OOP], float(real.spot.pot)
    lost = value - steady.values[OOP]
    worst = max(0.0, value - adapted.values[OOP] + adapted.score.gains[IP])
    (called,) = strategy_grid(real.root.reach[OOP].tolist(), {"c": calls.tolist()}).actions
    amounts = (rounded(pot * share) for share in (lost, worst, value - worst))
    return Reply(name, mix, called.share, *amounts)


def questions(r: Ref) -> Iterator[Question]:
    smaller, recorded, larger = r.bets
    _, nearest, farthest, mapped = r.replies
    near, far = (smaller, larger) if nearest.smaller_share else (larger, smaller)
    spot = (
        f"On the river you face a bet of {recorded.size:percent} of the pot. Your solver has "
        f"replies only to {smaller.size:percent} and {larger.size:percent}."
    )
    borrowed = "Borrowing the reply to another size"
    yield decision(
        "which-reply",
        f"{spot} The pot is {r.setting.pot} bb, and the bettor will adapt to whatever you do. "
        "How do you answer?",
        [
            Option(f"As against {near.size:percent}, the nearer", nearest.wins_at_worst, borrowed),
            Option(f"As against {far.size:percent}", farthest.wins_at_worst, borrowed),
            Option("Sometimes one, sometimes the other", mapped.wins_at_worst),
        ],
        "bb",
        f"Against a solve of the real size, on {r.setting.board:suits}, these lose "
        f"{nearest.lost_at_worst:fixed:3}, {farthest.lost_at_worst:fixed:3} and, mixed by the "
        f"pseudo-harmonic mapping, {mapped.lost_at_worst:fixed:3} bb a hand.",
        r.error,
    )
    yield number(
        "minimum-defence",
        f"{spot} What is the minimum defence against the real bet?",
        recorded.defence,
        "share",
        f"{r.setting.pot} ÷ ({r.setting.pot} + {recorded.chips}) = {recorded.defence:both}.",
        [
            *(Slip(bet.defence, borrowed) for bet in (near, far)),
            Slip(recorded.price, "Taking the equity needed for the minimum defence"),
        ],
    )
    yield number(
        "mapping",
        f"{spot} Their minimum defences are {smaller.defence:fraction} and "
        f"{larger.defence:fraction}, and the real bet's is {recorded.defence:fraction}. How often "
        "must you use the reply to the smaller size, to defend just that much?",
        r.mapping,
        "share",
        f"({recorded.defence:fraction} − {larger.defence:fraction}) ÷ ({smaller.defence:fraction} "
        f"− {larger.defence:fraction}) = {r.mapping:both}.",
        [
            Slip(
                r.straight_line,
                "Drawing a straight line between the sizes",
                "The minimum defence falls along a curve. Mix the defences, not the sizes.",
            )
        ],
    )


def pictures(r: Ref) -> dict[str, Picture]:
    names = ("Nearer size", "Farther size", "Mix of both")
    bars = [
        Bar(
            name,
            [Part(reply.lost_at_worst, BET)],
            ("calls ", percent(reply.calls, 1)),
            fixed(reply.lost_at_worst, 3),
        )
        for name, reply in zip(names, list(r.replies)[1:], strict=True)
    ]
    bet = percent(r.bets[1].size)
    return {
        "cover.svg": bar_chart(
            "What a borrowed strategy loses",
            ("The EV lost by three ways of answering a bet of ", bet, " of the pot."),
            bars,
            {BET: ("Lost to a bettor who adapts, facing a bet of ", bet, " of the pot")},
            result_heading="bb a hand",
        ),
        "bettor.svg": grid_panel(("Which hands bet ", bet, " of the pot."), r.bettor),
        "caller.svg": grid_panel(("Which hands call ", bet, " of the pot."), r.caller),
    }


KIND = Kind(
    title="What the missing size costs",
    summary="Answer a river bet with the strategy for a neighbouring size, by nearest size and by "
    "the pseudo-harmonic mapping, and measure the EV that each loses.",
    topic="Sizes and trees",
    fixture=SizeTranslation,
    example={
        "board": "Ks9d7h4c2s",
        "pot": 20,
        "stack": 40,
        "ranges": {"oop": "KQs-KTs,A9s,T9s,88,99", "ip": "AA,AKs,KQs,77,QJs,JTs,65s"},
        "recorded": "70%",
        "neighbours": ["33%", "125%"],
    },
    compute=compute,
    results=Translated,
    questions=questions,
    pictures=pictures,
    tables={"replies.csv": "results.replies"},
    labels=("exact", "bounded"),
    standalone=False,
)
