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

    def __str__(self) -> str:
        return ",".join(self.traits) or "balanced"

    def factors(self, assumptions: Assumptions) -> tuple[float, float]:
        """R1, R2: before the flop, on every action that puts money in, and further on raises."""
        ranges = {"loose": assumptions.loose_range, "tight": assumptions.tight_range}
        raises = {
            "aggressive": assumptions.aggressive_raises,
            "passive": assumptions.passive_raises,
        }
        return ranges.get(self.range, 1.0), raises.get(self.aggression, 1.0)

    def defence(self, assumptions: Assumptions) -> float:
        """R3: how many hands he continues with, for each one of a balanced player."""
        return {"loose": assumptions.loose_defence, "tight": assumptions.tight_defence}.get(
            self.range, 1.0
        )

    def air(self, assumptions: Assumptions) -> float:
        """R3: how many bluffs he bets, for each one of a balanced player."""
        factors = {"aggressive": assumptions.aggressive_air, "passive": assumptions.passive_air}
        return factors.get(self.aggression, 1.0)


BALANCED = Profile()


def parse_profile(text: str) -> Profile:
    """
    >>> parse_profile("Passive, loose").traits
    ('loose', 'passive')
    """
    words = text.lower().replace(",", " ").split()
    for word in words:
        if word not in _WORDS:
            raise InputError(f"{quoted(word)} is unknown; {suggestion(word, _WORDS)}")
    return Profile(_one_of(_RANGES, words), _one_of(_AGGRESSIONS, words))


def parse_profiles(texts: Sequence[str], seats: Sequence[str]) -> tuple[Profile, ...]:
    """A profile for each seat. Entries for one seat add up.

    >>> [profile.traits for profile in parse_profiles(["IP=passive", "ip=loose"], ("oop", "ip"))]
    [(), ('loose', 'passive')]
    """
    written = {seat.lower(): "" for seat in seats}
    with located("profile"):
        for text in texts:
            seat, _, words = (part.strip() for part in text.lower().partition("="))
            if not words.strip(" ,"):
                raise InputError(f"{quoted(text)} is not like {seats[-1]}=loose,passive")
            if seat not in written:
                raise InputError(f"{quoted(seat)} is not a seat; {suggestion(seat, seats)}")
            written[seat] += f" {words}"
        return tuple(map(parse_profile, written.values()))


def _one_of(opposites: tuple[str, str], words: Sequence[str]) -> str:
    if all(word in words for word in opposites):
        raise InputError(f"a player cannot be both {' and '.join(opposites)}")
    return next((word for word in opposites if word in words), "")
