"""The presets, and the stored keys that change them."""

import pytest

from feltwork.engine.advice import advise
from feltwork.engine.config import CLASSIC, DEFAULT, assumptions_by_policy
from feltwork.formats.errors import InputError
from feltwork.formats.records import json_text
from tests.engine.measures import changed

KEYS = [entry.key for own in assumptions_by_policy().values() for entry in own]


def test_the_manual_gives_every_assumption(root):
    page = (root / "content" / "manual" / "engine.md").read_text(encoding="utf-8")
    assert [key for key in KEYS if f"`{key}`" not in page] == []


@pytest.mark.parametrize("name", KEYS)
def test_an_assumption_at_either_extreme_is_refused_or_gives_finite_advice(polar, name):
    usual = DEFAULT.value(name)

    def scaled(value, number):
        if isinstance(value, tuple):
            return tuple(scaled(part, number) for part in value)
        return type(value)(number)

    for number in (0, 1, 10, -1):
        for preset in (DEFAULT, CLASSIC):
            try:
                config = preset.changed({name: scaled(usual, number)})
            except InputError as error:
                assert error.field == name  # noqa: PT017
                continue
            config = changed(config, settling_rounds=2, sizing_rounds=2)
            spot = polar(board="Ks9d7h4c", stack=64)
            assert "NaN" not in json_text(advise(spot, "x b5 c 2s x b7", ["ip=tight"], config))
