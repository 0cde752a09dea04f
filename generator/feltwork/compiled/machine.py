"""A block of memory with the kernels to run on it: in this process, or in a browser's engine."""

import ctypes
import importlib
import sys
from functools import cache
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from .program import ENTRY, LANES, PACKAGE, Program

_Number = TypeVar("_Number", bound=np.generic)

IN_BROWSER = sys.platform == "emscripten"
_ARGUMENTS = 5


class Machine(Protocol):
    """Zeroed memory of 32-bit words. Addresses count words."""

    def write(self, address: int, values: NDArray[Any]) -> None: ...

    def read(self, address: int, count: int, kind: type[_Number]) -> NDArray[_Number]:
        """`count` numbers, which the next call may change."""

    def run(self, request: int, *arguments: int) -> None: ...


class NativeMachine:
    """Kernels compiled for this processor. They run without the interpreter's lock."""

    def __init__(self, program: Program, words: int) -> None:
        from .build import native_entry

        shape = ctypes.CFUNCTYPE(None, ctypes.c_void_p, *[ctypes.c_uint32] * (1 + _ARGUMENTS))
        self._entry = shape(native_entry(program))
        block = np.zeros(4 * (words + LANES), dtype=np.uint8)
        self._bytes = block[-block.ctypes.data % (4 * LANES) :]
        self._start = self._bytes.ctypes.data

    def write(self, address: int, values: NDArray[Any]) -> None:
        self._bytes[4 * address : 4 * address + values.nbytes] = values.ravel().view(np.uint8)

    def read(self, address: int, count: int, kind: type[_Number]) -> NDArray[_Number]:
        return np.frombuffer(self._bytes.data, kind, count, 4 * address)

    def run(self, request: int, *arguments: int) -> None:
        self._entry(self._start, request, *arguments, *[0] * (_ARGUMENTS - len(arguments)))


@cache
def _browser_module(file: str) -> Any:
    """Kept, because the browser optimises a module's code as it runs."""
    js, ffi = importlib.import_module("js"), importlib.import_module("pyodide.ffi")
    return js.WebAssembly.Module.new(ffi.to_js((PACKAGE / file).read_bytes()))


class BrowserMachine:
    """The same kernels as a WebAssembly module, called from Pyodide, with their own memory."""

    _PAGE = 1 << 16

    def __init__(self, program: Program, words: int) -> None:
        self._js, ffi = importlib.import_module("js"), importlib.import_module("pyodide.ffi")
        wasm = self._js.WebAssembly

        def script(**fields: object) -> Any:
            return ffi.to_js(fields, dict_converter=self._js.Object.fromEntries)

        # The first page is the stack, which grows down from its end.
        self._memory = wasm.Memory.new(script(initial=2 + 4 * words // self._PAGE))
        imports = script(
            __linear_memory=self._memory,
            __stack_pointer=wasm.Global.new(script(value="i32", mutable=True), self._PAGE),
        )
        instance = wasm.Instance.new(_browser_module(program.webassembly_file), script(env=imports))
        self._entry = getattr(instance.exports, ENTRY)

    def _window(self, address: int, size: int) -> Any:
        return self._js.Uint8Array.new(self._memory.buffer, self._PAGE + 4 * address, size)

    def write(self, address: int, values: NDArray[Any]) -> None:
        self._window(address, values.nbytes).assign(values.tobytes())

    def read(self, address: int, count: int, kind: type[_Number]) -> NDArray[_Number]:
        return np.frombuffer(
            self._window(address, count * np.dtype(kind).itemsize).to_bytes(), kind
        )

    def run(self, request: int, *arguments: int) -> None:
        self._entry(self._PAGE, request, *arguments, *[0] * (_ARGUMENTS - len(arguments)))


def new_machine(program: Program, words: int) -> Machine:
    return (BrowserMachine if IN_BROWSER else NativeMachine)(program, words)
