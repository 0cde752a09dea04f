"""The kind `variance`."""
