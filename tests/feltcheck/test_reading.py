"""The verifier reads each number that the generator accepts, and reads it alike."""

from hypothesis import given, settings
from hypothesis import strategies as st

from feltcheck.reading import number
from feltwork.formats.errors import InputError
from feltwork.formats.numbers import parse_number

PIECES = ["0", "1", "25", "500", "000", ",", ".", " ", "'", "’", "\u00a0", "/", "$", "-", "e2"]
PIECES += ["k", "M", " kr", "Rs.", "MXN", ",-", "R$", " руб."]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join))
def test_both_sides_read_a_number_alike(text):
    try:
        expected = parse_number(text)
    except InputError:
        return
    assert number(text) == expected
