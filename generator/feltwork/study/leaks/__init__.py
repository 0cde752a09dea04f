"""A student's hands: what he does, what each decision costs, and where he loses most.

`tally` takes each hand to `statistics`, `winnings` and `grading`. That puts a decision on the
library's `nearest` table and line, and leaves the `flops` for the engine. `report` gathers all of
it, with the `groups` that are his leaks, and `exercises` makes practice of one.
"""
