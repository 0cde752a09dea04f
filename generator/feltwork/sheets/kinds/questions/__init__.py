"""A coach's own questions, whose answers are formulas."""
