"""Clauses that a player could read in two ways. Each is refused, with both readings."""

import re
from collections.abc import Iterator, Sequence

from ....formats.errors import InputError
from ...parts.flop_hands import MADE
from .words import Part, Token, letters, phrase, said

_TERM = r"(?:<h|h>?)"


def refuse_doubts(words: Sequence[Token], text: str) -> None:
    for doubts in (_of_lists, _of_exceptions, _of_flops, _of_denials, _of_draws, _of_the_frequency):
        for doubt in doubts(words, text):
            raise InputError(doubt)


def _found(pattern: str, words: Sequence[Token]) -> Iterator[list[Sequence[Token]]]:
    """The words in each group of a pattern over their letters, wherever it matches."""
    for match in re.finditer(f"(?={pattern})", letters(words)):
        yield [words[start:end] for start, end in match.regs[1:]]


def _of_lists(words: Sequence[Token], text: str) -> Iterator[str]:
    for one, other in _found(rf"^[^XV]*?({_TERM})[^XV]*V[^X]*?({_TERM}|\*)", words):
        yield (
            f"{said(other, text)} could narrow {said(one, text)} or be other hands; name a "
            "clause's hands on one side of its action, and put a semicolon between clauses"
        )
    for one, other in _found(rf"({_TERM})[SF%]*,([wn]{_TERM})(?!.*[&|]w)", words):
        yield _both_or_either(one, other, text)
    for one, other in _found(rf"({_TERM}w{_TERM})\|(h)(?![wn])", words):
        if other[0].part is Part.HAND and other[0].meaning not in (*MADE, "any pair"):
            yield (
                f"{said(other, text)} could be a second choice in {said(one, text)} or count "
                'alone; repeat the first hand before it, or write "and" for "or"'
            )


def _of_exceptions(words: Sequence[Token], text: str) -> Iterator[str]:
    for (other,) in _found(rf"h[^X]*X[^,]*[h>],?&w?({_TERM})", words):
        yield (
            f"{said(other, text)} could be one more exception or more hands to play so; join "
            'exceptions by "or", and name all other hands before "except"'
        )


def _of_flops(words: Sequence[Token], text: str) -> Iterator[str]:
    if re.search(r"F\|[wn<]*h|[h>],?\|F", letters(words)):
        yield 'could need both the hands and the flops, or either; drop "or", or write two clauses'
    for pattern in (r"[h>](F)[,&|]+[wn<]*h", r"^[^,]*[h>],[&|][^,&|]*[h>](F)"):
        for (flops,) in _found(pattern, words):
            yield (
                f"{said(flops, text)} could hold for all these hands or only for the nearest; "
                "name the flops before the action for all, or else write two clauses"
            )


def _both_or_either(one: Sequence[Token], other: Sequence[Token], text: str) -> str:
    return (
        f"{said(one, text)} and {said(other, text)} could mean both at once or either; for both, "
        'write "with" or "without" and no comma, and for either, "or with"'
    )


def _of_denials(words: Sequence[Token], text: str) -> Iterator[str]:
    def reach(denial: Sequence[Token], other: Sequence[Token]) -> str:
        return (
            f"{said(denial, text)} could deny {said(other, text)} too, or leave it a hand of its "
            'own; write "without a pair or a draw" to deny both, or else put that hand first'
        )

    denial = rf"n{_TERM}(?:\|{_TERM})*"
    for one, other in _found(rf"(?<![h>])(?<![h>]w)({denial})[&,]({_TERM})", words):
        yield reach(one, other)
    for one, other in _found(rf"({denial}),({_TERM})\|", words):
        yield reach(one, other)
    for one, other in _found(rf"(?:(?<=[h>])|(?<=[h>]w))({denial})\|({_TERM})", words):
        hand = next(word for word in other if word.part in (Part.HAND, Part.RANGE))
        if hand.part is Part.RANGE or (hand.meaning in MADE and hand.meaning != "one pair"):
            yield reach(one, other)
    for one, other in _found(rf"(nh)\|({_TERM})", words):
        if phrase(r"no pairs? or an?").match(text, one[0].start):
            yield reach(one, other)
    for one, other in _found(r"(h)[&,](h)", words):
        is_made = one[0].part is Part.RANGE or one[0].meaning in MADE
        if not is_made and phrase("no pairs?").match(text, other[0].start):
            yield _both_or_either(one, other, text)


def _of_draws(words: Sequence[Token], text: str) -> Iterator[str]:
    """In "straight and nut flush draws", the last word may be shared."""
    for one, other in _found(r"(h)[,&|]+(h)", words):
        first, second = (text[each[0].start : each[0].end].lower() for each in (one, other))
        if first in ("flush", "straight") and re.search(r"\Wdraws?$", second):
            yield f'"{first}" could be made or a draw; write "{first} draws", or the plural if made'
        if re.fullmatch(r"back\W*door\W*flush", first) and other[0].meaning == "a straight draw":
            yield (
                f"{said(other, text)} could be backdoor too, which is no class, or not; "
                'if not, write "backdoor flush draws" in full'
            )


def _of_the_frequency(words: Sequence[Token], text: str) -> Iterator[str]:
    shape = letters(words)
    if "%" not in shape:
        return
    share = words[at := shape.index("%")]
    before, after = shape[:at], shape[at + 1 :].split("X")[0]
    written = text[share.start : share.end].lower()
    is_of_hands = not written.endswith(("time", "frequency"))
    if is_of_hands and not written.startswith("half") and not written.endswith("of"):
        yield f'{said([share], text)} could be a size or a frequency; write "with" or "of" in it'
    listed = r"[h>][^h]*[,&|].*h"
    if "h" not in before:
        is_clear = not is_of_hands or not re.search(listed, after)
    elif "h" in after:
        is_clear = not re.search(listed, before + after) and "X" not in before
    else:  # it ends a list: "sets and draws half the time"
        is_set_off = re.search(r"h>?[SF]*(,[&|]?w?|[&|]w)[^,&|]*h[^,&|]*$", before)
        is_always = re.search(r"\balways\b", text[words[0].start : share.start], re.IGNORECASE)
        is_clear = not is_set_off and not (is_always and re.search(listed, before))
    if not is_clear:
        yield (
            f"{said([share], text)} could be of all these hands or only of the nearest; for all, "
            'start with "half the time, …", and otherwise give those hands a clause of their own'
        )
