"""A record as a reader sees it: tagged numbers, pictures, and the shared templates."""
