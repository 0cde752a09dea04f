"""A short, seeded run of the fuzzer. A longer one is `python -m tests.release.fuzz 60 SEED`."""

from itertools import islice

import pytest

from tests.release.fuzz import attempt, inputs, targets


@pytest.mark.parametrize("target", targets())
def test_damaged_input_is_refused_with_a_message_or_read(target):
    # Any other exception is raised from here.
    outcomes = {attempt(target, given) for given in islice(inputs(target, "0"), 25)}
    assert False in outcomes or target == "encoding"
