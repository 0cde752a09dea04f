"""Flags and arguments that commands share, and reading them into typed values."""
