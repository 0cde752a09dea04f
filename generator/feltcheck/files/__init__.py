"""Checks of the files beside results.json, whatever the kind."""
