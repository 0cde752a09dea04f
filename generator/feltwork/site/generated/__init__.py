"""Files that the build adds to the browser's copy of the package, such as compiled kernels.

Every module here has `files() -> Mapping[str, bytes]` and is found by itself. A key is a path
inside the package, as "solver/kernels.wasm". Python in the browser opens it like any other
package data, which downloads it; a script fetches it from assets/feltwork/package/.
"""
