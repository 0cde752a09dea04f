"""The compiled part of the preflop solver. These modules load numba."""
