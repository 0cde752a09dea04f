"""The policy of the preset `default`: depth-limited counterfactual regret minimisation (CFR).

Start at `policy.py`. Every combo of both ranges plays the `betting_tree` of this street as a
`subgame`. `solving` settles the `sizing` of its bets and then its strategies, by `regret_matching`.
Later streets are valued by the `value_network` on a flop, and by `kernels/rivers.py` on a turn.
"""
