"""The engine's play at a few decisions of a spot or of a whole hand, with its reasons."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import Literal

from ....cards.deck import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES, parse_board
from ....cards.evaluator import live_combos
from ....engine.config import preset
from ....engine.hand import Hand, with_players
from ....engine.margins import loss
from ....engine.postflop.line import PostflopLine
from ....engine.preflop.branches import entered_seats
from ....engine.preflop.charts import chart_edits
from ....engine.profiles import Profile
from ....engine.replay import Replay, replay_hand, replay_spot
from ....engine.shares import ALL, Floats
from ....engine.tournament import StackClass, TournamentStatus
from ....formats.errors import InputError, located, quoted
from ....icm.exact import MAX_EXACT_PLAYERS
from ....solver.preflop.classes import range_share
from ....solver.preflop.course_tables import require_plain
from ....solver.preflop.uncertainty import model_error
from ....table.line import Played, play
from ....table.state import Street
from ....tree.spot import Spot
from ...kind import Fixture, Kind, WithAttachments
from ...page.pictures.canvas import Picture
from ...page.pictures.decisions import decision_cover, grid_panel
from ...page.tags import Ref
from ...parts.setting import Asked, rounded, setting
from .postflop import postflop_shot
from .preflop import kept_before_the_flop, preflop_shot
from .questions import questions
from .record import (
    Answer,
    Combo,
    Entry,
    EvCount,
    Shot,
    Snapshot,
    SnapshotDecision,
    Stage,
    Step,
    Table,
    Trait,
)

MAX_DECISIONS = 6


@dataclass(frozen=True)
class Moment(Asked):
    """A decision, with what it changes of the spot or the hand."""

    profiles: tuple[str, ...] = ()  # as for `advise`: "BB=loose,passive"
    tournament: TournamentStatus | None = None
    stack_classes: Mapping[str, StackClass] = field(default_factory=dict)
    solve: bool = False  # after the flop: solve the street, and grade the engine on it


@dataclass(frozen=True, kw_only=True)
class StrategySnapshot(Fixture):
    spot: Spot | None = None
    hand: Hand | None = None  # each decision brings its own line
    decisions: tuple[Moment, ...]
    preset: Literal["default", "classic"] | None = None  # a spot's; a hand has its own

    def __post_init__(self) -> None:
        if (self.spot is None) == (self.hand is None):
            raise InputError('give either a "spot" or a "hand"')
        if not 1 <= len(self.decisions) <= MAX_DECISIONS:
            raise InputError(f"must hold 1 to {MAX_DECISIONS} decisions", "decisions")
        if self.hand and self.preset:
            raise InputError("belongs inside the hand", "preset")
        if self.hand and self.hand.table:
            with located("hand"):
                require_plain(self.hand.game)
        if self.spot:
            _check_spot(self.spot, self.decisions)


def _check_spot(spot: Spot, decisions: Sequence[Moment]) -> None:
    if spot.locks:
        raise InputError("bind the solver only, and this sheet shows the engine", "spot.locks")
    if spot.tournament and 2 + len(spot.tournament.others) > MAX_EXACT_PLAYERS:
        cause = f"the verifier takes at most {MAX_EXACT_PLAYERS} players in all"
        raise InputError(cause, "spot.tournament.others")
    for index, asked in enumerate(decisions):
        if asked.tournament or asked.stack_classes:
            cause = "a spot has its own tournament; only a hand's can change with the decision"
            raise InputError(cause, f"decisions[{index}]")


def compute(fixture: StrategySnapshot) -> WithAttachments:
    spot, hand, decisions, evidence = fixture.spot, fixture.hand, [], []
    rules = hand.preset if hand else fixture.preset or "default"
    answers: list[Answer] = []
    combos: list[Combo] = []
    derivable = []
    for index, asked in enumerate(fixture.decisions):
        with located(f"decisions[{index}]"):
            if hand:
                decision, shot = _of_hand(hand, asked)
            elif spot:
                decision, shot = _of_spot(spot, rules, asked)
            rows = dict(_rows(index, shot))
            held = [combo for combo in asked.hands if COMBO_NAMES[combo] not in decision.absent]
            answers += [_answer(combo, rows, shot) for combo in held]
        combos += rows.values()
        decisions.append(decision)
        evidence.append(shot.evidence)
        derivable.append(_derivable(decision, shot))
    tournament = spot.tournament if spot else None
    results = Snapshot(
        setting=replace(setting(spot), offers=()) if spot else None,
        table=_table(hand) if hand else None,
        preset=rules,
        rake=hand.game.rake if hand else spot.rake if spot else None,
        model_error=model_error() if any(decision.errors for decision in decisions) else None,
        prizes=tournament.payouts if tournament else (),
        stacks=(*spot.behind, *tournament.others) if spot and tournament else (),
        decisions=tuple(decisions),
        answers=tuple(answers),
        evs=_count_evs(answers, combos, derivable),
        combos=tuple(combos),
    )
    return WithAttachments(results, {"choices.json": {"format": 1, "decisions": evidence}})


def _derivable(decision: SnapshotDecision, shot: Shot) -> int:
    """How many of each hand's EVs follow from the cards and from choices.json."""
    if decision.street != "river" or decision.stage:
        return 0
    if shot.evidence["answers"] is not None:
        return len(decision.grid.actions)
    return 2 if decision.to_call else 0  # a fold and a call, which end the hand


def _count_evs(answers: Sequence[Combo], combos: Sequence[Combo], derivable: list[int]) -> EvCount:
    rows = (*answers, *combos)
    return EvCount(
        held=sum(len(row.ev) for row in rows),
        asked=sum(len(row.ev) for row in answers),
        recomputed=sum(derivable[row.decision] for row in rows),
    )


def _of_spot(spot: Spot, rules: str, asked: Moment) -> tuple[SnapshotDecision, Shot]:
    start = replay_spot(spot, "", asked.profiles, preset(rules))
    postflop = start.then(asked.line)
    street_start = start.then(_before_this_street(postflop.text, postflop)) if asked.solve else None
    shot, state = postflop_shot(postflop, street_start), start.situation.state
    decision = SnapshotDecision(
        **vars(shot.play),
        line=postflop.text,
        steps=tuple(_steps(play(state, postflop.text, spot.board))),
        note=asked.note,
        profiles=_profiles(state.names, start.situation.profiles),
        absent=_absent(asked, shot, start.situation.ranges[postflop.situation.hero]),
    )
    return decision, shot


def _of_hand(usual: Hand, asked: Moment) -> tuple[SnapshotDecision, Shot]:
    hand = replace(usual, line=asked.line, tournament=asked.tournament or usual.tournament)
    hand = with_players(hand, asked.profiles, asked.stack_classes)
    replay = replay_hand(hand)
    position, line = replay.preflop, replay.played.text
    if replay.is_translated:
        raise InputError(f"has a raise that the library lacks; write {quoted(line)}", "line")
    if replay.postflop:
        earlier = replace(hand, line=_before_this_street(line, replay.postflop))
        shot = postflop_shot(
            replay.postflop, replay_hand(earlier).postflop if asked.solve else None
        )
    elif replay.preflop_decision:
        shot = preflop_shot(replay.preflop_decision)
    else:
        raise InputError("ends where nobody is to act, or with three or more on the flop", "line")
    decision = SnapshotDecision(
        **vars(shot.play),
        line=line,
        steps=tuple(_steps(replay.played)),
        note=asked.note,
        profiles=_profiles(hand.seats, hand.seat_profiles),
        stage=_stage(hand),
        entered=tuple(
            Entry(hand.seats[seat], rounded(range_share(position.reach[seat])))
            for seat in entered_seats(position.point)
        ),
        is_edited=any(hand.edits.values()) or bool(chart_edits(hand.game, hand.stack)),
        is_reached=not position.unreached,
        absent=_absent(asked, shot, ALL),
    )
    ranges = {"preflop": kept_before_the_flop(replay), "flop_ranges": _flop_ranges(replay)}
    return decision, replace(shot, evidence={**ranges, **shot.evidence})


def _absent(asked: Moment, shot: Shot, start: Floats) -> tuple[str, ...]:
    """The hands asked about that the library's play, or the engine's, keeps from this decision.

    Both improve between releases, so a fixture which names one must still make its sheet.
    """
    possible = start * live_combos(parse_board(shot.play.board)) if shot.play.board else start
    gone = (c for c in asked.hands if possible[c] and _row_name(c, shot) not in shot.hands)
    return tuple(COMBO_NAMES[combo] for combo in gone)


def _row_name(combo: int, shot: Shot) -> str:
    return COMBO_NAMES[combo] if shot.play.board else CLASS_NAMES[COMBO_CLASS[combo]]


def _before_this_street(line: str, postflop: PostflopLine) -> str:
    return line.removesuffix(postflop.street_line).strip()


def _flop_ranges(replay: Replay) -> list[str]:
    return list(setting(replay.spot).ranges) if replay.spot else []


def _table(hand: Hand) -> Table:
    state = replay_hand(replace(hand, line="", edits={})).played.state
    return Table(hand.players, max(state.depths), state.pot - sum(state.bets))


def _stage(hand: Hand) -> Stage | None:
    if not (pressure := hand.pressure):
        return None
    classes = zip(hand.seats, hand.seat_classes, strict=True)
    unusual = tuple(Trait(seat, size) for seat, size in classes if size != "average")
    return Stage(pressure.status.left, sum(map(bool, pressure.all_payouts)), unusual)


def _profiles(seats: Sequence[str], profiles: Sequence[Profile]) -> tuple[Trait, ...]:
    pairs = zip(seats, profiles, strict=True)
    return tuple(Trait(seat.upper(), " and ".join(p.traits)) for seat, p in pairs if p.traits)


def _steps(played: Played) -> Iterator[Step]:
    acted = set()
    for step in played.steps:
        state = step.before
        if state.actor is None:
            yield Step(step.after.street.label, None, step.token)
        elif step.token != "f" or state.actor in acted or state.street is not Street.PREFLOP:
            acted.add(state.actor)
            yield Step(state.street.label, state.names[state.actor].upper(), step.token)


def _rows(index: int, shot: Shot) -> Iterator[tuple[str, Combo]]:
    tokens = [action.token for action in shot.play.grid.actions]
    for name, hand in shot.hands.items():
        share = {token: hand["strategy"].get(token, 0.0) for token in tokens}
        ev = {token: hand["ev"][token] for token in tokens}
        solver = shot.solver.get(name, {})
        yield name, Combo(index, name, hand["weight"], hand["equity"], share, ev, solver)


def _answer(combo: int, rows: Mapping[str, Combo], shot: Shot) -> Answer:
    cards, name = COMBO_NAMES[combo], _row_name(combo, shot)
    if name not in rows:
        raise InputError(f"{cards} is not in the range of the player to act", "hands")
    row, reason = rows[name], shot.reason(combo)
    best, margin = reason.row.best, reason.row.margin
    return Answer(
        **vars(replace(row, cards=cards)),
        hand=shot.hands[name]["hand"],
        margin=margin,
        right={token: loss(row.ev, best, token) <= margin for token in row.ev},
        role=reason.role.value,
        compares=reason.compares,
        figures=reason.figures,
        wording=reason.wording,
        why=reason.words,
        rules=reason.rules,
    )


def pictures(r: Ref) -> dict[str, Picture]:
    panels = {
        f"decision-{letter}.svg": grid_panel(("How ", d.actor, " plays each hand."), d.grid)
        for letter, d in zip(ascii_lowercase, r.decisions, strict=False)
    }
    return {"cover.svg": decision_cover("The engine's strategy", r.decisions[0]), **panels}


KIND = Kind(
    title="The engine, hand by hand",
    summary="Play a few hands, then read how the engine plays the whole range, and why.",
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
    results=Snapshot,
    pictures=pictures,
    tables={"combos.csv": "results.combos"},
    questions=questions,
    labels=("heuristic",),
    standalone=False,
)
