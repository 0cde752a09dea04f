"""The kind `spot-comparison`."""
