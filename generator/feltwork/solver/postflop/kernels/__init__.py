"""The compiled part of the solver. Only `build.py` imports it, and only when no build is cached."""
