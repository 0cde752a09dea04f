"""How a player departs from balance: `ip=loose,passive`."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..formats.errors import InputError, located, quoted, suggestion
from .assumptions import Assumptions

_RANGES = ("tight", "loose")
_AGGRESSIONS = ("passive", "aggressive")
_WORDS = (*_RANGES, *_AGGRESSIONS, "balanced")


@dataclass(frozen=True)
class Profile:
    """Each trait is one of its two words, or empty where the player is balanced."""

    range: str = ""
    aggression: str = ""

    @property
    def traits(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.range, self.aggression)))

    def defence(self, rules: Assumptions) -> float:
        """R3: how many hands he continues with, for each one of a balanced player."""
        return {"loose": rules.loose_defence, "tight": rules.tight_defence}.get(self.range, 1.0)

    def air(self, rules: Assumptions) -> float:
        """R3: how many bluffs he bets, for each one of a balanced player."""
        factors = {"aggressive": rules.aggressive_air, "passive": rules.passive_air}
        return factors.get(self.aggression, 1.0)


BALANCED = Profile()


def parse_profiles(texts: Sequence[str], seats: Sequence[str]) -> tuple[Profile, ...]:
    """A profile for each seat. Entries for one seat add up.

    >>> [profile.traits for profile in parse_profiles(["IP=passive, loose"], ("oop", "ip"))]
    [(), ('loose', 'passive')]
    """
    traits: dict[str, set[str]] = {seat.lower(): set() for seat in seats}
    with located("profile"):
        for text in texts:
            seat, _, written = (part.strip() for part in text.lower().partition("="))
            words = written.replace(",", " ").split()
            if not words:
                raise InputError(f"{quoted(text)} is not like {seats[-1]}=loose,passive")
            if seat not in traits:
                raise InputError(f"{quoted(seat)} is not a seat; {suggestion(seat, seats)}")
            for word in words:
                if word not in _WORDS:
                    raise InputError(f"{quoted(word)} is unknown; {suggestion(word, _WORDS)}")
            traits[seat].update(words)
        return tuple(
            Profile(_one_of(_RANGES, words, seat), _one_of(_AGGRESSIONS, words, seat))
            for seat, words in zip(seats, traits.values(), strict=True)
        )


def _one_of(opposites: tuple[str, str], words: set[str], seat: str) -> str:
    if words.issuperset(opposites):
        raise InputError(f"{seat} cannot be both {' and '.join(opposites)}")
    return next((word for word in opposites if word in words), "")
