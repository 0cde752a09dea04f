"""The kind `strategy-snapshot`."""
