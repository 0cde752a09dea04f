"""The kind `rule-of-thumb`."""
