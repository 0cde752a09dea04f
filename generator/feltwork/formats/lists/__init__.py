"""Lists of stacks and prizes, as people type them and paste them from lobbies and spreadsheets."""
