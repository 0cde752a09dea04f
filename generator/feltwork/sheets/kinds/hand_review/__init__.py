"""The kind `hand-review`."""
