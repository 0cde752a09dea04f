"""One module for each kind of worksheet, found by the name of the kind."""
