"""Cards, ranges, the evaluator and equity."""
