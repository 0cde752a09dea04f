"""The engine's settings: the presets, the keys that change them, and which policy plays."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import Any, Literal, get_args, get_type_hints

from ..formats.errors import InputError, located, quoted, suggestion
from ..formats.records import load
from .about import About
from .assumptions import Assumptions
from .postflop.cfr.assumptions import CfrAssumptions
from .postflop.cfr.policy import CfrPolicy
from .postflop.policy import Policy
from .postflop.rules.assumptions import RuleAssumptions
from .postflop.rules.policy import RulePolicy

PolicyName = Literal["cfr", "rules"]
Owner = Literal["shared", "cfr", "rules"]

# Links and hand files have no key for the policy. They ask for the rule model with a 0 here.
_POLICY_KEY = "hand_kinds"

RETIRED = {"flop_lean": 0.006, "clear_error": 0.08}
"""Keys that a stored link or file may hold, with their last values. They change nothing now."""


@dataclass(frozen=True)
class Config:
    """A preset, perhaps with changes. The idle policy keeps its numbers, so links lose none."""

    policy_name: PolicyName = "cfr"
    shared: Assumptions = field(default_factory=Assumptions)
    cfr: CfrAssumptions = field(default_factory=CfrAssumptions)
    rules: RuleAssumptions = field(default_factory=RuleAssumptions)

    @property
    def policy(self) -> Policy:
        """The one place where the policy is picked."""
        policies: dict[PolicyName, Policy] = {
            "cfr": CfrPolicy(self.cfr),
            "rules": RulePolicy(self.rules),
        }
        return policies[self.policy_name]

    def value(self, key: str) -> object:
        """An assumption, by its stored key.

        >>> CLASSIC.value("mixed_in_after_bet"), DEFAULT.value("hand_kinds")
        (0.15, 48)
        """
        if key == _POLICY_KEY and self.policy_name == "rules":
            return 0
        if key in RETIRED:
            return RETIRED[key]
        entry = _entries()[key]
        return getattr(getattr(self, entry.owner), entry.name)

    def changed(self, changes: Mapping[str, object]) -> Config:
        """With other values, by stored key and as JSON writes them.

        >>> DEFAULT.changed({"doubt": "1/50"}).cfr.mixing_margin
        0.02
        """
        config = self
        for key, written in changes.items():
            if key in RETIRED:
                continue
            if not (entry := _entries().get(key)):
                cause = f"is an unknown key; {suggestion(key, _entries())}"
                raise InputError(cause, quoted(key)[1:-1])
            config = config._with(entry, entry.read(written))
        return config

    def _with(self, entry: AssumptionEntry, value: object) -> Config:
        if entry.key == _POLICY_KEY and not value:
            return replace(self, policy_name="rules")
        config = replace(self, policy_name="cfr") if entry.key == _POLICY_KEY else self
        owner = replace(getattr(self, entry.owner), **{entry.name: value})
        return replace(config, **{entry.owner: owner})


@dataclass(frozen=True)
class AssumptionEntry:
    """One field of one of a config's three sets of assumptions."""

    owner: Owner
    name: str
    hint: Any
    about: About

    @property
    def key(self) -> str:
        """As links, hand files and fixtures store it."""
        return self.about.key or self.name

    def read(self, written: object) -> object:
        with located(self.key):
            value = load(self.hint, written)
            self.about.check(value)
        return value


def assumptions_by_policy() -> dict[Owner, list[AssumptionEntry]]:
    """Every assumption with its help: those that both policies share, then each policy's own.

    >>> first = assumptions_by_policy()["cfr"][0]
    >>> first.name, first.key, first.about.rules
    ('buckets', 'hand_kinds', 'B1, B2')
    """
    return {
        owner: [
            AssumptionEntry(owner, name, *get_args(hint))
            for name, hint in get_type_hints(
                type(getattr(DEFAULT, owner)), include_extras=True
            ).items()
        ]
        for owner in get_args(Owner)
    }


@cache
def _entries() -> dict[str, AssumptionEntry]:
    return {entry.key: entry for own in assumptions_by_policy().values() for entry in own}


DEFAULT = Config()
CLASSIC = Config(
    "rules",
    Assumptions(
        raises_after_call=1.0,
        mixed_in_after_bet=0.15,
        mixed_in_after_check=0.25,
        limper_bets_all=True,
        limped_lead_spr=Fraction(100_000),
        read_any_size=False,
        solve_for_prizes=False,
    ),
)
PRESETS = {"default": DEFAULT, "classic": CLASSIC}


def preset(name: str) -> Config:
    if name not in PRESETS:
        raise InputError(f"{quoted(name)} is unknown; {suggestion(name, PRESETS)}", "preset")
    return PRESETS[name]


def changed_preset(name: str, changes: Mapping[str, object]) -> Config:
    """The config of a hand file's `preset` and `assumptions`."""
    config = preset(name)
    with located("assumptions"):
        return config.changed(changes)
