"""The table's assumptions panel. It is asked for at build time."""

from ...engine.config import PRESETS, assumptions_by_policy
from ..views.assumptions import AssumptionsView, assumption_view

__all__ = ["catalogue"]


def catalogue() -> AssumptionsView:
    """The presets, and every number of the engine."""
    owned = assumptions_by_policy().items()
    views = [assumption_view(entry, policy) for policy, entries in owned for entry in entries]
    return AssumptionsView(list(PRESETS), views)
