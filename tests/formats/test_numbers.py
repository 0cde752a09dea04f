from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork.formats.errors import InputError
from feltwork.formats.lists.typed import parse_numbers
from feltwork.formats.numbers import decimal_text, parse_number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("2'500", "2500"),
        ("2’500", "2500"),
        ("2\u00a0500", "2500"),
        ("2,500", "2500"),
        ("1 234,50 €", "1234.5"),
        ("$1,234.50", "1234.5"),
        ("1.234,50", "1234.5"),
        ("1.234.567", "1234567"),
        ("1.234", "1.234"),
        ("0,125", "0.125"),
        ("-$5", "-5"),
        ("1.5E+06", "1500000"),
        ("9" * 30, "9" * 30),
    ],
)
def test_numbers_as_people_write_them(text, number):
    assert parse_number(text) == Fraction(number)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "not a number") for text in ("", "ten", "1/0", "NaN", "1,2,3", "1e999999", "--1")),
        ("1234,567", "ambiguous"),
        ("9" * 31, "30 digits"),
        ("1e40", "30 digits"),
    ],
)
def test_what_is_no_number_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_number(text)


@pytest.mark.parametrize(
    "text",
    [
        "5000,3000,250",
        "5000 3000 250",
        "5,000, 3,000, 250",
        "5,000 3,000 250",
        "5 000,3 000,250",
        "5 000;3 000;250;",
        "$5,000.00\r\n$3,000.00\r\n\r\n$250.00\r\n",
        "5000\t3000\t250",
    ],
)
def test_lists_as_people_paste_them(text):
    assert parse_numbers(text) == (5000, 3000, 250)


@pytest.mark.parametrize("text", ["5,000,3,000", "5 000 3 000", "1,500 200,300"])
def test_an_ambiguous_list_is_refused(text):
    with pytest.raises(InputError, match="ambiguous"):
        parse_numbers(text)


@given(st.fractions(-1000, 1000, max_denominator=2000))
def test_written_amounts_read_back_exactly(number):
    assert parse_number(decimal_text(number)) == number
