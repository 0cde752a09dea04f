"""The kind `solved-spot`."""
