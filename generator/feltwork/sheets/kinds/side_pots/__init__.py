"""The kind `side-pots`."""
