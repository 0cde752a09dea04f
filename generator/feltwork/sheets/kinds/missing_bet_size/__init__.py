"""The kind `missing-bet-size`."""
