"""The kind `size-translation`."""
