"""The compiled part of the policy. Only `compiled.build` imports it, when no build is cached."""
