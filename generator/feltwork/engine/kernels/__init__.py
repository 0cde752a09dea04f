"""The compiled part of the engine. Only `compiled.build` imports it, when no build is cached."""
