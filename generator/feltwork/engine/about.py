"""What describes an assumption: the data that its field carries in an `Annotated` hint."""

from collections.abc import Sized
from dataclasses import dataclass
from typing import Any

from ..formats.errors import InputError

SHARE = (0, 1)
MAX_SIZES = 6


@dataclass(frozen=True)
class About:
    rules: str  # the codes of the manual's rules that use it
    help: str  # a sentence for the user who changes it
    limits: tuple[float, float] = (0, 10)  # of the number, or of each in a list
    key: str = ""  # in links and hand files, where that is not the field's name

    def check(self, value: float | tuple[Any, ...]) -> None:
        """
        >>> About("P6", "Shares of equity.", SHARE).check((0.5, 1.5))
        Traceback (most recent call last):
        feltwork.formats.errors.InputError: 1.5 is outside 0 to 1
        """
        least, most = self.limits
        if isinstance(value, tuple):
            for part in value:
                self.check(part)
        elif not least <= (number := float(value)) <= most:
            raise InputError(f"{number:g} is outside {least:g} to {most:g}")


def check_size_count(sizes: Sized, name: str) -> None:
    if not 1 <= len(sizes) <= MAX_SIZES:
        raise InputError(f"must list from 1 to {MAX_SIZES} sizes", name)
