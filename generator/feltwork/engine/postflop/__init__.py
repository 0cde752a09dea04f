"""Heads-up play from the flop to the river.

Every bet, call and fold is chosen by a `policy.Policy`: in `cfr/policy.py` for the preset
`default`, and in `rules/policy.py` for `classic`. The modules beside this one serve both alike.
"""
