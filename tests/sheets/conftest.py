"""The class set that the tests of papers, marking and quiz banks share."""

import pytest

from feltwork.sheets.class_sets.folder import generate_class_set
from tests.sheets.papers import HOSTILE, PARTS, STUDENTS, write


@pytest.fixture(scope="session")
def made(tmp_path_factory):
    """Three named papers and a spare. Copy it before changing it."""
    home = tmp_path_factory.mktemp("paper")
    source = write(home / "exam", {"kind": "paper", "title": HOSTILE, "parts": PARTS})
    generate_class_set(source, 4, 1, home / "set", students=STUDENTS)
    return home / "set"
