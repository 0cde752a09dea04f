"""The kind `flop-report`."""
