"""The solver's kernels as WebAssembly, for the browser's Python."""

from ...solver.postflop.machine import WEBASSEMBLY_FILE


def files() -> dict[str, bytes]:
    from ...solver.postflop.build import webassembly

    return {f"solver/postflop/{WEBASSEMBLY_FILE}": webassembly()}
