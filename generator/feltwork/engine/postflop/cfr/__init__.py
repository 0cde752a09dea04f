"""The policy of the preset `default`: depth-limited counterfactual regret minimisation (CFR).

Start at `policy.py`. The ranges are clustered into `buckets`, which play the `betting_tree` of this
street as a `subgame`. It is solved by `regret_matching`, with a `value_network` for later streets.
"""
