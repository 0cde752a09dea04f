"""The kind `push-or-fold`."""
