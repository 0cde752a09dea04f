"""The table's assumptions panel."""

from ..assumptions import catalogue

__all__ = ["catalogue"]
