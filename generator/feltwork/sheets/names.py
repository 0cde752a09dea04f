"""What a lesson or a paper can name of a generated worksheet."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from .questions import QUESTIONS, plain_text
from .record import RESULTS

_MOST_ITEMS = 8  # of a list of plain values; the rest are like them


@dataclass(frozen=True)
class Asked:
    name: str
    form: str
    prompt: str
    answer: str


@dataclass(frozen=True)
class Names:
    """The record of `feltwork names`."""

    results: Mapping[str, object]  # by the name that a lesson writes
    questions: tuple[Asked, ...]
    pictures: tuple[str, ...]


def names_in(files: Mapping[str, bytes], every: bool = False) -> Names:
    """Unless `every`, the first of a list of records stands for them all."""
    questions = json.loads(files.get(QUESTIONS, b'{"questions": []}'))["questions"]
    return Names(
        dict(_results("r", json.loads(files[RESULTS])["results"], every)),
        tuple(Asked(q["name"], q["form"], plain_text(q["prompt"]), _right(q)) for q in questions),
        tuple(name for name in files if name.endswith(".svg")),
    )


def _right(question: dict[str, Any]) -> str:
    return " or ".join(plain_text(each["label"]) for each in question["answers"] if each["right"])


def _results(name: str, value: object, every: bool) -> Iterator[tuple[str, object]]:
    """
    >>> dict(_results("r", {"bets": [{"to": "12"}, {"to": "30"}], "ev": {"b1.5": 2}}, False))
    {'r.bets[0].to': '12', 'r.ev["b1.5"]': 2}
    """
    if isinstance(value, dict) and value:
        for key, part in value.items():
            step = f".{key}" if key.isidentifier() else f"[{json.dumps(key, ensure_ascii=False)}]"
            yield from _results(name + step, part, every)
    elif isinstance(value, list) and value:
        most = None if every else 1 if isinstance(value[0], dict | list) else _MOST_ITEMS
        for index, part in enumerate(value[:most]):
            yield from _results(f"{name}[{index}]", part, every)
    else:
        yield name, value
