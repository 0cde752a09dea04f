"""What some tests need beyond Python and npm. .ci/run installs all of it."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest


def unavailable(reason):
    """CI must not pass by skipping."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@cache
def python(version):
    """That very version, from the PATH or pyenv."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for found in (
        shutil.which(f"python{version}"),
        *pyenv.glob(f"versions/{version}.*/bin/python"),
    ):
        said = found and subprocess.run([found, "-V"], capture_output=True, text=True).stdout
        if said and said.startswith(f"Python {version}."):
            return found
    return unavailable(f"there is no Python {version} on the PATH or in pyenv")
