"""How the preflop kernels are compiled. This module loads numba."""

from collections.abc import Callable
from typing import TypeVar, cast

from numba import njit

_Kernel = TypeVar("_Kernel", bound=Callable[..., object])

# Counting references to every row that is looked at would cost more than the arithmetic.
_PLAIN = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def entry(kernel: _Kernel) -> _Kernel:
    """A kernel that Python calls through numba. It may allocate nothing."""
    return cast(_Kernel, njit(cache=True, nogil=True, **_PLAIN)(kernel))


def part(kernel: _Kernel) -> _Kernel:
    """A kernel that only others call."""
    return cast(_Kernel, njit(forceinline=True, no_cpython_wrapper=True, **_PLAIN)(kernel))
