"""No-limit hold'em teaching materials in which every number can be rebuilt and checked.

The names in `__all__` are the public API, and keep working in later releases. Every module under
this package is private. Importing it loads neither NumPy nor numba.
"""

from ._api import (
    advise,
    count_range,
    generate,
    hand_ledger,
    prize_equity,
    showdown_equity,
    solve,
    verify,
)
from .formats.errors import InputError

__all__ = [
    "InputError",
    "advise",
    "count_range",
    "generate",
    "hand_ledger",
    "prize_equity",
    "showdown_equity",
    "solve",
    "verify",
]
