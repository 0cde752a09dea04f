"""The rules and arithmetic of poker, each in its plainest form, for the checkers of the kinds."""
