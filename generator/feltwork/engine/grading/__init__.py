"""The engine's EV loss against the solver, and the `calibration/` that fits and measures it."""
