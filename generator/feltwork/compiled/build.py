"""Compiling the kernels, once, for this processor and for WebAssembly.

numba turns the kernels into LLVM that no optimiser has touched, which is therefore still the
same program for every target. That happens in a child process, and everything is cached, so a
run pays for neither numba's start-up nor its memory.
"""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
from platformdirs import user_cache_path

from ..formats.atomic import write_file
from ..formats.errors import InputError
from .program import ENTRY, PACKAGE, Program

# numba's own calling convention has two more arguments, for a result and for an exception.
_ENTRY_POINT = """
define void @{entry}(ptr %memory, {narrow}) "wasm-export-name"="{entry}" {{
  %result = alloca ptr
  %exception = alloca ptr
  {widen}
  call i32 @"{kernel}"(ptr %result, ptr %exception, ptr %memory, {wide})
  ret void
}}
"""


def _kernels_as_llvm(module: str) -> str:
    """This runs in a process of its own, since it leaves numba unable to run anything.

    numba would link each kernel with all that it calls, and make machine code of that. Stopping it
    short of both, and linking once at the end, halves the time.
    """
    from numba.core.codegen import JITCodeLibrary, JITCPUCodegen

    JITCodeLibrary.finalize = lambda library: setattr(library, "_finalized", True)
    JITCPUCodegen.set_env = lambda *_: None
    (compiled,) = import_module(module).run.overloads.values()
    libraries, whole = [compiled.library], llvm.parse_assembly("")
    for library in libraries:
        whole.link_in(llvm.parse_assembly(library.get_llvm_str()))
        libraries += [c for c in dict.fromkeys(library._linking_libraries) if c not in libraries]
    numbers = range(len(compiled.signature.args) - 1)
    return str(whole) + _ENTRY_POINT.format(
        entry=ENTRY,
        kernel=compiled.fndesc.mangled_name,
        narrow=", ".join(f"i32 %narrow{n}" for n in numbers),
        widen="\n  ".join(f"%wide{n} = zext i32 %narrow{n} to i64" for n in numbers),
        wide=", ".join(f"i64 %wide{n}" for n in numbers),
    )


def _run_numba(program: Program) -> bytes:
    settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    search_path = [str(PACKAGE.parent), *filter(None, sys.path)]
    settings |= {"NUMBA_OPT": "0", "PYTHONPATH": os.pathsep.join(search_path)}
    command = [sys.executable, "-P", "-m", __name__, program.module]
    child = subprocess.run(command, env=settings, capture_output=True)
    if child.returncode == -signal.SIGINT:
        raise KeyboardInterrupt
    if child.returncode:
        raise RuntimeError(
            f"{program.folder} did not compile:\n{child.stderr.decode(errors='replace')}"
        )
    return child.stdout


def _cached(program: Program, name: str, target: str, make: Callable[[], bytes]) -> bytes:
    """A build's bytes. One that is missing, damaged or from other sources is made again."""
    sources = [*sorted(Path(__file__).parent.glob("*.py")), *program.sources]
    # Asking the installed packages' records spares numba's import, which takes most of a second.
    key = sha256(f"{target} {version('numba')} {version('llvmlite')}".encode())
    for source in sources:
        key.update(source.read_bytes())
    folder = Path(os.environ.get("FELTWORK_CACHE") or user_cache_path("feltwork")) / "kernels"
    path = folder / f"{key.hexdigest()[:24]}.{name}"
    with suppress(OSError):
        stored = path.read_bytes()
        if sha256(stored[32:]).digest() == stored[:32]:
            return stored[32:]
    made = make()
    with suppress(InputError):  # without a cache, the next run compiles again
        write_file(path, sha256(made).digest() + made)
    return made


def _object_code(program: Program, triple: str, target: Any) -> bytes:
    text = _cached(program, "ll", llvm.get_process_triple(), lambda: _run_numba(program)).decode()
    module = llvm.parse_assembly(re.sub(r"(?m)^target .*$", "", text))
    module.triple, module.data_layout = triple, str(target.target_data)
    # With one way in, the optimiser can drop numba's tables and messages, which nothing reads.
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != ENTRY:
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.loop_interleaving = program.vectorised
    tuning.slp_vectorization = False
    passes = llvm.create_pass_builder(target, tuning)
    passes.getModulePassManager().run(module, passes)
    return bytes(target.emit_object(module))


@cache
def native_engine(program: Program, processor: str, features: str) -> Any:
    """The kernels loaded for a kind of processor. They last as long as the returned engine."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple = llvm.get_process_triple()
    target = llvm.Target.from_triple(triple).create_target_machine(processor, features, jit=True)
    code = _cached(
        program,
        "o",
        f"{triple} {processor} {features}",
        lambda: _object_code(program, triple, target),
    )
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine


@cache
def native_entry(program: Program) -> int:
    """The address of the kernels' entry point, compiled for this processor."""
    features = ""
    with suppress(RuntimeError):  # some systems tell only the processor's name
        features = llvm.get_host_cpu_features().flatten()
    return int(
        native_engine(program, llvm.get_host_cpu_name(), features).get_function_address(ENTRY)
    )


def webassembly(program: Program) -> bytes:
    """The kernels as a module that imports only its memory and its stack pointer."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    triple, features = "wasm32-unknown-unknown", "+simd128,+bulk-memory"
    target = llvm.Target.from_triple(triple).create_target_machine(
        features=features, reloc="static", codemodel="default"
    )
    return _cached(program, "wasm", triple, lambda: _object_code(program, triple, target))


if __name__ == "__main__":
    sys.stdout.buffer.write(_kernels_as_llvm(sys.argv[1]).encode())
