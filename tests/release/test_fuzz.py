"""A short, seeded run of the fuzzer. A longer one is `python -m tests.release.fuzz 60 SEED`."""

import json
from itertools import islice

import pytest

from tests.release.fuzz import attempt, inputs, targets


@pytest.mark.parametrize("target", targets())
def test_damaged_input_is_refused_with_a_message_or_read(target):
    # Any other exception is raised from here.
    outcomes = {attempt(target, given) for given in islice(inputs(target, "0"), 25)}
    assert False in outcomes or target == "encoding"


def test_a_variance_sheet_with_a_vast_deviation_verifies():
    fixture = {"format": 1, "kind": "variance", "win_rate": 4, "deviation": 10**29}
    assert attempt("fixture", json.dumps(fixture | {"hands": [10_000, 90_000]}))
