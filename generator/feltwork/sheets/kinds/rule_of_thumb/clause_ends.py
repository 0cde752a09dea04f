"""Where one clause of a rule ends and the next starts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from ....formats.errors import InputError
from .words import Part, Token, letters, said

_JOINTS = (Part.COMMA, Part.AND, Part.EXCEPT, Part.OTHERWISE)
_HANDS = (Part.HAND, Part.RANGE)


def pieces(words: Sequence[Token], text: str) -> Iterator[tuple[str, list[Token]]]:
    """Each clause's words, and what joins it to the one before: a stop, "but", or nothing."""
    stops = [index for index, word in enumerate(words) if word.part is Part.STOP]
    joint = "."
    for before, stop in pairwise([-1, *stops, len(words)]):
        rest = _with_every_verb(words[before + 1 : stop])
        while rest:
            cut = _cut(rest, text)
            piece, rest = rest[:cut], rest[cut:]
            while piece and piece[0].part in _JOINTS[:3]:
                if piece[0].part is Part.EXCEPT and joint != ".":
                    joint = "but"
                piece = piece[1:]
            if piece:
                yield joint, piece
                joint = ""
        if stop < len(words) and words[stop].meaning == ".":
            joint = "."


def _with_every_verb(words: Sequence[Token]) -> list[Token]:
    """Put back the verb of "… and big with draws", and of "… and half my draws" its size too."""
    whole: list[Token] = []
    for word, following in zip_longest(words, words[1:]):
        verbs = [index for index, each in enumerate(whole) if each.part is Part.VERB]
        if verbs and whole[-1].part in _JOINTS:
            verb, *rest = whole[verbs[-1] :]
            sizes = [each for each in rest if each.part is Part.SIZE]
            unsaid = [verb] if word.part is Part.SIZE and sizes else []
            if word.part is Part.SHARE and following and following.part in _HANDS:
                is_listed = whole[-1].part in _JOINTS[:2] and any(w.part in _HANDS for w in rest)
                unsaid = [verb, *sizes[:1]] if is_listed else []
            whole += [replace(each, start=word.start, end=word.start) for each in unsaid]
        whole.append(word)
    return whole


def _cut(words: Sequence[Token], text: str) -> int:
    """Where the first clause ends."""
    shape = letters(words)
    verbs = [index for index, letter in enumerate(shape) if letter == "V"]
    if len(verbs) < 2:
        return len(words)
    first, second = verbs[:2]
    if (otherwise := shape.find("O", first, second)) >= 0:
        return otherwise
    joint = len(shape[:second].rstrip(",&|X"))
    if shape[joint:second].strip(","):
        return joint
    # A comma may also come before the second clause's hands or flops: "…, with draws, check".
    cuts = [found.start() for found in re.compile(r",[&X]*[wnF]").finditer(shape, first, second)]
    cuts += [joint] * (joint < second)
    likely = [cut for cut in cuts if _leaves_two_clauses(shape, cut, second)] or cuts
    if len(likely) == 1:
        return likely[0]
    verb = words[second].meaning
    if likely:
        either = said(words[likely[0] + 1 : likely[1]], text)
        doubt = (
            f'{either} could go with the "{words[first].meaning}" before it or the "{verb}" after'
        )
    else:
        doubt = f'cannot tell where "{words[first].meaning}" ends and "{verb}" starts'
    raise InputError(f"{doubt}; put a semicolon between the clauses")


def _leaves_two_clauses(shape: str, cut: int, verb: int) -> bool:
    """Whether each side names its hands and its flops at most once, and the second names some."""
    ended, ahead = shape[:cut], shape[cut:verb]
    behind = re.split(r"[,&|XV]", shape[verb + 1 :])[0]
    if re.search(r"F.*F|V.*&F", ended) or (ahead + behind).count("F") > 1:
        return False
    is_named_twice = re.search(r"[h*]", ahead) and re.search(r"[h*]", behind)
    return not is_named_twice and bool(re.search(r"[h*FO]", ahead + behind))
