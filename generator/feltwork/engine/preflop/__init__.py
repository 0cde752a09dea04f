"""Play before the flop: the solved library's, as opponents, prizes and edits move it."""
