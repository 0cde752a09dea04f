"""Work for the tests of jobs, in a module that worker processes can import."""

import hashlib
import json
import os
import time
from pathlib import Path

from feltwork.formats.errors import InputError


def digest(inputs):
    return hashlib.sha256(inputs.encode()).digest()


def shout(inputs):
    return inputs.upper().encode()


def refuse(inputs):
    raise InputError("is empty", "ranges.oop")


def die(inputs):
    os._exit(9)


def gated(inputs):
    """Leave this process's id in a folder, and finish only once the folder holds `open`."""
    folder, name = json.loads(inputs)
    (Path(folder) / f"{name}.{os.getpid()}").touch()
    deadline = time.monotonic() + 120
    while not (Path(folder) / "open").exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    return digest(name)
