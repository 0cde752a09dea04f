"""Practice: dealing drills and marking their answers."""
