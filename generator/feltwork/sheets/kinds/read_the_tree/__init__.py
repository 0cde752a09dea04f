"""The kind `read-the-tree`."""
