"""The two scripts that every worksheet folder carries a copy of."""
