"""The kind `preflop-charts`."""
