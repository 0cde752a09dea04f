"""Hands taken one at a time, and kept only as what the report needs of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from ...formats.errors import InputError, quoted
from ...solver.preflop.tables import TableFormat
from ...table.history.replay import RecordedHand
from ...table.ledger import Hand
from .decision import Decision, Ungraded
from .flops import Flop
from .grading import grade_hand
from .statistics import STATISTICS, Count, chances
from .winnings import Outcome, outcome


@dataclass
class Tally:
    """Of one player."""

    hands: int = 0
    tournament_hands: int = 0
    counts: dict[str, Count] = field(default_factory=lambda: {key: Count() for key in STATISTICS})
    outcomes: dict[str, list[Outcome]] = field(default_factory=lambda: defaultdict(list))  # by seat
    decisions: list[Decision] = field(default_factory=list)
    ungraded: list[Ungraded] = field(default_factory=list)
    flops: list[Flop] = field(default_factory=list)
    unmapped: dict[str, Hand] = field(default_factory=dict)  # those that leave the library's lines

    def add(self, hand: RecordedHand, hero: int, table: TableFormat | None) -> None:
        graded = grade_hand(hand, hero, table)
        self.hands += 1
        self.tournament_hands += hand.source.tournament
        for chance in chances(hand, hero):
            self.counts[chance.statistic].add(chance, graded.frequencies.get(chance.step))
        if result := outcome(hand, hero):
            self.outcomes[hand.start.names[hero]].append(result)
        self.decisions += graded.decisions
        self.ungraded += graded.ungraded
        if graded.flop:
            self.flops.append(graded.flop)
        elif graded.ungraded:
            line = " ".join(step.token for step in hand.played.steps)
            self.unmapped[hand.source.id] = replace(hand.setup, line=line)


@dataclass
class Hero:
    """Someone whose own cards the files hold, or who was asked for by name."""

    number: int  # from 1, as they are met
    name: str
    site: str
    file: str  # the first with a hand of his
    hands: int = 0
    is_chosen: bool = False


@dataclass(frozen=True)
class Study:
    """All that was read."""

    tally: Tally  # of the chosen heroes, as one player
    heroes: tuple[Hero, ...]
    observed: int  # hands with no hero
    repeated: int


def study_hands(
    hands: Iterable[RecordedHand], wanted: Sequence[str] = (), table: TableFormat | None = None
) -> Study:
    """Of the hero with the most hands, or else of those `wanted`, by name or by number."""
    heroes: dict[str, Hero] = {}
    tallies: dict[str, Tally] = defaultdict(Tally)
    seen: set[tuple[str, str, str, int]] = set()
    numbers = {""}
    left_out: Counter[str] = Counter()
    for hand in hands:
        name, seat = _hero(hand, wanted)
        source = hand.source
        # Some sites number each table's hands from 1, so a number alone does not tell a copy.
        key = (
            source.site,
            source.id,
            name,
            hash((hand.players, source.cards.get(source.hero or ""))),
        )
        if not name or (source.id and key in seen):
            left_out["repeated" if name else "observed"] += 1
            continue
        seen.add(key)
        if name not in heroes:
            heroes[name] = Hero(len(heroes) + 1, name, source.site, source.file)
            heroes[name].is_chosen = name in wanted or str(len(heroes)) in wanted
        heroes[name].hands += 1
        if heroes[name].is_chosen or not wanted:
            told_apart = _with_place(hand) if source.id in numbers else hand
            tallies["" if wanted else name].add(told_apart, seat, table)
            numbers.add(source.id)
    _check_found(list(heroes.values()), wanted)
    if not wanted:
        most = max(heroes.values(), key=lambda hero: hero.hands)
        most.is_chosen, tallies[""] = True, tallies[most.name]
    return Study(tallies[""], tuple(heroes.values()), left_out["observed"], left_out["repeated"])


def _with_place(hand: RecordedHand) -> RecordedHand:
    """For a hand with no number, or with another's."""
    source = hand.source
    place = f"{PurePath(source.file).name}, line {source.line}"
    return replace(hand, source=replace(source, id=f"{source.id} ({place})".lstrip()))


def _hero(hand: RecordedHand, wanted: Sequence[str]) -> tuple[str, int]:
    """His name and his seat. Whoever is asked for by name need not be the file's own hero."""
    if hand.hero_name not in wanted:
        for name in wanted:
            if name in hand.players:
                return name, hand.players.index(name)
    return hand.hero_name, hand.start.names.index(hand.source.hero or "BB")


def _check_found(heroes: Sequence[Hero], wanted: Sequence[str]) -> None:
    known = {key for hero in heroes for key in (hero.name, str(hero.number))}
    for name in wanted:
        if name not in known:
            cause = f"{quoted(name)} is neither a player in these hands nor the number of a hero"
            raise InputError(cause, "hero")
    if not heroes:
        cause = "is needed: no hand shows one player's own cards, so give the name of a player"
        raise InputError(cause, "hero")
