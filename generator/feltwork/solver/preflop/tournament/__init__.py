"""Tournaments: what a hand is played for, and solving a table for it."""
