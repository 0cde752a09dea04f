"""Questions as they stand together on a paper or in a quiz: shared givens, and precision."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, takewhile

from .questions import Question

# What is printed after the blank, and what a tolerance is counted in.
_SIGNS = {"share": "%", "bb": "bb", "chips": "chips"}
_MEASURES = _SIGNS | {"share": "percentage points"}


@dataclass(frozen=True)
class Group:
    """Questions in a row that open alike. Each of `asks` is a prompt less the `givens`."""

    givens: str
    asks: tuple[str, ...]


def grouped(prompts: Sequence[str]) -> list[Group]:
    """Every prompt states its own givens, and a reader needs them only once.

    >>> grouped(["He bets 5. Call? <small>AA</small>", "He bets 5. Raise? <small>AA</small>"])
    [Group(givens='He bets 5. <small>AA</small>', asks=('Call?', 'Raise?'))]
    """
    runs = groupby(map(_sentences, prompts), key=lambda sentences: sentences[0])
    return [_group(list(run)) for _, run in runs]


def _group(prompts: Sequence[list[str]]) -> Group:
    small_print = prompts[0][-1:]
    if not all(p[1:][-1:] == small_print and p[-1].startswith("<small>") for p in prompts):
        small_print = []
    bodies = [p[: len(p) - len(small_print)] for p in prompts]
    # What is asked stays with each question: its last sentence, and any with a question mark.
    columns = zip(*(body[:-1] for body in bodies), strict=False)
    shared = [c[0] for c in takewhile(lambda c: len(set(c)) == 1 and "?" not in c[0], columns)]
    if len(prompts) == 1 or not shared:
        return Group("", tuple(map(" ".join, prompts)))
    return Group(" ".join(shared + small_print), tuple(" ".join(b[len(shared) :]) for b in bodies))


def _sentences(markup: str) -> list[str]:
    """No element is cut in two."""
    found, depth, start, has_ended = [], 0, 0, False
    for piece in re.finditer(r"<[^>]*>|\s+|[^<\s]+", markup := markup.strip()):
        if piece[0].isspace():
            if has_ended and not depth:
                found.append(markup[start : piece.start()])
                start = piece.end()
        elif not piece[0].startswith("<"):
            has_ended = piece[0].endswith((".", "?", "!"))
        elif not re.search(r"^<br|/>$", piece[0]):
            depth += -1 if piece[0].startswith("</") else 1
    return [*found, markup[start:]]


def as_asked(value: Fraction, question: Question) -> Fraction:
    """Where an answer goes in a blank, a share is asked for as a percentage."""
    return 100 * value if question.unit == "share" else value


def sign(unit: str | None) -> str:
    return _SIGNS.get(unit or "", "")


def precision(unit: str | None, within: str) -> str:
    """`within` is the tolerance as it is asked, or nothing where there is none.

    >>> precision("share", "0.5"), precision("ratio", "0.01"), precision("count", "")
    ('to within 0.5 percentage points', 'to within 0.01', 'exactly')
    """
    return f"to within {within} {_MEASURES.get(unit or '', '')}".strip() if within else "exactly"
