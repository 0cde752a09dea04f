"""Heads-up flops, turns and rivers, solved for every combo and every runout."""
