"""The verifier's own reading of a rule: patterns over the letters of its symbols."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from ...poker.flops import LADDER, features, is_connected, rung, traits
from ...poker.ranges import Weights, read_range
from ...poker.sizes import read_size
from ...poker.spot_tree import Node
from .symbols import Symbol, symbols, whole_words

# The classes that span several rungs of the ladder, or that it knows by another name.
SPANS = {
    "no pair": ("less than king high", "ace high"),
    "one pair": ("an underpair", "an overpair"),
    "top pair": ("weak top pair", "best top pair"),
    "top pair with a weak kicker": ("weak top pair", "weak top pair"),
    "top pair with a good kicker": ("good top pair", "best top pair"),
    "top pair with the top kicker": ("best top pair", "best top pair"),
    "three of a kind": ("trips", "a set"),
}
FLOP_WORDS = {
    "two-tone": r"(two|2) tone|flush draw",
    "A-high": r"ace|a high",
    "K-high": r"king|k high",
    "Q-high": r"queen|q high",
    "J-high": r"jack|j high",
    "T-high": r"ten|(t|10) high",
    "low": r"low|lower",
    "monotone": r"mono|mono tone",
    "disconnected": r"(dis|un)connected",
    "other": r"others?|remaining",
    **{word: word for word in ("rainbow", "unpaired", "paired", "trips", "connected")},
}

Term = tuple[bool, str, str]  # whether it is denied, a class or "=" and a range, and a comparison
Flops = tuple[bool, list[list[str]]]  # whether they are left out, and choices of traits


@dataclass
class Clause:
    flops: Flops | None
    named: list[list[Term]]  # choices of terms that all hold; with none, any hand
    excepted: list[list[Term]]
    share: Fraction
    token: str

    def takes(self, holding: str, flop: str) -> bool:
        if self.flops:
            has = {*traits(flop), "connected" if is_connected(flop) else "disconnected"}
            has |= {"low"} if "lower" in has else set()
            if any(set(choice) <= has for choice in self.flops[1]) == self.flops[0]:
                return False
        named, excepted = (
            any(all(_fits(term, holding, flop) for term in choice) for choice in choices)
            for choices in (self.named or [[]], self.excepted)
        )
        return named and not excepted


def _fits(term: Term, holding: str, flop: str) -> bool:
    denied, name, comparison = term
    if name.startswith("="):
        return (holding in written_range(name[1:])) != denied
    if name not in (*SPANS, *LADDER):
        return (name in features(holding, flop)) != denied
    low, high = map(LADDER.index, SPANS.get(name, (name, name)))
    side = "below" if rung(holding, flop) < low else "above" if rung(holding, flop) > high else "in"
    sides = {
        "": ["in"],
        "or better": ["in", "above"],
        "or worse": ["in", "below"],
        "better than": ["above"],
        "worse than": ["below"],
    }
    return (side in sides[comparison]) != denied


@cache
def written_range(text: str) -> Weights:
    return read_range(text)


def read_rule(text: str, node: Node) -> list[Clause]:
    """The clauses in the order in which they apply."""
    clauses: list[Clause] = []
    scope = None
    for opening, words in _clauses(symbols(text)):
        last = clauses[-1] if clauses else None
        is_first = not last or "." in opening
        is_exception = "X" in opening and not is_first
        took_all = last and not (last.named or last.excepted) and last.share == 1
        if is_first or (took_all and not is_exception):
            scope = None
        clause = _clause(words, node, [c.flops for c in clauses if c.flops])
        if re.search("F.*V", _letters(words)):
            scope = clause.flops
        clause.flops = clause.flops or scope
        clauses.insert(len(clauses) - is_exception, clause)
    clauses.sort(key=lambda clause: not clause.named)
    clauses.sort(key=lambda clause: not clause.flops)
    whole = [c.flops for c in clauses if c.flops and c.share == 1 and not (c.named or c.excepted)]
    if len(whole) == 1 or (whole and not any(left_out for left_out, _ in whole)):
        # A clause about all flops is told with those that still have hands for it.
        for clause in clauses:
            if clause.named and not clause.flops:
                clause.flops = not whole[0][0], _choices_of(whole)
    return clauses


def _choices_of(flops: list[Flops]) -> list[list[str]]:
    named = [choice for _, choices in flops for choice in choices]
    return [choice for index, choice in enumerate(named) if choice not in named[:index]]


def _letters(words: list[Symbol]) -> str:
    return "".join(letter for letter, _ in words)


def _clauses(words: list[Symbol]) -> Iterator[tuple[str, list[Symbol]]]:
    """Each clause, and the letters that come between it and the one before."""
    # A second size, after a joint, starts a clause with the same verb.
    while again := re.search(r"V[^V.;]*?S[^V.;]*?[,&XO](?=S)", _letters(words)):
        words = [*words[: again.end()], words[again.start()], *words[again.end() :]]
    # So does "half my …" in a list of hands, with the same size too.
    while again := re.search(r"V[^V.;]*?H[^V.;]*?[,&](?=%H)", _letters(words)):
        same = [word for word in words[again.start() : again.end()] if word[0] in "VS"]
        words = [*words[: again.end()], *same, *words[again.end() :]]
    letters = "".join("|" if word == ("&", "or") else word[0] for word in words)
    at = 0
    while found := re.compile(r"([.;,&|X]*)([^V.;]*V)([^V.;]*)(V[^V.;,&|X]*)?").match(letters, at):
        start, at = found.start(2), found.end(3)
        if found[4]:
            at = found.start(3) + _kept(found[2], found[3], found[4])
        yield found[1], words[start:at]


def _kept(opening: str, between: str, following: str) -> int:
    """How many of the symbols between two verbs belong to the first."""
    if plain := re.search("O", between) or re.search(r",*[&|X][,&|X]*$", between):
        return plain.start()
    commas = [found.start() for found in re.finditer(r",[&X]*[WNF]|,+$", between)]
    for comma in commas:
        first, ahead = opening + between[:comma], between[comma:]
        flops_fit = max(first.count("F"), (ahead + following).count("F")) < 2
        hands_fit = not (set(ahead) & set("H*") and set(following) & set("H*"))
        is_whole = "&F" not in between[:comma] and set(ahead + following) & set("H*FO")
        if len(commas) == 1 or (flops_fit and hands_fit and is_whole):
            return comma
    raise ValueError("the rule does not say where a clause ends")


def _clause(words: list[Symbol], node: Node, earlier: list[Flops]) -> Clause:
    said = dict(words)
    flops = _flops(said["F"], earlier) if "F" in said else None
    if flops and (at := _letters(words).find("XF")) >= 0:
        flops, words = (not flops[0], flops[1]), words[:at] + words[at + 1 :]
    sides: list[list[list[Symbol]]] = [[[]]]
    words = [word for word in words if word[0] not in "VS%FO"]
    for index, word in enumerate(words):
        around = _letters(sides[-1][-1]) + "|" + _letters(words[index + 1 :])
        if word == ("&", "or") and re.search(r"N<?H>?\|<?H", around):
            sides[-1][-1].append(("N", ""))  # without this or that is without either
        elif word[0] == "X":
            sides.append([[]])
        elif word[0] in "&,":
            sides[-1].append([])
        elif word[0] in "H*<>N":
            sides[-1][-1].append(word)
    named, *excepted = ([_terms(choice) for choice in side if choice] for side in sides)
    token = said["V"] if said["V"] != "wager" else _wager(node, said.get("S", ""))
    share = Fraction(said.get("%", 1))
    return Clause(flops, named if all(named) else [], excepted[0] if excepted else [], share, token)


def _terms(words: list[Symbol]) -> list[Term]:
    terms = []
    for found in re.finditer("N?<?H>?", _letters(words)):
        said = dict(words[found.start() : found.end()])
        name, comparison = said["H"], said.get("<") or said.get(">", "")
        if name == "any pair" or (name == "one pair" and "N" in said):
            name, comparison = "one pair", comparison or "or better"
        terms.append(("N" in said, name, comparison))
    return terms


def _flops(words: str, earlier: list[Flops]) -> Flops:
    joints = whole_words(r"and|or|/|&")
    parts = joints.split(words.replace(",", " or ") if joints.search(words) else words)
    choices = []
    for part in parts:
        found = ((whole_words(pattern).search(part), name) for name, pattern in FLOP_WORDS.items())
        choices.append([name for _, name in sorted((m.start(), name) for m, name in found if m)])
    if [choice for choice in choices if choice] != [["other"]]:
        return False, [choice for choice in choices if choice]
    return True, _choices_of(earlier)


def _wager(node: Node, size: str) -> str:
    """The tree's bet or raise that a size means."""
    totals = {token: max(after.bets) for token, after in node.children.items() if token[0] in "bra"}
    sized = [token for token in totals if token != "a"] or ["a"]
    if size in ("", "small", "big"):
        if not size and len(sized) > 1:
            raise ValueError("the rule does not say which size it means")
        return sized[-1 if size == "big" else 0]
    wanted = min(node.total(read_size(size)), node.all_in)
    token = min(totals, key=lambda token: abs(totals[token] - wanted))
    if 50 * abs(totals[token] - wanted) > node.pot + node.to_call:
        raise ValueError(f"the tree has no size of {size}")
    return token


def flops_told(flops: Flops | None) -> str | None:
    return flops and ("not " if flops[0] else "") + " or ".join(map(" ".join, flops[1]))


def hands_told(clause: Clause) -> str:
    """How the sheet must tell a clause's hands."""

    def term(denied: bool, name: str, comparison: str) -> str:
        name = name.removeprefix("=")
        words = f"{comparison} {name}" if comparison.endswith("than") else f"{name} {comparison}"
        return ("not " if denied else "") + words.strip()

    def choices(listed: list[list[Term]]) -> str:
        return ", or ".join(" and ".join(term(*each) for each in choice) for choice in listed)

    excepted = f"; except {choices(clause.excepted)}" if clause.excepted else ""
    return (choices(clause.named) or "any hand") + excepted
