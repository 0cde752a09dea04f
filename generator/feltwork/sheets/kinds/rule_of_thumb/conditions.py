"""Which flops and which hands a clause of a rule is about, and how that is told back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from ....cards.ranges import Range, parse_range
from ....formats.errors import InputError
from ....solver.flops import Flop, all_flops
from ...parts.flop_hands import MADE, OTHERS, FlopHand
from .words import Part, Token, letters, phrase, said, unknown_word

_TRAITS = {
    "A-high": r"ace( high)?|a high",
    "K-high": r"king( high)?|k high",
    "Q-high": r"queen( high)?|q high",
    "J-high": r"jack( high)?|j high",
    "T-high": r"ten( high)?|(t|10) high",
    "low": r"low(er)?",
    "rainbow": r"rainbow",
    "two-tone": r"(two|2) tone|flush draw",
    "monotone": r"mono(tone)?",
    "unpaired": r"unpaired",
    "paired": r"paired",
    "trips": r"trips",
    "disconnected": r"(dis|un)connected",
    "connected": r"connected",
    "other": r"others?|remaining",
    "or": r"and|or|[/&]",
    ",": r",",
    "": r"an?|the|all|any|every|on|-",
}
_ACE = 12


@dataclass(frozen=True)
class Flops:
    """Those that have all the traits of any one of `choices` or, if `negated`, the rest."""

    choices: tuple[tuple[str, ...], ...]
    negated: bool = False

    def __contains__(self, flop: Flop) -> bool:
        traits = {"low" if trait == "lower" else trait for trait in flop.traits}
        traits.add("connected" if _allows_a_straight(flop) else "disconnected")
        return any(traits.issuperset(choice) for choice in self.choices) != self.negated

    def __str__(self) -> str:
        return "not " * self.negated + " or ".join(map(" ".join, self.choices))


def _allows_a_straight(flop: Flop) -> bool:
    ace_low = [-1 if rank == _ACE else rank for rank in flop.ranks]
    return flop.pairing == "unpaired" and any(max(r) - min(r) <= 4 for r in (flop.ranks, ace_low))


def read_flops(words: str, earlier: Sequence[Flops]) -> Flops:
    """The words between "on" and "flops". "Other" flops are those that no `earlier` words named."""
    traits = []
    while words := words.strip():
        matches = ((name, phrase(pattern).match(words)) for name, pattern in _TRAITS.items())
        name, match = next(((name, match) for name, match in matches if match), ("", None))
        if match is None:
            raise unknown_word(words, [name for name in _TRAITS if len(name) > 2])
        traits.append(name)
        words = words[match.end() :]
    # A comma means "or" in "low, paired and monotone flops", but not in "low, paired flops".
    listed = " ".join(traits).replace(",", " or " if "or" in traits else "")
    named = tuple(filter(None, (tuple(choice.split()) for choice in re.split(r"\bor\b", listed))))
    if named == (("other",),) and earlier and not any(flops.negated for flops in earlier):
        return Flops(tuple(dict.fromkeys(c for flops in earlier for c in flops.choices)), True)
    if not named or any("other" in choice for choice in named):
        raise InputError('must say which flops, as in "on paired flops"')
    for choice in named:
        if not any(flop in Flops((choice,)) for flop in all_flops()):
            raise InputError(f'no flop is {" and ".join(choice)} at once; join them by "or"')
    _refuse_shared_traits(named)
    return Flops(named)


def _refuse_shared_traits(choices: Sequence[tuple[str, ...]]) -> None:
    for one, other in pairwise(choices):
        are_rivals = not any(flop in Flops(((one[-1], other[0]),)) for flop in all_flops())
        if are_rivals and (len(one) == 1) != (len(other) == 1):
            shared, alone = (other[1:], one) if len(one) == 1 else (one[:-1], other)
            raise InputError(
                f'"{" ".join(shared)}" could hold for {alone[0]} flops too, or not; '
                "repeat it, or write two clauses"
            )


@dataclass(frozen=True)
class Term:
    """A class of hand or a range. A made hand may be compared with: "or better", "worse than"."""

    name: str
    compared: str = ""
    negated: bool = False

    @cached_property
    def range(self) -> Range | None:
        return None if self.name in MADE or self.name in OTHERS else parse_range(self.name)

    def __contains__(self, hand: FlopHand) -> bool:
        if self.range:
            return bool(self.range.weights[hand.combo]) != self.negated
        if self.name in OTHERS:
            return OTHERS[self.name](hand) != self.negated
        lowest, highest = MADE[self.name]
        return self.negated != {
            "": lowest <= hand.rung <= highest,
            "or better": hand.rung >= lowest,
            "or worse": hand.rung <= highest,
            "better than": hand.rung > highest,
            "worse than": hand.rung < lowest,
        }[self.compared]  # fmt: skip

    def __str__(self) -> str:
        words = (
            [self.compared, self.name] if "than" in self.compared else [self.name, self.compared]
        )
        return "not " * self.negated + " ".join(words).strip()


_Choices = tuple[tuple[Term, ...], ...]


@dataclass(frozen=True)
class Hands:
    """Those that fit all the terms of any one of `choices`, or all hands, less the `exceptions`."""

    choices: _Choices = ()
    exceptions: _Choices = ()

    @property
    def terms(self) -> list[Term]:
        return [term for choice in (*self.choices, *self.exceptions) for term in choice]

    def __contains__(self, hand: FlopHand) -> bool:
        def fits(choices: _Choices) -> bool:
            return any(all(hand in term for term in choice) for choice in choices)

        return (not self.choices or fits(self.choices)) and not fits(self.exceptions)

    def __str__(self) -> str:
        named, excepted = (
            ", or ".join(" and ".join(map(str, choice)) for choice in choices)
            for choices in (self.choices, self.exceptions)
        )
        return (named or "any hand") + (f"; except {excepted}" if excepted else "")


def read_hands(words: Sequence[Token], text: str) -> Hands:
    """The words of a clause that are about its hands."""
    named, *excepted = split(_with_denials_carried(words), Part.EXCEPT)
    if len(excepted) > 1:
        raise InputError('has more than one "except"; list the exceptions after the first')
    choices, exceptions = (
        [_choice(part, text) for part in split(side, Part.AND, Part.COMMA) if _names_hands(part)]
        for side in (named, excepted[0] if excepted else [])
    )
    if excepted and not (exceptions and all(exceptions)):
        raise InputError('must name some hands after "except"')
    if any(choices) and not all(choices):
        raise InputError(
            "could be about the hands that it names or about every hand; keep one or the other, "
            "and put a semicolon between clauses"
        )
    return Hands(tuple(filter(None, choices)), tuple(exceptions))


def _with_denials_carried(words: Sequence[Token]) -> list[Token]:
    """A hand "without a pair or a draw" is without a pair and without a draw."""
    carried = list(words)
    while found := re.search(rf"n{_TERM}\|(?={_TERM})", letters(carried)):
        carried[found.end() - 1] = replace(carried[found.end() - 1], part=Part.WITHOUT)
    return carried


def split(words: Sequence[Token], *parts: Part) -> list[list[Token]]:
    pieces: list[list[Token]] = [[]]
    for word in words:
        if word.part in parts:
            pieces.append([])
        else:
            pieces[-1].append(word)
    return pieces


def _names_hands(words: Sequence[Token]) -> bool:
    return any(word.part is not Part.WITH for word in words)


# Terms are joined by "with", by "without" or by a comparison: "pocket pairs below top pair".
_TERM = r"(?:<h|h>?)"
_SHAPE = re.compile(rf"w*(?:\*+|n?{_TERM})(?:(?:w|w?n){_TERM}|<h)*w*")


def _choice(words: Sequence[Token], text: str) -> tuple[Term, ...]:
    """Terms that must all hold. None at all is any hand."""
    written = said(words, text)
    if not _SHAPE.fullmatch(letters(words)):
        raise InputError(f'cannot read {written}; join hands by "and" for either, "with" for both')
    terms: list[Term] = []
    compared, negated = "", False
    for word in words:
        if word.part in (Part.HAND, Part.RANGE):
            terms.append(Term(word.meaning, compared, negated))
            compared, negated = "", False
        elif word.part is Part.SUFFIX:
            terms[-1] = replace(terms[-1], compared=word.meaning)
        elif word.part is Part.PREFIX:
            compared = word.meaning
        negated |= word.part is Part.WITHOUT
    terms = [_as_meant(term) for term in terms]
    if any(term.compared and term.name not in MADE for term in terms):
        raise InputError(f"in {written}, only made hands are better or worse; list the others")
    return tuple(terms)


def _as_meant(term: Term) -> Term:
    """Nobody who bets "any pair" checks a set, and a set is not a hand "without a pair"."""
    if term.name == "any pair" or (term.name == "one pair" and term.negated):
        return Term("one pair", term.compared or "or better", term.negated)
    return term
