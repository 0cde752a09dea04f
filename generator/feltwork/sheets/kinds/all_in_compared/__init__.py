"""The kind `all-in-compared`."""
