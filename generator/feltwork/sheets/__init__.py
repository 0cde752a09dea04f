"""Worksheets: from a fixture to a folder that stands alone."""
