"""The sizes on offer (P2)."""

import pytest

from feltwork.engine.advice import advise


@pytest.mark.parametrize(
    ("pot", "stack", "line", "options"),
    [
        (12, 37, "", "x b3 b6 b9 b12"),
        (12, 36, "", "x b3 b6 b9 b12 a"),
        (12, 8, "", "x b3 b6 a"),
        (2, 50, "", "x b1 b1.5 b2"),
        (12, 0.5, "", "x a"),
        (12, 45, "b6", "f c r18 a"),
        (12, 45, "b1", "f c r7"),
        (12, 200, "b6", "f c r18"),
        (12, 45, "b6 r18", "f c a"),
        (12, 45, "a", "f c"),
    ],
)
def test_p2_the_sizes_on_offer(wide, pot, stack, line, options):
    assert advise(wide(pot=pot, stack=stack), line)["options"] == options.split()
