"""One module for each site. A module is found by being here: it lists its readers in `READERS`.

A site that writes lines of English is a `Layout` of phrases, and `winamax` is the shortest to copy.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from ..reader import Reader


@cache
def all_readers() -> tuple[Reader, ...]:
    names = sorted(module.name for module in iter_modules(__path__))
    found = [each for name in names for each in import_module(f".{name}", __name__).READERS]
    return tuple(sorted(found, key=lambda reader: reader.is_last_resort))
