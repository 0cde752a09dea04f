"""Rules of thumb for one decision of the flop, and what each loses to a perfect opponent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from ....formats.errors import InputError, located
from ....formats.numbers import trimmed_text
from ....formats.records import Parsed
from ....solver.flop_play import FlopPlay
from ....solver.flop_report import FlopSet, mean
from ....solver.stored_flop import flop_game
from ....tree.spot import Spot
from ...kind import Kind, Solving, WithAttachments, slow
from ...notations import one_line
from ...page.pictures.bars import Bar, Part, bar_chart
from ...page.pictures.canvas import BET, Picture
from ...page.tags import Ref, Words, percent, suits
from ...parts import close_ups
from ...parts.close_ups import CloseUp
from ...parts.many_flops import (
    EXAMPLE_SPOT,
    FlopsFixture,
    Scene,
    boardless,
    hand_slice,
    require_reached,
    scene,
    scene_words,
    solver_names,
)
from ...parts.setting import Setting, rounded
from ...parts.solved import Study
from ...parts.solves import Shelf
from ...questions import Option, Question, listed, pick
from .costs import Applied, Comparison, Cost, Reply, apply_rule

LETTERS = "ABC"
LONGEST_RULE = 1500
LINE_UP = 3
PALE = "#F6CDAE"


def _rules(written: str | tuple[str, ...]) -> tuple[str, ...]:
    return (written,) if isinstance(written, str) else written


_Text = Annotated[str, one_line(LONGEST_RULE)]


@dataclass(frozen=True, kw_only=True)
class RuleOfThumb(FlopsFixture):
    rules: Annotated[tuple[str, ...], Parsed(_rules, list, _Text | tuple[_Text, ...])]

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 <= len(self.rules) <= len(LETTERS):
            raise InputError(f"must hold 1 to {len(LETTERS)} rules", "rules")


@dataclass(frozen=True)
class Reading:
    """How one clause was read, and what the solver does with the hands that it takes."""

    words: str | None  # None for the check that a rule leaves unsaid
    flops: str | None
    hands: str
    often: Fraction
    token: str
    share: float  # of the range
    solver: dict[str, float]


@dataclass(frozen=True)
class Rule:
    letter: str
    text: str
    clauses: tuple[Reading, ...]
    classes: tuple[str, ...]  # of hand, that its clauses name
    overall: Cost
    bb_per_hundred: float  # lost, in a hundred flops
    replies: tuple[Reply, ...]
    line_up: tuple[str, ...]  # its worst flop, among others that surely cost less; or none
    worst: str | None


@dataclass(frozen=True)
class Ruled:
    setting: Setting
    target: Fraction
    solvers: tuple[str, ...]
    scene: Scene
    value: float  # the share of the pot that the solver's play wins
    rules: tuple[Rule, ...]
    textures: tuple[Cost, ...]  # these two have the rows of every rule
    flops: tuple[Cost, ...]
    cheapest: str | None  # the letter of a rule that surely loses less than each other one
    studies: tuple[Study, ...]  # these two are of the solver's own play
    close_ups: tuple[CloseUp, ...]


def compute(fixture: RuleOfThumb, solving: Solving) -> WithAttachments:
    chosen, shelf = fixture.chosen(), Shelf(solving)
    asked = list(close_ups.asked_on_flops(fixture, chosen))
    spots, rules = [fixture.on(flop) for flop in chosen.weights], []
    for index, text in enumerate(fixture.rules):
        with located(f"rules[{index}]"):
            rules.append(apply_rule(text, chosen, spots))
    games = [flop_game(spot, fixture.target) for spot in spots]
    for rule in rules:
        games += [
            flop_game(s, fixture.target, rule.lock(n, s, chosen)) for n, s in enumerate(spots)
        ]
    stored = iter(shelf.solved(games, list(_readings_told(rules))))
    free, *locked = (
        [FlopPlay(spot, next(stored)) for spot in spots] for _ in range(len(rules) + 1)
    )
    require_reached(chosen, free)
    compared = [
        Comparison(letter, chosen, free, ruled)
        for letter, ruled in zip(LETTERS, locked, strict=False)
    ]
    costed = [_costed(rule, both, chosen, free) for rule, both in zip(rules, compared, strict=True)]
    player = chosen.decision.state.actor or 0
    results = Ruled(
        setting=boardless(fixture.spot),
        target=fixture.target,
        solvers=solver_names(play for plays in (free, *locked) for play in plays),
        scene=scene(fixture.spot, chosen),
        value=mean([play.values[player] for play in free], list(chosen.weights.values())),
        rules=tuple(costed),
        textures=tuple(row for both in compared for row in both.textures),
        flops=tuple(row for both in compared for row in both.flops),
        cheapest=_cheapest(costed),
        studies=tuple(close_ups.studies(asked, free, fixture.target)),
        close_ups=tuple(close_ups.close_ups(asked, chosen, free)),
    )
    return WithAttachments(results, shelf.file)


def _readings_told(rules: Sequence[Applied]) -> Iterator[str]:
    """So that a rule that was misread can be stopped before it is solved."""
    for letter, rule in zip(LETTERS, rules, strict=False):
        for clause in rule.clauses:
            flops = f"flops that are {clause.flops}: " if clause.flops else ""
            often = f", {trimmed_text(100 * clause.share, 2)}% of the time" * (clause.share < 1)
            yield f"rule {letter} is read as: {flops}{clause.hands} -> {clause.token}{often}"


def _costed(rule: Applied, both: Comparison, chosen: FlopSet, free: Sequence[FlopPlay]) -> Rule:
    overall, (worst, line_up) = both.overall, _line_up(both.flops)
    readings = []
    for index, clause in enumerate(rule.clauses):
        hands = hand_slice(chosen, free, [parts[index] for parts in rule.parts])
        told = str(clause.flops) if clause.flops else None, str(clause.hands)
        readings.append(
            Reading(clause.words, *told, clause.share, clause.token, hands.share, hands.actions)
        )
    classes = {t.name for clause in rule.clauses for t in clause.hands.terms if not t.range}
    return Rule(
        letter=overall.rule,
        text=rule.text,
        clauses=tuple(readings),
        classes=tuple(sorted(classes)),
        overall=overall,
        bb_per_hundred=_bb_per_hundred(overall.loss, free[0].spot),
        replies=tuple(both.replies()),
        line_up=line_up,
        worst=worst,
    )


def _bb_per_hundred(loss: float, spot: Spot) -> float:
    return rounded(100 * loss * float(spot.pot / spot.bb))


def _line_up(flops: Sequence[Cost]) -> tuple[str | None, tuple[str, ...]]:
    *others, worst = sorted(flops, key=lambda flop: flop.loss)
    cheaper = [flop.name for flop in others if flop.most < worst.least][: LINE_UP - 1]
    if not cheaper:
        return None, ()
    return worst.name, tuple(flop.name for flop in flops if flop.name in (worst.name, *cheaper))


def _cheapest(rules: Sequence[Rule]) -> str | None:
    best, *others = sorted(rules, key=lambda rule: rule.overall.loss)
    is_clear = others and all(best.overall.most < other.overall.least for other in others)
    return best.letter if is_clear else None


def questions(r: Ref) -> Iterator[Question]:
    spot = f"{scene_words(r)} Your opponent knows your rule, and answers it perfectly."
    if r.cheapest:
        slip = "Misjudging a rule", "Ask what he would do, knowing which hands take each action."
        options = [Option(f"“{rule.text}”", rule.letter, *slip) for rule in r.rules]
        losses = listed(f"“{rule.text}” loses {rule.overall.loss:percent:1}" for rule in r.rules)
        prompt = f"{spot} Which rule loses least?"
        yield pick("cheapest-rule", prompt, r.cheapest, options, f"Of the pot, {losses}.")
    for name, rule in zip("abc", r.rules, strict=False):
        if rule.worst:
            flops = [flop for flop in _of(rule, r.flops) if flop.name in list(rule.line_up)]
            slip = "Misreading the flop", "Ask where the rule puts the most hands in trouble."
            options = [Option(f"{f.name:suits}", f.name, *slip) for f in flops]
            losses = listed(f"{flop.loss:percent:1} on {flop.name:suits}" for flop in flops)
            prompt = f"{spot} On which flop does “{rule.text}” lose most?"
            yield pick(f"worst-flop-{name}", prompt, rule.worst, options, f"It loses {losses}.")
    yield from close_ups.close_up_questions(r)


def _of(rule: Ref, rows: Ref) -> list[Ref]:
    return [row for row in rows if row.rule == rule.letter]


def pictures(r: Ref) -> dict[str, Picture]:
    def bar(label: Words, cost: Ref) -> Bar:
        return Bar(
            label, [Part(cost.least, BET), Part(cost.doubt, PALE)], "", percent(cost.loss, 1)
        )

    bars = []
    for rule in r.rules:
        bars.append(bar(("Rule ", rule.letter, ", on average"), rule.overall))
        cheapest, *others = sorted(_of(rule, r.flops), key=lambda flop: flop.loss)
        if others:
            bars += [bar((rule.letter, " on ", suits(f.name)), f) for f in (cheapest, others[-1])]
    about = "The share of the pot that each rule loses: on average, at best and at worst."
    legend = {BET: "Surely lost", PALE: "Within the solver's error"}
    cover = bar_chart("On average, at best and at worst", about, bars, legend, "Pot lost")
    return {"cover.svg": cover, **dict(close_ups.close_up_pictures(r))}


KIND = Kind(
    title="What a rule of thumb costs",
    summary="Nobody plays like a solver. See what a simple rule loses to an opponent who knows it, "
    "and on which flops.",
    topic="Strategy",
    fixture=RuleOfThumb,
    example={
        "spot": EXAMPLE_SPOT,
        "flops": ["As7s2s", "8h7h6h"],
        "rules": [
            "bet a third of the pot with everything",
            "bet top pair or better and every flush draw, check the rest",
        ],
    },
    compute=slow(compute),
    results=Ruled,
    questions=questions,
    pictures=pictures,
    tables={"textures.csv": "results.textures", "flops.csv": "results.flops"},
    labels=("bounded", "sampled"),
    standalone=False,
)
