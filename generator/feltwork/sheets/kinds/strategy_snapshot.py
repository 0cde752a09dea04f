"""The engine's play at a few decisions of a river, with its reasons for a few hands."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

import numpy as np

from ...cards.deck import COMBO_NAMES, cards_text
from ...engine import decisions as engine
from ...engine.advice import HandAdvice, hand_advice, range_shares, significant
from ...engine.assumptions import preset
from ...engine.lines import Followed, follow
from ...engine.plans import Plan
from ...engine.shares import Floats, mean
from ...engine.situation import check_street
from ...formats.errors import InputError, located
from ...icm.exact import MAX_EXACT_PLAYERS
from ...table.pots import Rake
from ...table.setup import SPOT_SEATS
from ...tree.spot import Spot
from ..grid import Grid, strategy_grid
from ..kind import Fixture, Kind, WithAttachments
from ..pictures.canvas import Picture
from ..pictures.decisions import decision_cover, decision_panels
from ..study import MAX_DECISIONS, Question, Setting, Step, rounded, setting
from ..tags import Ref

ByCombo = dict[str, float]


@dataclass(frozen=True)
class ProfiledQuestion(Question):
    profiles: tuple[str, ...] = ()  # as for `advise`: "ip=loose,passive"


@dataclass(frozen=True, kw_only=True)
class StrategySnapshot(Fixture):
    spot: Spot
    decisions: tuple[ProfiledQuestion, ...]
    preset: Literal["default", "classic"] = "default"

    def __post_init__(self) -> None:
        if not 1 <= len(self.decisions) <= MAX_DECISIONS:
            raise InputError(f"must hold 1 to {MAX_DECISIONS} decisions", "decisions")
        with located("spot"):
            check_street(self.spot)
            if self.spot.locks:
                raise InputError("bind the solver only, and this sheet shows the engine", "locks")
            if self.spot.tournament and 2 + len(self.spot.tournament.others) > MAX_EXACT_PLAYERS:
                cause = f"the verifier takes at most {MAX_EXACT_PLAYERS} players in all"
                raise InputError(cause, "tournament.others")


@dataclass(frozen=True)
class Wager:
    """A bet or raise: the one faced, or the engine's own."""

    token: str
    price: float  # the equity that a call needs
    minimum_defence: float
    bluffs: float  # their share of the hands that choose it


@dataclass(frozen=True)
class Decision:
    line: str
    note: str | None
    profiles: dict[str, str]  # of the seats that have one
    steps: tuple[Step, ...]
    board: str
    actor: str
    pot: Fraction
    to_call: Fraction
    equity: float  # of the actor's whole range
    wager: Wager | None
    grid: Grid


@dataclass(frozen=True)
class Combo:
    """One hand at one decision. Each mapping is by token, and EVs are in big blinds."""

    decision: int
    cards: str
    weight: float
    equity: float
    share: dict[str, float]
    ev: dict[str, float]


@dataclass(frozen=True)
class Answer(Combo):
    hand: str
    why: str


@dataclass(frozen=True)
class Snapshot:
    setting: Setting
    preset: str
    rake: Rake | None
    prizes: tuple[Fraction, ...]
    stacks: tuple[Fraction, ...]  # in a tournament: OOP's, IP's, then the others'
    decisions: tuple[Decision, ...]
    answers: tuple[Answer, ...]
    combos: tuple[Combo, ...]


def compute(fixture: StrategySnapshot) -> WithAttachments:
    spot, decisions, evidence = fixture.spot, [], []
    answers: list[Answer] = []
    combos: list[Combo] = []
    for index, question in enumerate(fixture.decisions):
        with located(f"decisions[{index}]"):
            followed = follow(spot, question.line, question.profiles, preset(fixture.preset))
            if not (decision := followed.decision):
                raise InputError("ends where nobody is to act", "line")
            hands, tokens = hand_advice(decision, spot.board), list(range_shares(decision))
            rows = {name: _combo(index, name, hand, tokens) for name, hand in hands.items()}
            for name in (COMBO_NAMES[combo] for combo in question.hands):
                if name not in hands:
                    raise InputError(f"{name} is not in the range of the player to act", "hands")
                hand = hands[name]
                answers.append(Answer(**vars(rows[name]), hand=hand["hand"], why=hand["why"]))
        combos += rows.values()
        decisions.append(_decision(spot, question, followed, decision, tokens))
        evidence.append(_evidence(followed, decision, tokens))
    tournament = spot.tournament
    results = Snapshot(
        setting=replace(setting(spot), offers=()),
        preset=fixture.preset,
        rake=spot.rake,
        prizes=tournament.payouts if tournament else (),
        stacks=(*spot.behind, *tournament.others) if tournament else (),
        decisions=tuple(decisions),
        answers=tuple(answers),
        combos=tuple(combos),
    )
    return WithAttachments(results, {"choices.json": {"format": 1, "decisions": evidence}})


def _combo(decision: int, name: str, hand: HandAdvice, tokens: list[str]) -> Combo:
    share = {token: hand["strategy"].get(token, 0.0) for token in tokens}
    ev = {token: hand["ev"][token] for token in tokens}
    return Combo(decision, name, hand["weight"], hand["equity"], share, ev)


def _decision(
    spot: Spot,
    question: ProfiledQuestion,
    followed: Followed,
    decision: engine.Decision,
    tokens: list[str],
) -> Decision:
    situation, seats = decision.situation, [seat.upper() for seat in SPOT_SEATS]
    strategy = {a.token: s.tolist() for a, s in decision.strategy.items() if a.token in tokens}
    profiles = zip(seats, situation.profiles, strict=True)
    plan = _featured(decision, tokens)
    return Decision(
        line=followed.line,
        note=question.note,
        profiles={
            seat: " and ".join(profile.traits) for seat, profile in profiles if profile.traits
        },
        steps=tuple(Step(seats[r.before.hero], r.action.token) for r in followed.readings),
        board=cards_text(spot.board),
        actor=seats[situation.hero],
        pot=situation.state.pot,
        to_call=situation.state.to_call,
        equity=rounded(mean(situation.against_villain.equity, situation.hero_deals)),
        wager=_wager(plan) if plan else None,
        grid=strategy_grid(situation.ranges[situation.hero].tolist(), strategy),
    )


def _featured(decision: engine.Decision, tokens: list[str]) -> Plan | None:
    own = (plan for plan in decision.taken if plan.action.token in tokens)
    return decision.faced or next(own, None)


def _wager(plan: Plan) -> Wager:
    terms = plan.appraisal.terms
    weights = terms.situation.ranges[terms.situation.hero]
    bluffs = mean(plan.bluffs, weights) / mean(plan.shares, weights)
    return Wager(plan.action.token, *map(rounded, (terms.price, terms.minimum_defence, bluffs)))


def _evidence(followed: Followed, decision: engine.Decision, tokens: list[str]) -> object:
    """The engine's choices, from which the verifier derives every figure. Zeros are left out."""
    start, situation = followed.start.ranges, decision.situation

    def held(shares: Floats, seat: int) -> ByCombo:
        combos = np.flatnonzero(shares * start[seat])[::-1].tolist()
        return {COMBO_NAMES[combo]: significant(shares[combo]) for combo in combos}

    def expected(plan: Plan) -> object:
        answer, reraise = plan.appraisal.answer, plan.appraisal.terms.reraise
        return {
            "continues": held(answer.continues, situation.villain),
            "raises": held(answer.raises, situation.villain),
            "raise_to": reraise.action.to if reraise else None,
        }

    featured = _featured(decision, tokens)
    bettor = situation.villain if decision.faced else situation.hero
    return {
        "kept": [held(reading.kept, reading.before.hero) for reading in followed.readings],
        "wagers": held(featured.shares, bettor) if featured else {},
        "bluffs": held(featured.bluffs, bettor) if featured else {},
        "answers": {
            p.action.token: expected(p) for p in decision.taken if p.action.token in tokens
        },
    }


def pictures(r: Ref) -> dict[str, Picture]:
    cover = decision_cover("The engine's strategy", r.decisions[0])
    return {"cover.svg": cover, **decision_panels("decision", r)}


KIND = Kind(
    title="A river, hand by hand",
    summary="Play a few hands of a river, then read how the engine plays the whole range, and why.",
    topic="Strategy",
    fixture=StrategySnapshot,
    example={
        "spot": {
            "board": "Ks9d7h4c2s",
            "pot": 20,
            "stack": 40,
            "initiative": "ip",
            "ranges": {"oop": "KJs-KTs,A9s,T9s,88", "ip": "AA,AKs,99,QJs,JTs,65s"},
        },
        "decisions": [{"line": "x", "hands": ["AhKh", "QhJh", "6h5h"]}],
    },
    compute=compute,
    pictures=pictures,
    tables={"combos.csv": "results.combos"},
    labels=("heuristic",),
    standalone=False,
)
