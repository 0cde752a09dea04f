"""Solved flops as one file of the library. Each keeps its situation, so it can be solved again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....formats.records import dump, load
from ..packing import packed, unpacked
from .sampling import Sample
from .situations import Situation

TRAINING, HELD_OUT = "flops.bin", "held-out.bin"

_KIND = "solved flops"


def samples_bytes(samples: Sequence[Sample]) -> bytes:
    facts = [[dump(replace(each.situation, oop=(), ip=())), each.rake] for each in samples]
    arrays: dict[str, NDArray[Any]] = {
        "ranges": np.array([(each.situation.oop, each.situation.ip) for each in samples], np.uint8),
        "gain": np.array([each.gain for each in samples], np.int16),
        "equity": np.array([each.equity for each in samples], np.uint8),
    }
    return packed(_KIND, facts, arrays)


def samples_from(content: bytes) -> list[Sample]:
    facts, arrays = unpacked(_KIND, content)
    rows = zip(facts, arrays["ranges"].tolist(), arrays["gain"], arrays["equity"], strict=True)
    return [
        Sample(replace(load(Situation, rest), oop=tuple(oop), ip=tuple(ip)), gain, equity, rake)
        for (rest, rake), (oop, ip), gain, equity in rows
    ]
