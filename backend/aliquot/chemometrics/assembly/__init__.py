"""From the outputs of all parts to the result that a user reads."""
