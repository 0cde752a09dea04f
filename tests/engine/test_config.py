"""The presets, and the stored keys that change them."""

import json
from pathlib import Path

import pytest

from feltwork.engine.advice import advise
from feltwork.engine.config import CLASSIC, DEFAULT, PRESETS, RETIRED, assumptions_by_policy
from feltwork.formats.errors import InputError
from feltwork.formats.records import json_text
from feltwork.web.link.assumptions import assumption_text, read_assumption
from tests.engine.measures import changed

# Each key of the first release, with its values in `default` and in `classic`.
RELEASED = json.loads(Path(__file__).with_name("released_assumptions.json").read_bytes())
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


def test_each_released_key_still_loads_and_keeps_its_values_unless_it_was_tuned():
    tuned = {"sizing_rounds", "settling_rounds", "doubt", "trust_in_habits"}
    tuned |= {"mixed_in_after_bet", "mixed_in_after_check"}
    for key, values in RELEASED.items():
        for config, value in zip(PRESETS.values(), values, strict=True):
            stored = config.changed({key: read_assumption(key, value)})
            assert assumption_text(stored.value(key)) == value
            assert stored == config or key in tuned
    assert len(set(KEYS)) == len(KEYS)


def test_a_retired_key_changes_nothing():
    assert DEFAULT.changed({key: read_assumption(key, "0.5") for key in RETIRED}) == DEFAULT
    assert RETIRED.keys() == RELEASED.keys() - set(KEYS)


@pytest.mark.parametrize(("start", "end"), [(CLASSIC, DEFAULT), (DEFAULT, CLASSIC)])
def test_the_stored_keys_turn_one_preset_into_the_other(start, end):
    written = {key: read_assumption(key, assumption_text(end.value(key))) for key in KEYS}
    assert start.changed(written) == end


@pytest.mark.parametrize(("config", "idle"), [(DEFAULT, "rules"), (CLASSIC, "cfr")])
def test_the_idle_policy_s_numbers_change_no_advice(wide, config, idle):
    entries = assumptions_by_policy()[idle]
    numbers = [entry.key for entry in entries if entry.hint is float]
    halved = config.changed({key: config.value(key) / 2 for key in numbers})
    spot, line = wide(board="Qs8d3d"), "x b5"
    assert halved != config
    assert advise(spot, line, config=halved) == advise(spot, line, config=config)


def test_the_manual_gives_each_assumption_s_help_and_values(root):
    page = (root / "content" / "manual" / "engine.md").read_text(encoding="utf-8")
    for entry in (entry for own in assumptions_by_policy().values() for entry in own):
        default, classic = (assumption_text(each.value(entry.key)) for each in PRESETS.values())
        values = default if default == classic else f"{default}; in `classic`, {classic}"
        assert f"| `{entry.key}` | {entry.about.rules} | {entry.about.help} | {values} |" in page
