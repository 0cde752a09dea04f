"""The verifier. It uses the standard library alone, and no code of the generator's."""
