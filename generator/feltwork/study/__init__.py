"""Practice: dealing drills, marking their answers, and finding a student's leaks."""
