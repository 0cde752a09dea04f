"""Preflop: the solver over 169 hand classes, its model of the flop, and the solved library."""
