"""The kind `pot-odds`."""
