"""Short problems, a module for each type, from which a sheet is put together."""
