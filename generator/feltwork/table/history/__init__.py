"""Hand histories: PokerStars, GGPoker and PHH files, replayed by our own rules."""
