"""A coach's account of a decision: a reason for each hand, and a summary of the whole range.

A `Reason` is a role, clauses, figures and rule codes. `preflop.py` and `postflop.py` choose those
from the hand's own figures, `clauses.py` holds every sentence, and `reason.py` fills them in last.
"""
