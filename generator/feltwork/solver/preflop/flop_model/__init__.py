"""What a flop is worth to each hand: a model, and how it is learnt from the postflop solver."""
