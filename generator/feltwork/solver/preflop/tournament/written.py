"""A tournament table from the texts of flags or of a form's fields. A blank text is absent."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from ....formats.errors import InputError, located
from ....formats.lists.reader import Listed, beside
from ....formats.lists.typed import parse_blinds
from ....formats.numbers import parse_number
from ....formats.records import dump, load
from ....icm.floats import MAX_PLAYERS
from ....icm.record import checked_knockout
from ....table.written import in_acting_order
from ....tree.spec import Seating, TreeSpec
from .event import Event
from .sizes import usual_spec


@dataclass(frozen=True)
class Written:
    """`lists` may hold stacks, others, payouts and bounties. Amounts come out in big blinds."""

    texts: Mapping[str, str]
    lists: Mapping[str, Listed] = field(default_factory=dict)

    @cached_property
    def blinds(self) -> tuple[Fraction, Fraction]:
        with located("blinds"):
            amounts = parse_blinds(self._text("blinds") or "0.5,1")
            if len(amounts) != 2 or not 0 <= amounts[0] < amounts[1]:
                raise InputError("must be the small blind and then a larger big blind: 500/1000")
        return amounts[0], amounts[1]

    @cached_property
    def seated(self) -> Listed | None:
        """The stacks in acting order."""
        return in_acting_order(self.lists["stacks"]) if "stacks" in self.lists else None

    def stacks(self) -> tuple[Fraction, ...]:
        return self._in_blinds(self.seated, "stacks")

    def amount(self, name: str) -> Fraction:
        """One in chips, or in big blinds if it ends in bb."""
        text = self._text(name).lower() or "0"
        with located(name):
            number = parse_number(text.removesuffix("bb"))
        return number if text.endswith("bb") else number / self.blinds[1]

    def forced_bets(self) -> dict[str, Fraction]:
        """Those that were given, by their keys in a tree spec's table."""
        bets = {name: self.amount(name) for name in ("ante", "bb_ante") if self._text(name)}
        small, big = self.blinds
        return bets | ({"small_blind": small / big} if self._text("blinds") else {})

    def spec(self, given: TreeSpec | None) -> TreeSpec:
        """The `given` tree at the written table, or else the library's sizes."""
        if not (stacks := self.stacks()) and not given:
            raise InputError("give a tree spec, or else each seat's stack: --stacks 30,12,45")
        if len(stacks) == 1 and not given:
            raise InputError("needs one for each seat, as in 30,12,45 or 30x8", "stacks")
        table = (given.table if given else Seating()).reseated(None, stacks)
        table = load(Seating, dump(table) | self.forced_bets())
        return replace(given, table=table) if given else usual_spec(table)

    def event(self, stacks: tuple[Fraction, ...]) -> Event | None:
        """The tournament at a table of these stacks, or none for a game of chips."""
        payouts, bounties = self.lists.get("payouts"), self.lists.get("bounties")
        knockout = checked_knockout(self._text("knockout"), payouts, bounties)
        if self._text("bounty_model") and not bounties:
            raise InputError("says what bounties are worth, so give them too", "bounty_model")
        if not payouts:
            for name in ("others", "left", "bounties"):
                if name in self.lists or self._text(name):
                    raise InputError(
                        "has a use only with prize money, so give the payouts too", name
                    )
            return None
        given: dict[str, object] = {"payouts": payouts.amounts, "others": self._others(stacks)}
        if bounties:
            given |= {"bounties": self._heads(bounties), "knockout": knockout}
            given["bounty_model"] = self._text("bounty_model").lower() or "proportional"
        return load(Event, given)

    def _others(self, stacks: tuple[Fraction, ...]) -> tuple[Fraction, ...]:
        """Those listed, and for each further player who is left the mean of all known stacks."""
        others = self._in_blinds(self.lists.get("others"), "others")
        if not self._text("left"):
            return others
        known = stacks + others
        with located("left"):
            left = load(int, self._text("left"))
            if left < len(known):
                where = "whose stacks are given" if others else "at the table"
                raise InputError(f"{left:,} is fewer than the {len(known):,} players {where}")
            if left > MAX_PLAYERS:
                raise InputError(f"must be at most {MAX_PLAYERS:,}, not {left:,}")
        return others + (Fraction(sum(known), len(known)),) * (left - len(known))

    def _heads(self, bounties: Listed) -> tuple[Fraction, ...]:
        """Each goes with its stack, when the stacks are put in acting order."""
        listed = self.lists.get("stacks")
        if not listed or len(bounties.amounts) < len(listed.amounts):
            return bounties.amounts
        heads, seats = beside(listed, bounties).amounts, len(listed.amounts)
        return in_acting_order(replace(listed, amounts=heads[:seats])).amounts + heads[seats:]

    def _in_blinds(self, listed: Listed | None, name: str) -> tuple[Fraction, ...]:
        big_blind = self.blinds[1]
        try:
            return (
                tuple(chips / big_blind for chips in listed.in_chips(big_blind)) if listed else ()
            )
        except InputError as error:
            raise InputError(error.cause, name) from None

    def _text(self, name: str) -> str:
        return self.texts.get(name, "").strip()
