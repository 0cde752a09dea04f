"""What the player to act does with each combo, and why: hand → decision → reason → words.

`hand` is the question, `replay` plays its line, and `advice` and `hand_record` are the answer.

- `preflop/` decides before the flop.
- `postflop/` decides from the flop on, by one of two policies: `cfr/` or `rules/`.
- `config` holds the presets, and is the one place that picks the policy.
- `explain/` gives each reason and summary, and `margins` says which EVs are too close to tell.
- `grading/` measures what the strategy loses against the solver.
"""
