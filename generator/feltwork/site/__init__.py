"""The site build."""
