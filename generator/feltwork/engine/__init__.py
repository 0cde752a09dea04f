"""The rule model, its explanations and its grading."""
