"""The kind `icm-call`."""
