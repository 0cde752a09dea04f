"""What a set of kernels is, to those who compile it and those who run it."""

from dataclasses import dataclass
from pathlib import Path

LANES = 16  # floats in a vector
ENTRY = "feltwork_run"
PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True)
class Program:
    """The `kernels/` of a folder of this package, with the `fields.py` that they share with it."""

    folder: str
    entry: str  # the module whose `run` takes the memory, a request and five numbers
    also: tuple[str, ...] = ()  # further files of the folder that the kernels are made from
    vectorised: bool = False  # whether its loops are plain ones, for the optimiser to widen

    @property
    def module(self) -> str:
        return f"feltwork.{self.folder.replace('/', '.')}.kernels.{self.entry}"

    @property
    def sources(self) -> list[Path]:
        folder = PACKAGE / self.folder
        shared = (folder / name for name in ("fields.py", *self.also))
        return [*shared, *sorted(folder.glob("kernels/*.py"))]

    @property
    def webassembly_file(self) -> str:
        """Inside the package, where the site's build puts it."""
        return f"{self.folder}/kernels.wasm"
