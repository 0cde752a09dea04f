"""The rules of play, and ledgers."""
