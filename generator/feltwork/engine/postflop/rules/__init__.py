"""The policy of the preset `classic`: each decision alone, against a fixed model of the opponent.

Start at `policy.py`.
"""
