"""Tree specs, spots, the tree builder and other tools' formats."""
