"""The kind `toy-game`."""
