"""Prize equity by the Malmuth-Harville model."""
