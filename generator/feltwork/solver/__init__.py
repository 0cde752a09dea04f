"""The solvers, their libraries and their jobs."""
