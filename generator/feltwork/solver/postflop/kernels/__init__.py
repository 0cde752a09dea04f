"""The compiled part of the solver. Only `compiled.build` imports it, when no build is cached."""
