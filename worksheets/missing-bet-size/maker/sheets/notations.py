"""How a fixture writes a line of text, a percentage, a bet, blinds and prizes."""

from fractions import Fraction
from typing import Annotated

from ..formats.errors import InputError, quoted
from ..formats.numbers import decimal_text, parse_number
from ..formats.records import Amount, Parsed, PositiveAmount, load
from ..table.sizes import Size, Unit, parse_line_size, parse_size


def one_line(longest: int) -> Parsed:
    """The notation of a person's text that a page prints: `Annotated[str, one_line(80)]`."""

    def read(text: str) -> str:
        if not text.strip():
            raise InputError("is empty")
        if len(text) > longest:
            raise InputError(f"has {len(text)} characters; the limit is {longest}")
        if any(c < " " or "\x7f" <= c <= "\x9f" or c in "\ufffe\uffff" for c in text):
            raise InputError(f"{quoted(text)} must be one line, with no control characters")
        return text

    return Parsed(read)


def _share(written: str) -> Fraction:
    if not written.strip().endswith("%"):
        raise InputError(f'{quoted(written)} is not a percentage such as "30%"')
    share = parse_number(written.strip().removesuffix("%")) / 100
    if share < 0:
        raise InputError(f"{quoted(written)} is negative")
    return share


def _bet(written: str | Fraction) -> Size:
    size = (
        parse_size(written) if isinstance(written, str) else parse_line_size(decimal_text(written))
    )
    if size.unit not in (Unit.POT, Unit.CHIPS, Unit.BIG_BLINDS):
        raise InputError(f"{quoted(written)} is not a share of the pot (60%) or an amount (12)")
    return size


def _equity(written: str) -> Fraction:
    if (share := _share(written)) > 1:
        raise InputError(f"{quoted(written)} is more than 100%")
    return share


def _blinds(written: str | tuple[Fraction, Fraction]) -> tuple[Fraction, Fraction]:
    if isinstance(written, str) and written.count("/") != 1:
        raise InputError(f'{quoted(written)} is not two blinds, such as [2, 5] or "2/5"')
    pair = written.split("/") if isinstance(written, str) else written
    return load(tuple[PositiveAmount, PositiveAmount], pair)


def _prizes(written: tuple[str | Fraction, ...]) -> tuple[Fraction, ...]:
    texts = [str(prize).strip() for prize in written]
    if len({text.endswith("%") for text in texts}) > 1:
        raise InputError("holds both amounts and percentages; use one or the other")
    return load(tuple[Amount, ...], [text.removesuffix("%") for text in texts])


def _paid(written: tuple[str | Fraction, ...]) -> tuple[Fraction, ...]:
    return load(tuple[PositiveAmount, ...], _prizes(written))


Equity = Annotated[Fraction, Parsed(_equity, lambda share: f"{100 * share}%")]
Share = Annotated[Fraction, Parsed(_share, lambda share: f"{100 * share}%")]
Bet = Annotated[Size, Parsed(_bet, str, str | Fraction)]
Blinds = Annotated[
    tuple[Fraction, Fraction], Parsed(_blinds, list, str | tuple[Fraction, Fraction])
]
Prizes = Annotated[tuple[Fraction, ...], Parsed(_prizes, list, tuple[str | Fraction, ...])]
PositivePrizes = Annotated[tuple[Fraction, ...], Parsed(_paid, list, tuple[str | Fraction, ...])]
