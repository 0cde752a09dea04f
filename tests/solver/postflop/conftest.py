import pytest

from feltwork.solver.postflop import layout


@pytest.fixture(params=["plain", "packed"])
def storage(request, monkeypatch):
    """Runs a test twice: a small spot as it is, and packed as a large one would be."""
    if request.param == "packed":
        monkeypatch.setattr(layout, "_MOST_UNPACKED", 0)
    return request.param
