"""A coach's words for a decision: a reason for each combo, and a summary of the whole range.

Reasons are worded in `preflop.py`, `flop_and_turn.py` and `river.py`. What differs between the
policies reaches them as the decision's `Grounds`.
"""
