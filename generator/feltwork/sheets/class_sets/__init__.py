"""Class sets: a different variant of one worksheet for each student."""
