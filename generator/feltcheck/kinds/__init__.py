"""A checker for each kind of worksheet, found by the name of the kind: a module or a folder."""
