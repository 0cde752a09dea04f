"""The kind `icm-deal`."""
