"""A tool's state as the flat text after the # of an address."""
