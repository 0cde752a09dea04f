"""A coach's own preflop charts."""
